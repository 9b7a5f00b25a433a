"""What a menu shows of the game, apart from the rules so that it need not import them."""

from pathlib import Path

from ...game import About, Lid

MOST_PLAYERS = 4

LID = Lid(
    About(
        "rails",
        "Deck Learning Rail Game",
        "Strategy: build cities, deliver cubes, and learn by doing.",
        players=range(2, MOST_PLAYERS + 1),
    ),
    board="tabletui.tui.games.rails.board:RailsBoard",
    data_folder=Path(__file__).with_name("data"),
)
