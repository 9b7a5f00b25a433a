"""A frugal store, which leaves a game's old steps on the disk."""

import pytest

from support.games import step, table_at
from support.stores import connection_of
from tabletui.core.timeline import Step
from tabletui.play.table.table import Table
from tabletui.saves.database import StoreError
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store

IN_MEMORY = 25


def frugal(table):
    return Table.open(Store(table.store.database.path, is_frugal=True), LOCAL, table.saved.id)


def fields(table):
    return [(each.seat, each.move, each.events, each.state) for each in table.timeline.steps]


def in_memory(table):
    return sum(isinstance(each, Step) for each in table.timeline.steps)


def test_a_game_reads_the_same_and_stays_small_whoever_moves(store):
    whole = table_at(store, "caboodle", "you,human", share=0.5)
    light = frugal(whole)
    for mover, follower in [(light, whole)] * 3 + [(whole, light)] * 3:
        assert in_memory(light) == IN_MEMORY < in_memory(whole)
        step(mover)
        assert follower.catch_up()
    assert fields(light) == fields(whole)


def test_undo_goes_back_among_the_old_steps_and_play_goes_on_from_there(store):
    whole = table_at(store, "caboodle", "you,human", share=0.5)
    light = frugal(whole)
    while light.timeline.cursor > 5:
        assert light.undo()
    while light.timeline.cursor < len(light.timeline.steps) - 1:
        assert light.play(light.game.moves(light.view(light.turn))[-1], light.saved.revision)
    assert whole.catch_up() and fields(light) == fields(whole) == fields(frugal(whole))


@pytest.mark.parametrize(("change", "said"), [("revision = 99", "has changed"), ("state = x'00'", "damaged")])
def test_an_old_step_that_is_replaced_or_damaged_is_never_passed_off(store, change, said):
    light = frugal(table_at(store, "caboodle", share=0.5))
    connection_of(store).execute(f"UPDATE steps SET {change} WHERE number = 3")
    with pytest.raises(StoreError, match=said):
        fields(light)


def test_an_outside_bot_gets_steps_that_need_no_store(store):
    table = table_at(store, "caboodle", share=0.5)
    connection_of(store).execute("UPDATE seats SET program = 'bot' WHERE seat = 1")
    assert in_memory(frugal(table)) == len(table.timeline.steps)
