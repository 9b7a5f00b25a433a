"""What each game has beside its board: a style sheet, and the picture on its box.

A board is imported only when its game is opened, since the menu must not wait for it.
"""

from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from textual.binding import BindingType

from ...core.game import MADE_BOARD
from ...core.registry import GAMES
from ..widgets.pictures.poster import Cover
from ..widgets.pictures.sprite import Sprite

if TYPE_CHECKING:
    from ..widgets.board import AnyBoard


def board_type(game_id: str) -> "type[AnyBoard]":
    return resolve_name(GAMES.lid(game_id).board)


def board_bindings() -> list[BindingType]:
    return [binding for game_id in GAMES for binding in board_type(game_id).BINDINGS]


def board_css(game_id: str) -> Path:
    return _folder(game_id) / "board.tcss"


@cache
def cover_of(game_id: str, *, pictures: bool) -> Cover:
    """Line drawings are in sketch.txt, smallest first. There may be pixel art in cover.py."""
    if GAMES.lid(game_id).board == MADE_BOARD:
        from .made.lettering import lettered_cover

        return lettered_cover(GAMES.lid(game_id).about.title, pictures=pictures)
    folder = _folder(game_id)
    if pictures and (folder / "cover.py").exists():
        return Cover(sprites=import_module(".cover", _package(game_id)).COVER)
    sketches = (folder / "sketch.txt").read_text("utf-8").split("\n\n")
    return Cover(sketches=tuple(tuple(sketch.splitlines()) for sketch in sketches))


def sprite_of(game_id: str, name: str, owner: int | None) -> Sprite | None:
    """The picture that a description names, by the board's sprites.py. None if it has no such picture."""
    return import_module(".sprites", _package(game_id)).sprite(name, owner)


def _package(game_id: str) -> str:
    return GAMES.lid(game_id).board.rpartition(".")[0]


def _folder(game_id: str) -> Path:
    return Path(import_module(_package(game_id)).__path__[0])
