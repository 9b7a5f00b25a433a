"""Decides what happens next at a table: a bot's step, a forced move, or a wait. It needs no screen."""

import asyncio
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from ...core.analysis.hints import Hint, hints
from ...core.base import Move
from ...core.bots.levels import uses_deep_judge
from ...core.game import GameFault, IllegalMove
from ...core.timeline import Timeline
from ...saves.database import StoreError
from ...saves.hosted import halts
from ...saves.solutions import prepare
from ...saves.store import NoSuchGame
from ..link import ServerLink
from ..outside.fault import BotFault
from ..outside.folder import NO_BOTS, BotFolder
from .clock import Clock
from .outside_bots import OutsideBots
from .presence import Presence
from .table import Table
from .thinking import KeyTimes, think

if TYPE_CHECKING:
    from .thinkers import Thinkers

# In seconds.
POLL_EVERY = 1.0  # a server says when a game has changed, but a second terminal cannot
RETRY_AFTER = 3.0
TIME_TO_DRAW = 0.03  # so that a person's move is seen before a bot's covers it, at any pace


class TableRunner:
    def __init__(
        self,
        table: Table,
        clock: Clock,
        cache: Path,
        pace: Callable[[], float],
        link: ServerLink | None = None,
        key_times: KeyTimes | None = None,
        script: Sequence[str] = (),
        bots: BotFolder = NO_BOTS,
        thinkers: "Thinkers | None" = None,
    ) -> None:
        """Bots linger for `pace()` seconds, and make the moves of `script` while the game follows it."""
        self.table, self.presence = table, Presence(table, link)
        self.outside_bots = OutsideBots(table, bots)
        self._clock, self._cache, self._pace, self._link = clock, cache, pace, link
        self._key_times, self._script, self._thinkers = key_times or KeyTimes(), script, thinkers
        self.failure: StoreError | GameFault | None = None  # why a bot's step or a forced move is not made
        self.solving: float | None = None  # from 0 to 1, while new components are being solved
        self.ended = False
        self.deleted = False
        self.skipping = asyncio.Event()  # set until the next person's turn, by one who will not wait
        self._subscribers: list[Callable[[], object]] = []
        self._holders: set[object] = set()
        self._step: asyncio.Task[None] | None = None
        self._forced: tuple[Timeline | None, Move | None] = None, None
        self._idle = False
        self._behind = False  # the store could not be read, and may hold news

    def subscribe(self, on_change: Callable[[], object]) -> None:
        self._subscribers.append(on_change)

    async def run(self) -> None:
        """Keep the game going until it has ended, or been deleted."""
        self._changed()
        try:
            while not self.ended:
                self._step = step = asyncio.create_task(self._next_step_or_fault())
                await asyncio.wait([step])
                if not step.cancelled():
                    step.result()  # which raises what it raised
        finally:
            self._cancel_step()
            self.outside_bots.close()
            # The player may have gone straight on to another table.
            if (link := self._link) and link.me.table == self.table.saved.id:
                link.update(table=None, revision=0, shared=False, gathering=False)

    def play(self, move: Move, revision: int, then: Sequence[Move] = ()) -> bool:
        """Make a person's choice, and any moves that it forces. False if the game had moved on."""
        table, turn, before = self.table, self.table.view(None).turns_played, self.table.saved
        try:
            made = table.play(move, revision)
            for following in then:
                made = made and table.play(following, table.saved.revision)
        finally:
            # The moves before one that could not be saved stand.
            if table.saved is not before:
                self._changed()
        while not self._holders and table.view(None).turns_played == turn and (forced := self.forced_move):
            with self.changing():
                table.play(forced, table.saved.revision)
        return made

    @contextmanager
    def changing(self) -> Generator[Table]:
        """Change the table, as by undo or resigning. Whatever a bot was thinking is then dropped."""
        yield self.table
        self._changed()

    def uncover(self) -> None:
        """The person whose turn it is has taken the keyboard."""
        self.presence.at_the_keyboard = self.table.turn
        self._changed()

    def wake(self) -> None:
        """Work out afresh what comes next, as when the table has changed or a failed save may now work."""
        self._changed()

    def hold(self, holder: object) -> None:
        """Make no step until this holder releases the game, as while a question is open."""
        self._holders.add(holder)
        self._cancel_step()

    def release(self, holder: object) -> None:
        if holder in self._holders:
            self._holders.remove(holder)
            self._cancel_step()

    def catch_up(self) -> None:
        """Take in what other processes have done to the game, and who has come or gone."""
        if not self._read_the_store():
            self._publish()
            if self._idle:
                self._cancel_step()  # so that it tries again if the store could not be read

    @property
    def forced_move(self) -> Move | None:
        if not self.presence.my_turn:
            return None
        # Listing the legal moves is slow, and this is asked several times for each position.
        if self._forced[0] is not (timeline := self.table.timeline):
            self._forced = timeline, timeline.forced_move()
        return self._forced[1]

    @property
    def awaits_a_choice(self) -> bool:
        """Whether the person at this keyboard must choose a move now."""
        return self.presence.my_turn and self.forced_move is None

    def check_hint(self) -> None:
        self.table.check_hints_allowed()
        if not self.awaits_a_choice:
            raise IllegalMove("Hints are for your own turn.")

    async def hints(self) -> list[Hint]:
        """The best few moves. The table must have taken the hint, which settles or marks the game."""
        table, saved = self.table, self.table.saved
        assert table.turn is not None and (saved.assisted or saved.seats[table.turn].assisted)
        if self._thinkers:
            return await self._thinkers.hints(table)
        thoughts = hints(table.game, table.view(table.turn), table.chance())
        await self._prepare_judges()
        return await think(thoughts, self._key_times) or []

    async def _prepare_judges(self) -> None:
        """Have the deep judge's tables at hand, solving them if these components are new."""

        def report(done: float | None) -> None:
            if done != self.solving:
                self.solving = done
                self._publish()

        work = prepare(self.table.box, self.table.saved.variant, self._cache)
        try:
            await think((round(done, 2) for done in work), self._key_times, report)
        finally:
            report(None)

    async def _next_step_or_fault(self) -> None:
        try:
            await self._next_step()
        except GameFault as fault:
            self.failure = fault
            self._publish()
            await self._clock.sleep(inf)  # until `wake`

    async def _next_step(self) -> None:
        table, revision = self.table, self.table.saved.revision
        self._idle = False
        if self._holders:
            await self._wait_for_others()
        elif table.saved.finished:
            await self._pause(2 * self._pace())
            self.ended = True
            self._publish()
        elif (seat := table.turn) is not None and table.bot_to_move and table.moves_the_bots:
            try:
                change = partial(table.play, await self._bots_move(seat), revision)
            except BotFault as fault:
                change = partial(self.outside_bots.dismiss, seat, fault)
            await self._save(change)
        elif forced := self.forced_move:
            await self._pause(self._pace())
            await self._save(partial(table.play, forced, revision))
        else:
            self._check_not_halted()
            await self._wait_for_others()

    def _check_not_halted(self) -> None:
        """Raise if the server could not make a bot's move. Its error may hold secrets, so is not shown."""
        table, saved = self.table, self.table.saved
        if not table.bot_to_move or table.has_a_stand_in:  # whose Enter must take their seat back
            return
        with suppress(StoreError):  # the next news brings another look
            if halts.is_halted(table.store.database, saved.id, saved.cursor):
                raise GameFault(
                    f"{table.game.about.title} has a fault, so the bot cannot move.\n"
                    "Tell the host, whose log says why. The game is kept, and goes on once that is mended."
                )

    async def _bots_move(self, seat: int) -> Move:
        table, began = self.table, self._clock.now()
        if table.saved.seats[seat].runs_a_program:
            move = await self.outside_bots.move(seat)
        elif (move := table.next_in(self._script)) is None:
            move = await (self._thinkers.move(table) if self._thinkers else self._think_here())
        last_step = table.timeline.played[-1]
        if last_step.events:
            await self._pause(began + self._pace() - self._clock.now())
        if last_step.seat in table.people:
            await self._clock.sleep(max(0, began + TIME_TO_DRAW - self._clock.now()))
        return move

    async def _think_here(self) -> Move:
        if uses_deep_judge(self.table.bot_to_move):
            await self._prepare_judges()
        move = await think(self.table.bot_thoughts(), self._key_times)
        assert move is not None
        return move

    async def _save(self, change: Callable[[], object]) -> None:
        """Make a change that no key would make again, so keep trying until it is stored."""
        while True:
            try:
                with self.changing():
                    change()
                return
            except NoSuchGame:
                self._note_deleted()
                return
            except StoreError as error:
                self.failure = error
                self._publish()
                await self._clock.sleep(RETRY_AFTER)

    async def _wait_for_others(self) -> None:
        self._idle = True
        await self._clock.sleep(inf if self._link and not self._behind else POLL_EVERY)
        self._read_the_store()

    async def _pause(self, seconds: float) -> None:
        if seconds <= 0:
            return
        waits = asyncio.create_task(self._clock.sleep(seconds)), asyncio.create_task(self.skipping.wait())
        try:
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for wait in waits:
                wait.cancel()

    def _read_the_store(self) -> bool:
        """Say whether the game had changed."""
        self._behind = False
        try:
            if self.table.catch_up():
                self._changed()
                return True
        except NoSuchGame:
            self._note_deleted()
        except StoreError:
            self._behind = True  # a lasting fault is reported by the next move
        return False

    def _note_deleted(self) -> None:
        self.ended = self.deleted = True
        self._cancel_step()
        self._publish()

    def _changed(self) -> None:
        table = self.table
        self.failure = None
        if table.turn != self.presence.at_the_keyboard:
            self.presence.at_the_keyboard = None
        if not table.bot_to_move:
            self.skipping.clear()
        if self._link:
            saved = table.saved
            self._link.update(
                table=saved.id, revision=saved.revision, shared=saved.shared, gathering=saved.waiting
            )
        self._cancel_step()
        self._publish()

    def _cancel_step(self) -> None:
        """`run` then works out afresh what comes next."""
        if self._step:
            self._step.cancel()

    def _publish(self) -> None:
        for on_change in self._subscribers:
            on_change()
