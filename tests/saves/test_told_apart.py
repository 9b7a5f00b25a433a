"""Stored things that are easy to take for one another."""

from msgspec.structs import replace

from support.games import begin, step, table_at
from tabletui.core.games.caboodle.game import Caboodle
from tabletui.core.registry import default_components, open_box
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.records import records
from tabletui.saves.solutions import prepare


def test_a_streak_follows_the_order_in_which_games_ended_and_not_that_in_which_they_began(store):
    long_game = table_at(store, "caboose", share=0.5)
    while not table_at(store, "caboose", seed=str(len(store.games(LOCAL)))).saved.seats[0].won:
        pass
    assert records(store, LOCAL, long_game.game.about).streak == 1
    long_game.resign(0)
    assert records(store, LOCAL, long_game.game.about).streak == 0


def test_one_variants_cached_solution_is_not_taken_for_anothers(tmp_path):
    box = open_box("caboodle", default_components("caboodle").replace("kit_each = 2", "kit_each = 7"))
    list(prepare(box, "kits", tmp_path))
    fresh = replace(box, game=Caboodle(box.game.components))
    assert next(prepare(fresh, "caboodles", tmp_path), None) is not None


def test_a_move_does_not_store_the_number_that_tells_two_namesakes_apart(store):
    table = begin(store, "caboose", "you,human:Bo")
    store.players.rename(LOCAL, "Bo")
    table.catch_up()
    assert len(set(table.saved.names)) == 2
    step(table)
    store.players.rename(LOCAL, "Al")
    assert store.games(LOCAL)[0].names == ("Al", "Bo")
