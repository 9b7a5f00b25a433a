import sqlite3
from contextlib import closing

import pytest

from support.games import begin, step, table_at
from support.hosting import enrol
from tabletui.core.registry import GAMES, default_components, open_box
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.table import Table
from tabletui.saves.database import CannotWrite, StoreError
from tabletui.saves.players import LOCAL
from tabletui.saves.seats import parse_seat
from tabletui.saves.store import NoSuchGame, Store


def tamper(store, statement):
    with closing(sqlite3.connect(store.database.path)) as sql, sql:
        sql.execute(statement)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_opens_as_it_was_left(store, game_id):
    table = table_at(store, game_id, share=0.5)
    step(table)
    again = Table.open(Store(store.database.path), LOCAL, table.saved.id)
    assert (again.saved, again.timeline) == (table.saved, table.timeline)


def test_custom_components_are_kept_with_the_game(store):
    box = open_box("caboose", default_components("caboose").replace("two = 13", "two = 30"))
    table = Table.begin(store, LOCAL, "You", NewGame(box, (parse_seat("you"), parse_seat("easy"))))
    assert Table.open(store, LOCAL, table.saved.id).game.components.boxed.two == 30
    assert table.saved.origin == "custom components"


def test_a_game_with_no_seed_takes_128_random_bits(store):
    seeds = {begin(store, "caboose", seed=None).saved.seed for _ in range(2)}
    assert [len(seed) for seed in seeds] == [32, 32]


def test_games_are_listed_newest_first(store):
    first, second = begin(store, "caboose"), begin(store, "rails")
    step(first)
    assert [saved.id for saved in store.games(LOCAL)] == [first.saved.id, second.saved.id]


def test_a_name_is_never_sql(store):
    begin(store, "caboose", "you,human:');DROP TABLE--")
    assert store.games(LOCAL)[0].names[1] == "');DROP TABLE--"


def test_renaming_reaches_games_in_play_and_a_later_move_keeps_it(store):
    table = begin(store, "caboose")
    store.players.rename(LOCAL, "Zoë")
    assert table.catch_up()
    step(table)
    assert table.saved.names[0] == store.games(LOCAL)[0].names[0] == "Zoë"


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE steps SET state = x'00' WHERE game = 1 AND number = 3",
        "UPDATE steps SET events = 'nonsense' WHERE game = 1",
        "DELETE FROM steps WHERE game = 1 AND number = 2",
        "DELETE FROM steps WHERE game = 1",
        "UPDATE games SET cursor = 'nowhere' WHERE id = 1",
        "UPDATE games SET updated = 'never' WHERE id = 1",
        "UPDATE games SET state_format = 0 WHERE id = 1",
    ],
)
def test_a_damaged_game_is_reported_hides_no_other_and_can_be_deleted(store, damage):
    table_at(store, "caboose", share=0.5)
    table_at(store, "caboodle", share=0.5)
    tamper(store, damage)
    with pytest.raises(StoreError, match=r"Game 1 is damaged.*\n.*Restore a backup"):
        Table.open(store, LOCAL, 1)
    assert len(store.games(LOCAL)) == 2
    store.delete(1, LOCAL)
    assert [Table.open(store, LOCAL, saved.id).saved.game for saved in store.games(LOCAL)] == ["caboodle"]


def test_a_game_in_a_newer_format_asks_for_an_upgrade(store):
    begin(store, "caboose")
    tamper(store, "UPDATE games SET state_format = 99")
    with pytest.raises(StoreError, match="Upgrade tabletui"):
        Table.open(store, LOCAL, 1)


def test_a_move_that_cannot_be_saved_is_not_made(store):
    table = begin(store, "rails")
    before = table.timeline
    with store.database.transaction() as sql:
        sql.execute("PRAGMA max_page_count = 1")
    with pytest.raises(CannotWrite, match="disk is full"):
        for _ in range(100):
            before = table.timeline
            step(table)
    assert table.timeline == before == Table.open(store, LOCAL, 1).timeline


def test_nobody_can_open_or_delete_anothers_game(store):
    table = begin(store, "caboose")
    stranger = enrol(store, "Other", "another key")
    with pytest.raises(NoSuchGame):
        Table.open(store, stranger, table.saved.id)
    store.delete(table.saved.id, stranger)
    assert (store.games(stranger), len(store.games(LOCAL))) == ([], 1)


def test_a_loaded_games_states_are_whole_and_share_what_did_not_change(store):
    table = table_at(store, "rails", share=0.3)
    steps = store.load(table.saved.id, LOCAL)[2].steps
    assert steps == table.timeline.steps
    assert len({id(step.state.position.map) for step in steps}) == len(
        {step.state.position.map for step in steps}
    )
