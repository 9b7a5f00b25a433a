"""Each game's board. A board is imported only when its game is opened."""

from importlib import import_module
from pathlib import Path

from textual.binding import BindingType

from ..widgets.board import AnyBoard

BOARDS = {
    "caboose": "CabooseBoard",
    "caboodle": "CaboodleBoard",
    "rails": "RailsBoard",
}


def board_type(game_id: str) -> type[AnyBoard]:
    return getattr(import_module(f".{game_id}.board", __package__), BOARDS[game_id])


def board_css(game_id: str) -> Path:
    return Path(__file__).parent / game_id / "board.tcss"


def board_bindings() -> list[BindingType]:
    return [binding for game_id in BOARDS for binding in board_type(game_id).BINDINGS]
