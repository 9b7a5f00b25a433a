"""What a menu shows of the game, apart from the rules so that it need not import them."""

from pathlib import Path

from ...game import About, Lid
from .sheet import VARIANTS

LID = Lid(
    About(
        "caboodle",
        "Kit & Caboodle",
        "Picture dice: roll, keep, and sort them into sets.",
        players=range(1, 7),
        variants=tuple(VARIANTS),
        has_secrets=False,
    ),
    board="tabletui.tui.games.caboodle.board:CaboodleBoard",
    data_folder=Path(__file__).with_name("data"),
)
