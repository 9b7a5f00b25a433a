"""What a menu shows of the game, apart from the rules so that it need not import them."""

from pathlib import Path

from ...game import About, Lid

LID = Lid(
    About(
        "caboose",
        "Loose Caboose",
        "Push your luck: lay track, roll, and derail when it suits you.",
        players=range(2, 5),
        lowest_wins=True,
    ),
    board="tabletui.tui.games.caboose.board:CabooseBoard",
    data_folder=Path(__file__).with_name("data"),
)
