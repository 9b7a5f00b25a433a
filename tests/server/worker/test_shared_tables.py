"""Shared tables go on with nobody watching, and none is ever stuck."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from support.games import step
from support.hosting import DAY, MINUTE, HandClock, enrol, finish_turn, seat_of, shared_table
from support.plugins import Faulty, Pig, install
from support.ssh import until
from support.stores import quick_store
from tabletui.core.registry import GAMES
from tabletui.play.link import OnlinePlayer
from tabletui.saves.home import Home
from tabletui.saves.hosted import clocks, tables
from tabletui.server.worker import pauses, shared_tables
from tabletui.server.worker.shared_tables import SharedTables


class Worker:
    """The shared tables, told by the test who is at a table."""

    def __init__(self, store):
        self.store, self.clock, self.told, self.online, self._task = store, HandClock(), [], (), None

    async def start(self):
        store = quick_store(self.store.database.path, patience=0.01)
        home = Home(*[store.database.path.parent] * 4)
        self.tables = SharedTables(store, home, self.clock, lambda *news: self.told.append(news))
        self.tables.take_news(self.online, ())
        self._task = asyncio.create_task(self.tables.run())
        await self.clock.advance(0)

    def kill(self):
        assert not self._task.done(), self._task.exception()
        self._task.cancel()

    async def present(self, table, *seats, pace="slow"):
        saved = table.saved
        self.online = tuple(
            OnlinePlayer(saved.seats[n].player, "", saved.id, shared=True, pace=pace) for n in seats
        )
        self.tables.take_news(self.online, [saved.id])
        await self.clock.advance(0)

    async def after(self, seconds, table):
        """Which seats have a stand-in then."""
        self.tables.take_news(self.online, [table.saved.id])
        await self.clock.advance(seconds)
        table.catch_up()
        return [n for n, seat in enumerate(table.saved.seats) if seat.stand_in]

    def seconds_left(self, table):
        deadline = clocks.deadline(self.store.database, table.saved.id)
        return deadline and round(deadline.due - self.clock.time())


@pytest.fixture
async def worker(store, monkeypatch):
    async def at_once(work):
        return work()

    # With no threads, a bot that was going to move has begun to by the time that the clock has advanced.
    monkeypatch.setattr(asyncio, "to_thread", at_once)
    worker = Worker(store)
    await worker.start()
    yield worker
    worker.kill()


async def reaches(table, condition):
    await until(lambda: (table.catch_up(), condition())[1])


@pytest.mark.parametrize("game", GAMES)
async def test_bots_move_with_nobody_there_and_after_a_restart(store, worker, game):
    table = shared_table(store, game, "Ann normal easy")
    await worker.after(0, table)
    await reaches(table, lambda: table.turn == 0)
    worker.kill()
    finish_turn(table)
    assert table.bot_to_move
    await worker.start()
    await reaches(table, lambda: table.turn == 0)
    await until(lambda: not worker.tables.in_memory)
    assert worker.told[-1] == (table.saved.id, (table.player,))


@pytest.mark.parametrize("game", GAMES)
async def test_a_bot_stands_in_when_the_clock_runs_out_until_the_seat_is_taken_back(store, worker, game):
    table = shared_table(store, game, turn_seconds=30)
    slow = table.turn
    await worker.present(table, 0, 1, pace="instant")
    assert await worker.after(29, table) == []
    assert await worker.after(1.5, table) == [slow]
    await reaches(table, lambda: table.turn != slow and worker.seconds_left(table))
    assert table.saved.names[slow].endswith("(bot)")
    seat_of(table, slow).take_seat_back()
    assert await worker.after(20, table) == []
    finish_turn(table)
    assert await worker.after(0, table) == []
    assert (table.turn, worker.seconds_left(table)) == (slow, 30)


async def test_the_clock_is_for_the_whole_turn_and_taking_a_seat_straight_back_buys_no_time(store, worker):
    table = shared_table(store, turn_seconds=30)
    slow = table.turn
    await worker.present(table, 0, 1)
    await worker.after(20, table)
    step(seat_of(table, slow))
    assert await worker.after(10.1, table) == [slow]
    seat_of(table, slow).take_seat_back()
    assert await worker.after(0, table) == [slow]


async def test_a_minute_away_from_a_live_table_brings_a_stand_in_even_out_of_turn(store, worker):
    table = shared_table(store, turn_seconds=5 * MINUTE)
    await worker.present(table, table.turn)
    assert await worker.after(59, table) == []
    assert await worker.after(2, table) == [1 - table.turn]


async def test_a_dropped_link_stops_the_clock_for_a_minute_of_each_turn(store, worker):
    table = shared_table(store, turn_seconds=30)
    for seconds_left in (20, 10):
        await worker.present(table, 0, 1)
        await worker.after(10, table)
        await worker.present(table, 1 - table.turn)
        assert await worker.after(29, table) == []
        await worker.present(table, 0, 1)
        assert worker.seconds_left(table) == seconds_left
    await worker.present(table, 1 - table.turn)
    mover = table.turn
    assert await worker.after(13, table) == [mover]


async def test_a_table_that_everyone_has_left_pauses_and_goes_on_when_one_returns(store, worker):
    table = shared_table(store, turn_seconds=30)
    first = table.turn
    await worker.present(table, 0, 1)
    assert await worker.after(30.1, table) == [first]
    await worker.present(table)
    cursor = table.saved.cursor
    assert await worker.after(10 * MINUTE, table) == [first]
    assert (table.saved.cursor, worker.seconds_left(table), worker.tables.in_memory) == (cursor, None, set())
    watcher = OnlinePlayer(enrol(store, "Cy"), "Cy", table.saved.id, shared=True, pace="instant")
    worker.online = (watcher,)
    assert await worker.after(10 * MINUTE, table) == [first]
    assert (table.saved.cursor, worker.tables.in_memory) == (cursor, {table.saved.id})
    await worker.present(table, 1 - first, pace="instant")
    await reaches(table, lambda: table.turn != first)


async def test_by_turns_only_the_clock_counts_and_a_table_whose_people_all_ran_out_pauses(
    store, worker, monkeypatch
):
    monkeypatch.setattr(shared_tables, "BEAT_EVERY", 3600)
    monkeypatch.setattr(pauses, "TICK", 3600)
    monkeypatch.setattr(pauses, "LONGEST_GAP", 7200)
    table = shared_table(store, turn_seconds=DAY)
    first = table.turn
    assert await worker.after(DAY - 1, table) == []
    assert await worker.after(2, table) == [first]
    await reaches(table, lambda: table.turn != first and worker.seconds_left(table))
    assert [saved.id for saved in tables.public(store, ())] == [table.saved.id]
    assert await worker.after(DAY + 1, table) == [0, 1]
    cursor = table.saved.cursor
    await worker.after(DAY, table)
    assert (table.saved.cursor, tables.public(store, ())) == (cursor, [])
    seat_of(table, 1 - first).take_seat_back()
    assert (await worker.after(0, table), worker.seconds_left(table)) == ([first], DAY)


@pytest.mark.parametrize("turn_seconds", [MINUTE, DAY])
@pytest.mark.parametrize("outage", ["killed", "asleep"])
async def test_the_time_that_the_server_was_down_is_given_back(store, worker, turn_seconds, outage):
    table = shared_table(store, turn_seconds=turn_seconds)
    await worker.present(table, 0, 1)
    await worker.after(45, table)
    if outage == "killed":
        worker.kill()
    worker.clock.jump(3 * DAY)
    if outage == "killed":
        await worker.start()
    assert await worker.after(0, table) == []
    assert 0 <= worker.seconds_left(table) - (turn_seconds - 45) <= shared_tables.BEAT_EVERY


@pytest.mark.parametrize("pause", [0.3, 2, 14])
@pytest.mark.parametrize(("turn_seconds", "seats"), [(30, (0, 1)), (DAY, ())], ids=["live", "unattended"])
async def test_every_pause_of_the_machine_is_given_back(store, worker, turn_seconds, seats, pause):
    table = shared_table(store, turn_seconds=turn_seconds)
    await worker.present(table, *seats)
    await worker.after(20, table)
    for _ in range(4):
        worker.clock.jump(pause)
        await worker.clock.advance(0)
    assert (await worker.after(0, table), worker.seconds_left(table)) == ([], turn_seconds - 20)
    if seats:
        mover = table.turn
        assert (await worker.after(9.5, table), await worker.after(1, table)) == ([], [mover])


async def test_a_pause_neither_uses_up_nor_renews_an_absent_players_minute(store, worker):
    table = shared_table(store, turn_seconds=5 * MINUTE)
    await worker.present(table, table.turn)
    await worker.after(55, table)
    worker.clock.jump(14)
    assert await worker.after(4, table) == []
    assert await worker.after(2, table) == [1 - table.turn]


async def test_with_no_clock_running_neither_time_nor_a_pause_writes_to_the_disk(store, worker):
    await worker.after(0, shared_table(store, turn_seconds=MINUTE))
    before = store.database.path.read_bytes()
    worker.clock.jump(14)
    await worker.clock.advance(MINUTE)
    assert store.database.path.read_bytes() == before


async def test_a_lock_ends_nothing_and_costs_nobody_their_turn(store, worker):
    table = shared_table(store, turn_seconds=30)
    await worker.present(table, 0, 1)
    await worker.after(24, table)
    with closing(sqlite3.connect(store.database.path, isolation_level=None)) as sql:
        sql.execute("BEGIN EXCLUSIVE")
        await worker.clock.advance(9)
    assert await worker.after(3, table) == []
    mover = table.turn
    assert await worker.after(12, table) == [mover]


async def test_a_damaged_table_stops_no_other(store, worker, caplog):
    damaged, sound = (shared_table(store, names="Ann normal") for _ in range(2))
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE steps SET state = x'00' WHERE game = ?", (damaged.saved.id,))
    if sound.turn == 0:
        finish_turn(sound)
    worker.tables.take_news(worker.online, [damaged.saved.id, sound.saved.id, 999])
    await reaches(sound, lambda: sound.turn == 0)
    assert f"table {damaged.saved.id} cannot go on" in caplog.text


async def test_a_bot_finishes_a_resigned_seat_and_a_watcher_keeps_no_table_going(store, worker):
    table = shared_table(store, names="Ann Ben Cy", turn_seconds=30)
    seat_of(table, quitter := table.turn).resign(quitter)
    worker.online = (OnlinePlayer(enrol(store, "Di"), "Di", table.saved.id, shared=True, pace="instant"),)
    await worker.after(0, table)
    await reaches(table, lambda: table.turn != quitter)
    assert (await worker.after(2 * MINUTE, table), worker.seconds_left(table)) == ([], None)


async def test_a_plugin_that_raises_stops_no_other_table(store, worker, monkeypatch, caplog):
    install(monkeypatch, Faulty, Pig)
    broken, sound = (shared_table(store, game, "Ann normal") for game in ("faulty", "pig"))
    while broken.turn == 0:
        assert broken.play(broken.game.parse("roll"), broken.saved.revision)
    finish_turn(sound)
    made = broken.timeline.cursor
    await worker.after(0, broken)
    await until(lambda: "Faulty Pig has a fault" in caplog.text)
    await worker.after(0, sound)
    await reaches(sound, lambda: sound.turn == 0)
    assert seat_of(broken, 0).timeline.cursor >= made
    await worker.present(broken, 0, pace="instant")
    await worker.clock.advance(MINUTE)
    assert caplog.text.count("cannot go on") == 1
