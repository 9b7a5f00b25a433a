"""A server with no SSH and no processes: its real hub and worker in this one, on a clock moved by hand."""

import asyncio
import heapq
import socket
import time
from contextlib import asynccontextmanager
from itertools import count

from msgspec.structs import replace
from textual import events

from support.games import played, step
from support.stores import quick_store
from support.ui import SMALL, UNGUARDED, Player
from tabletui.core.registry import open_box
from tabletui.core.timeline import Timeline
from tabletui.play.client import Client
from tabletui.play.link import Addresses, Allowance, Arrival, OnlinePlayer
from tabletui.play.table.new_game import NewGame, Terms
from tabletui.play.table.table import Table
from tabletui.saves.database import PATIENCE
from tabletui.saves.home import Home
from tabletui.saves.hosted.people import keys, members
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import OPEN, YOU, Seat
from tabletui.saves.texts.settings import SettingsFile
from tabletui.server.hub import Hub
from tabletui.server.link import Link
from tabletui.server.worker.main import run_the_tables
from tabletui.tui.app import Tabletui
from tabletui.tui.session import Session
from tabletui.tui.terminal.keyboard import key_name

MINUTE, DAY = 60, 86400


class HandClock:
    """It stands still until a test moves it."""

    def __init__(self):
        self._time, self._sleepers, self._order = time.time(), [], count()

    def time(self):
        return self._time

    now = time

    async def sleep(self, seconds):
        # The moment's wait between two steps is not what these tests are about.
        if seconds < 0.1:
            return await asyncio.sleep(0)
        woken = asyncio.Event()
        heapq.heappush(self._sleepers, (self._time + seconds, next(self._order), woken))
        return await woken.wait()

    def jump(self, seconds):
        """Let time pass unseen, as while a machine is off or asleep."""
        self._time += seconds

    async def advance(self, seconds):
        end = self._time + seconds
        await self._let_tasks_run()
        while self._sleepers and self._sleepers[0][0] <= end:
            due, _, woken = heapq.heappop(self._sleepers)
            self._time = max(self._time, due)
            woken.set()
            await self._let_tasks_run()
        self._time = end

    async def _let_tasks_run(self):
        for _ in range(12):
            await asyncio.sleep(0)


def enrol(store, name, key=None):
    """The player with this name's key, who is made if need be."""
    key = key or f"SHA256:{name}"
    if (player := keys.owner(store.database, key)) is None:
        player = members.add_visitor(store.database, name)
        with store.database.transaction(write=True) as sql:
            members.give_place(sql, player)
            keys.add(sql, player, key)
    return player


def shared_table(store, game="caboodle", names="Ann Ben", seed="2", turn_seconds=7 * DAY, **terms):
    """Each name is a player, a bot's level or `open`. Return the first player's table."""
    host, *others = names.split()
    seats = [Seat(YOU), *(Seat(name if name.islower() else OPEN) for name in others)]
    new = NewGame(open_box(game), tuple(seats), seed=seed, shared=True, terms=Terms(turn_seconds, **terms))
    table = Table.begin(store, enrol(store, host), host, new)
    for name in others:
        if not name.islower():
            Table.open(store, enrol(store, name), table.saved.id, table.saved.code).join(name)
    table.catch_up()
    return table


def finished_table(store, game, names, **changes):
    """A fair game that bots have played to its end in these players' seats."""
    box, names = open_box(game), names.split()
    players = [enrol(store, name) for name in names]
    seats = tuple(Seat(YOU, name, player) for name, player in zip(names, players, strict=True))
    saved = SavedGame(game, "full", "1", box.fingerprint, "fair", seats, shared=len(seats) > 1)
    whole = played(game, len(seats))
    return store.create(replace(saved, **changes), box, Timeline(whole.game, whole.steps[-1:]))


def seat_of(table, seat):
    return Table.open(table.store, table.saved.seats[seat].player, table.saved.id)


def finish_turn(table):
    mover = seat_of(table, seat := table.turn)
    while mover.turn == seat:
        step(mover)
    table.catch_up()


async def send(player, text, *then):
    """All in one packet."""
    for letter in text:
        player.app.post_message(events.Key({"\r": "enter"}.get(letter) or key_name(letter), letter))
    await player.settle()
    await player.sees(*then)


class Club:
    def __init__(self, store):
        self.store, self.hub, self.clock, self._tasks = store, Hub(), HandClock(), []
        self.home = Home(*[store.database.path.parent] * 4)

    async def start(self):
        ours, theirs = socket.socketpair()
        worker = run_the_tables(quick_store(self.store.database.path), self.home, self.clock, theirs)
        hub = self.hub.serve_worker(*await asyncio.open_connection(sock=ours))
        self._tasks += map(asyncio.create_task, (hub, worker))

    def stop(self):
        for task in self._tasks:
            if task.done():
                task.result()
            task.cancel()

    @asynccontextmanager
    async def visit(
        self, name, first=None, size=SMALL, settings="", allowance=None, patience=PATIENCE, **arrival
    ):
        ours, theirs = socket.socketpair()
        store, key = quick_store(self.store.database.path, patience), f"SHA256:{name}"
        self._tasks.append(
            asyncio.create_task(self.hub.serve(*await asyncio.open_connection(sock=ours), key))
        )
        player = enrol(store, name)
        file = self.home.config / f"{player}.toml"
        file.write_text(f'pace = "instant"\nmotion = "off"\n{settings}')
        arrival = Arrival(key, addresses=Addresses("ssh -t -p 2222 games.example.org"), **arrival)
        link = Link(
            theirs,
            OnlinePlayer(player, store.players.name(player)),
            arrival,
            allowance or Allowance(),
            self.home.components,
        )
        session = Session(
            Client(player, store, SettingsFile(file), self.home.cache, link),
            self.home.crash_log,
            UNGUARDED,
        )
        try:
            app = Tabletui(session, first and Table.open(store, player, first.saved.id))
            async with app.run_test(size=size, notifications=True) as pilot:
                await (visitor := Player(pilot)).come_to_rest()
                yield visitor
        finally:
            asyncio.get_running_loop().remove_reader(theirs)
            theirs.close()
