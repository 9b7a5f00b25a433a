"""Each game's board and cover. Neither is imported until it is shown."""

from importlib import import_module
from pathlib import Path

from textual.binding import BindingType

from ..widgets.board import AnyBoard
from ..widgets.sprite import Sprite

BOARDS = {
    "caboose": "CabooseBoard",
    "caboodle": "CaboodleBoard",
    "rails": "RailsBoard",
}


def board_type(game_id: str) -> type[AnyBoard]:
    return getattr(import_module(f".{game_id}.board", __package__), BOARDS[game_id])


def cover_of(game_id: str) -> tuple[Sprite, ...]:
    """The game's picture for the menu, at 20×12 pixels and at 40×24."""
    return import_module(f".{game_id}.cover", __package__).COVER


def board_css(game_id: str) -> Path:
    return Path(__file__).parent / game_id / "board.tcss"


def board_bindings() -> list[BindingType]:
    return [binding for game_id in BOARDS for binding in board_type(game_id).BINDINGS]
