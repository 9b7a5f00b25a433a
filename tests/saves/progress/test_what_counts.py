"""Which games and seats count towards a player's records."""

from support.games import table_at
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.records import records


def test_a_friend_at_the_same_keyboard_adds_nothing_to_the_players_records(store):
    table = table_at(store, "caboose", "you,human")
    found = records(store, LOCAL, table.game.about)
    assert (found.games, found.scores) == (1, {"full": [table.saved.seats[0].score]})
