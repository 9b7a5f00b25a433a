"""A real server with its tables set, and the visitors to it."""

import asyncio
import os
import sqlite3
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, closing
from itertools import count, cycle
from typing import NamedTuple

import asyncssh

from crowd.players import LinePlayer, Player
from support.games import played
from support.hosting import enrol
from support.processes import children
from support.ssh import Server, new_key
from support.stores import quick_store
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import YOU, Seat

ARRIVALS_A_SECOND = {Player: 4, LinePlayer: 12}
LONGEST_WAIT = 120  # seconds
LONG_WAIT = 20  # milliseconds, for the store

# Python runs this as the server starts. It notes every move that a player chooses, saved or not,
# every review that is begun, and every long wait for the store.
TAKE_NOTES = """
import contextlib, time
from tabletui.core.analysis.review import Reviewer
from tabletui.play.table.table import Table
from tabletui.saves.database import Database

def play(table, move, revision, real=Table.play):
    if table.player and not table.bot_to_move:
        with open({moves!r}, "a") as log:
            print(table.saved.id, table.saved.cursor + 1, move, file=log)
    return real(table, move, revision)

def begin(reviewer, timeline, seed, *more, real=Reviewer.__init__):
    with open({reviews!r}, "a") as log:
        print(seed, file=log)
    real(reviewer, timeline, seed, *more)

@contextlib.contextmanager
def transaction(database, *, write=False, real=Database.transaction):
    began = time.perf_counter()
    with real(database, write=write) as sql:
        if (waited := 1000 * (time.perf_counter() - began)) > {long_wait}:
            with open({waits!r}, "a") as log:
                print("saves" if write else "reads", waited, file=log)
        yield sql

Table.play, Reviewer.__init__, Database.transaction = play, begin, transaction
"""


class Place(NamedTuple):
    game: str
    table: int
    seat: int
    shared: bool


class Visitor(asyncssh.SSHClientSession):
    def __init__(self):
        self.raw, self.heard_at, self._heard = bytearray(), 0.0, asyncio.Event()  # since the last keys
        self.pid = self.first_frame_ms = None

    def connection_made(self, channel):
        self._channel = channel

    def data_received(self, data, datatype):
        self.raw += data
        self.heard_at = time.perf_counter()
        self._heard.set()

    def send(self, keys):
        self.raw.clear()
        self._channel.write(keys.encode())

    async def more(self):
        self._heard.clear()
        await self._heard.wait()

    async def sees(self, *any_of):
        """Return whichever of these came."""
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                while not (found := [words for words in any_of if words.encode() in self.raw]):
                    await self.more()
        except TimeoutError:
            raise SystemExit(f"never saw {any_of} in {bytes(self.raw[-2000:])}") from None
        return found[0]


class Club:
    def __init__(self, home):
        self._home, self._numbers = home, count()
        self.store = quick_store(home / "server" / "games.sqlite")
        self._notes = {name: home / name for name in ("moves", "reviews", "waits")}
        self._seated, self.players = [], []

    def members(self, how_many):
        """Each one's key, and a seat for them."""
        keys = {f"P{next(self._numbers)}": new_key() for _ in range(how_many)}
        return [
            (key, Seat(YOU, name, enrol(self.store, name, key.get_fingerprint())))
            for name, key in keys.items()
        ]

    def table(self, game, seats, seed, share, **terms):
        """A game that has been played for this share of its length."""
        box, whole = open_box(game), played(game, len(seats), seed)
        cursor = int(whole.cursor * share)
        saved = SavedGame(game, "full", seed, box.fingerprint, "fair", seats, **terms)
        return self.store.create(saved, box, Timeline(box.game, whole.steps[: cursor + 1], cursor))

    def seat_players(self, how_many, kind):
        self._seated += [(kind, key, place) for (key, _), place in self.places_for(how_many)]

    def places_for(self, how_many):
        """New members, each with a place in a game that is a third played."""
        people, paired, places = self.members(how_many), how_many // 4 * 2, []
        parties = [
            *zip(people[0:paired:2], people[1:paired:2], strict=True),
            *((one,) for one in people[paired:]),
        ]
        for number, (party, game) in enumerate(zip(parties, cycle(GAMES))):
            shared, seats = len(party) > 1, tuple(seat for _, seat in party)
            if not shared or number // len(GAMES) % 3 == 0:
                seats += (Seat("normal", "Normal bot", seats[0].player),)
            saved = self.table(game, seats, str(number % 2), 1 / 3, shared=shared, turn_seconds=300 * shared)
            places += [(member, Place(game, saved.id, seat, shared)) for seat, member in enumerate(party)]
        return places

    @asynccontextmanager
    async def open(self, *flags):
        """Start the server, and bring each player to their table."""
        for file in self._notes.values():
            file.touch()
        (site := self._home / "site").mkdir()
        notes = TAKE_NOTES.format(
            long_wait=LONG_WAIT, **{name: str(file) for name, file in self._notes.items()}
        )
        (site / "sitecustomize.py").write_text(notes)
        room = next(self._numbers) + 1
        limits = {"connections": room, "connections_an_address": room} if not flags else {}
        async with AsyncExitStack() as self._stack:
            # In its own session, as a service is, so that Linux does not give it and the clients one share.
            self.server = Server(
                self._home, *flags, environ={"PYTHONPATH": str(site)}, before=os.setsid, **limits
            )
            self._stack.enter_context(self.server)
            self._sql = sqlite3.connect(self.store.database.path, timeout=0, isolation_level=None)
            self._stack.enter_context(closing(self._sql))
            for kind, key, place in self._seated:
                pause = asyncio.create_task(asyncio.sleep(1 / ARRIVALS_A_SECOND[kind]))
                visitor = await self.arrive(key, "Continue", kind.COMMAND, kind.TERMINAL)
                visitor.send(kind.CONTINUE)
                self.players.append(kind(visitor, place))
                await pause
            yield

    async def connect(self, key, command=None, terminal=Player.TERMINAL):
        connection = await self._stack.enter_async_context(self.server.connect(key))
        _, visitor = await connection.create_session(
            Visitor, command, term_type=terminal, term_size=(80, 24), encoding=None
        )
        return visitor

    async def arrive(self, key, first_words, command=None, terminal=Player.TERMINAL):
        """Connect, and find the visitor's process, which needs them to come one at a time."""
        began, before = time.perf_counter(), self.processes()
        visitor = await self.connect(key, command, terminal)
        await visitor.sees(first_words)
        visitor.first_frame_ms = 1000 * (time.perf_counter() - began)
        visitor.pid = max(self.processes() - before)
        return visitor

    def processes(self):
        """The visitors', and the worker."""
        return set(children(self.server.fork_server()))

    @asynccontextmanager
    async def playing(self):
        """Meanwhile the players play. Their last keys are waited for, however slow."""
        over = asyncio.Event()
        self._notes["waits"].write_text("")
        async with asyncio.TaskGroup() as group:
            for player in self.players:
                group.create_task(player.play(self._whose_turn, over))
            yield
            over.set()

    def keys_between(self, start, end):
        return [key for player in self.players for key in player.keys if start <= key.sent_at <= end]

    async def read(self, query, *values):
        """One value from the store. To wait for its lock in SQLite would stop every client."""
        while True:
            try:
                return self._sql.execute(query, values).fetchall()[0][0]
            except sqlite3.OperationalError:
                await asyncio.sleep(0.005)

    async def _whose_turn(self, table):
        return await self.read("SELECT turn FROM games WHERE id = ?", table)

    def seeds_reviewed(self):
        return self._notes["reviews"].read_text().split()

    def long_waits(self, kind):
        """In milliseconds, of "reads" or of "saves", since play began."""
        lines = map(str.split, self._notes["waits"].read_text().splitlines())
        return [float(waited) for each, waited in lines if each == kind]

    def moves_chosen_and_dropped(self):
        chosen = [line.split(" ", 2) for line in self._notes["moves"].read_text().splitlines()]
        with self.store.database.transaction() as sql:
            stored = set(sql.execute("SELECT game, number, move FROM steps"))
        tries = Counter((int(table), int(number), move) for table, number, move in chosen)
        return len(chosen), sum(times - (move in stored) for move, times in tries.items())
