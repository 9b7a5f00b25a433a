"""Which games and seats count towards a player's limit and records."""

from contextlib import closing

from support.games import begin, table_at
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.records import records
from tabletui.saves.store import Store


def test_a_finished_game_leaves_room_for_another():
    store = Store(None, most_unfinished=1)
    with closing(store.database):
        table_at(store, "caboose")
        begin(store, "caboose")
        assert [saved.finished for saved in store.games(LOCAL)] == [False, True]


def test_a_friend_at_the_same_keyboard_adds_nothing_to_the_players_records(store):
    table = table_at(store, "caboose", "you,human")
    found = records(store, LOCAL, table.game.about)
    assert (found.games, found.scores) == (1, {"full": [table.saved.seats[0].score]})
