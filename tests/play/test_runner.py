"""Games that go forward with no screen, on a clock that takes no time."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from support.games import begin, played, step, table_at
from tabletui.core.registry import GAMES
from tabletui.play.table.pace import PACES
from tabletui.play.table.runner import RETRY_AFTER, TableRunner
from tabletui.play.table.table import Table
from tabletui.saves.database import CannotWrite
from tabletui.saves.players import LOCAL


class QuickClock:
    time = 0.0

    def now(self):
        return self.time

    async def sleep(self, seconds):
        await asyncio.sleep(0)
        self.time += seconds


class StoppedClock(QuickClock):
    """Only the moment between two steps passes. Any longer wait never ends."""

    is_waited_on = False

    async def sleep(self, seconds):
        if seconds > 0.1:
            self.is_waited_on = True
            await asyncio.Event().wait()


def runner_for(table, session, clock, script=()):
    client = session.client
    return TableRunner(table, clock, client.cache, lambda: session.pace, client.link, script=script)


@asynccontextmanager
async def running(table, session, clock=None, script=()):
    runner = runner_for(table, session, clock or QuickClock(), script)
    task = asyncio.create_task(runner.run())
    yield runner
    task.cancel()


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.001)


def bots_turn(store):
    table = table_at(store, "caboodle", share=0.2, where=lambda view: view.position.rolls)
    table.play(table.game.moves(table.view(0))[0], table.saved.revision)
    assert table.bot_to_move
    return table


@pytest.mark.parametrize("game_id", GAMES)
async def test_each_game_is_played_to_its_end_and_a_person_is_asked_only_for_choices(session, game_id):
    table, asked = begin(session.client.store, game_id), []
    async with running(table, session) as runner:
        while not runner.ended:
            await until(lambda: runner.awaits_a_choice or runner.ended)
            if not runner.ended:
                asked.append(moves := table.game.moves(table.view(0)))
                runner.play(moves[0], table.saved.revision)
    assert Table.open(session.client.store, LOCAL, table.saved.id).timeline.turn is None
    assert all(len(moves) > 1 or moves[0].is_roll for moves in asked)


async def test_bots_keep_the_pace_and_subscribers_hear_of_every_step(session):
    session.client.settings.change("pace", "slow")
    table, clock, heard = begin(session.client.store, "caboose", "normal,normal"), QuickClock(), {}
    runner = runner_for(table, session, clock)
    runner.subscribe(lambda: heard.setdefault(table.saved.cursor, clock.time))
    await runner.run()
    assert table.timeline.steps == played("caboose").steps
    assert heard == {cursor: cursor * PACES["slow"] for cursor in range(table.saved.cursor + 1)}


async def test_skipping_ends_the_wait_until_a_persons_turn(session):
    session.client.settings.change("pace", "slow")
    table = bots_turn(session.client.store)
    before, clock = table.saved.cursor, StoppedClock()
    async with running(table, session, clock) as runner:
        await until(lambda: clock.is_waited_on)
        assert table.saved.cursor == before
        runner.skipping.set()
        await until(lambda: runner.awaits_a_choice)
        assert not runner.skipping.is_set()


async def test_a_held_game_makes_no_step_until_every_holder_releases_it(session):
    table = bots_turn(session.client.store)
    before, clock = table.saved.cursor, QuickClock()
    async with running(table, session, clock) as runner:
        runner.hold("coach")
        runner.hold("question")
        runner.release("question")
        await until(lambda: clock.time > 60)
        assert table.saved.cursor == before
        runner.release("coach")
        await until(lambda: runner.awaits_a_choice)


async def test_a_step_that_cannot_be_saved_is_tried_again_with_no_key(session, monkeypatch):
    table, clock, tries = bots_turn(session.client.store), QuickClock(), []

    def full(*_, **__):
        tries.append(clock.time)
        raise CannotWrite("The disk is full.")

    before = table.timeline
    monkeypatch.setattr(session.client.store, "commit", full)
    async with running(table, session, clock) as runner:
        await until(lambda: len(tries) > 1)
        assert (str(runner.failure), table.timeline) == ("The disk is full.", before)
        assert tries[1] - tries[0] == pytest.approx(RETRY_AFTER)
        monkeypatch.undo()
        await until(lambda: runner.awaits_a_choice)
        assert runner.failure is None


async def test_it_follows_what_another_terminal_does_and_ends_if_the_game_is_deleted(session):
    table = begin(session.client.store, "caboodle", "you")
    async with running(table, session) as runner:
        step(Table.open(session.client.store, LOCAL, table.saved.id))
        await until(lambda: table.saved.cursor == 1)
        session.client.store.delete(table.saved.id, LOCAL)
        await until(lambda: runner.ended)
        assert runner.deleted


async def test_bots_follow_a_script_and_then_think_for_themselves(session):
    script = [each.move for each in played("caboose", level="random").steps[1:12]]
    table = begin(session.client.store, "caboose", "normal,normal")
    await runner_for(table, session, QuickClock(), script).run()
    assert [each.move for each in table.timeline.steps[1:12]] == script
    assert table.saved.finished
