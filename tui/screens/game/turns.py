"""A page on which a game goes forward: people's moves, bots' moves, and other processes' moves."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_uppercase
from typing import Any

from msgspec.structs import replace
from textual import events
from textual.worker import Worker

from ....core.events import Events
from ....core.game import BadInput, Move
from ....core.wording import listed
from ....saves.database import StoreError
from ....saves.saved_game import SavedGame
from ....saves.seats import Seat
from ....saves.solutions import prepare
from ....saves.store import NoSuchGame
from ....styles.inks import DIM, WARNING
from ...keys.bindings import FooterKey, bindings
from ...keys.guard import KeyGuard
from ...table.presence import Company
from ...table.table import Table
from ...widgets.canvas import short_name
from ...widgets.paragraphs import progress_bar
from ...widgets.scene import Scene, scene_of
from .board_screen import BoardScreen

LOOK_FOR_NEWS_EVERY = 1.0  # seconds; a server says at once, but a second terminal cannot
# With no pause between a bot's steps, drawing each would only flood a slow link.
HURRIED_FRAME = 0.5


class TurnsScreen(BoardScreen):
    BINDINGS = bindings("select")

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.company = Company(table, self.session.link)
        self._guard = KeyGuard(self.session.terminal.settle)
        self._shown: SavedGame = table.saved
        self._shown_at = 0.0
        self._turn: object = None
        self._stalled = False  # by a move that could not be saved, and that no key would make again
        self._hurry = asyncio.Event()

    def scene(self) -> Scene[Any]:
        table, session = self.table, self.session
        scene = scene_of(table.timeline, self.company.viewer, table.saved.names)
        live = self.company.my_turn and table.timeline.forced_move() is None
        return replace(
            scene,
            moves=table.game.moves(scene.view) if live else (),
            log=() if table.saved.waiting else scene.log,
            live=live,
            status=() if live else self.company.status(),
            odds=session.settings.values.odds == "on",
            frames=session.frames,
        )

    def on_mount(self) -> None:
        if not self.session.link:
            self.set_interval(LOOK_FOR_NEWS_EVERY, self._look_for_news)
        self.advance()

    def on_unmount(self) -> None:
        if self.session.link:
            self.session.link.leave(self.table.saved.id)

    def hear_news(self) -> None:
        """The game goes on under a dialog too."""
        self.catch_up()

    def catch_up(self) -> None:
        if not self._look_for_news():
            self.show()
            if not any(not worker.is_cancelled for worker in self._my_workers()):
                self.carry_on()

    def _look_for_news(self) -> bool:
        # A store that is busy now is asked again soon, and the next move would report a lasting fault.
        try:
            with suppress(StoreError):
                if self.table.catch_up():
                    self.advance()
                    return True
        except NoSuchGame:
            self.action_leave()
            return True
        return False

    def advance(self) -> None:
        """Show the table as it now stands, and set going whatever must happen next."""
        table = self.table
        self._stalled = False
        if self.session.link:
            self.session.link.sit_at(table.saved.id, table.saved.revision)
        if (turn := (table.turn, table.view(None).turns_played)) != self._turn:
            self._begin_turn(opening=self._turn is None)
            self._turn = turn
        if not table.bot_to_move:
            self._hurry.clear()
        hurried = self._hurry.is_set() or not self.session.pace
        mine = table.timeline.played[-1].seat in table.people
        flooding = hurried and table.bot_to_move and time.monotonic() - self._shown_at < HURRIED_FRAME
        if self.is_current and (mine or not flooding):
            self.board.hide_note()
            self.show()
        self.carry_on()

    def _begin_turn(self, *, opening: bool) -> None:
        # Whoever has just opened the page has looked, unless their key is still down.
        self._guard.put_up(self.shell.last_key_at if opening else time.monotonic())
        if self.table.turn != self.company.at_the_keyboard:
            self.company.at_the_keyboard = None
        bell = self.session.settings.values.bell
        rings = bell == "on" or (bell == "auto" and self.table.saved.has_other_players)
        if rings and not opening and self.table.turn in self.table.people:
            self.shell.bell()

    def show(self) -> None:
        table, saved = self.table, self.table.saved
        stepped = saved.cursor == self._shown.cursor + 1 and not self._hurry.is_set()
        latest: Events = (
            tuple(e.seen_by(self.company.viewer) for e in table.timeline.played[-1].events) if stepped else ()
        )
        self._shown, self._shown_at = saved, time.monotonic()
        self.board.scene = replace(self.scene(), latest=latest)
        safe = ("Saved", DIM) if table.store.database.path else ("Not saved", WARNING)
        away = listed([short_name(saved.names[seat], 8) for seat in self.company.away])
        gone = listed([short_name(seat.name, 8) for seat in saved.seats if seat.resigned])
        notes = {
            f"Away: {away}": self.company.away,
            f"{gone} resigned": any(seat.resigned for seat in saved.seats),
            "Assisted": saved.assisted,
            "Watching": not table.people,
        }
        marks = [(f"{note} · ", DIM) for note, applies in notes.items() if applies]
        self.title_bar.model = table.game.about.title, [saved.progress, (" · ", DIM), *marks, safe]
        self.show_keys()

    def carry_on(self) -> None:
        table = self.table
        self.stop_thinking()
        if self._stalled:
            return
        if table.saved.finished:
            self.run_worker(self._finish)
        elif table.bot_to_move and self.company.runs_the_bots:
            self.run_worker(self._bot_step)
        elif self.company.my_turn and table.timeline.forced_move():
            self.run_worker(self._forced_step)

    def stop_thinking(self) -> None:
        for worker in self._my_workers():
            worker.cancel()

    def _my_workers(self) -> list[Worker[object]]:
        return [worker for worker in self.workers if worker.node is self and not worker.is_finished]

    def try_move(self, move: Move) -> None:
        """Make a person's move, unless it comes from a key held or typed before this turn was shown."""
        if self._guard.lets_through() and not self.has_class("-too-small"):
            self.make(move, self._shown.revision)

    def make(self, move: Move, revision: int) -> None:
        with self.explaining():
            self.table.play(move, revision)
            self.advance()

    def bot_thoughts(self) -> Iterator[Move]:
        return self.table.bot_thoughts()

    def explain(self, error: Exception) -> None:
        if isinstance(error, BadInput):
            self.board.refuse(str(error))
            return
        if not self.board.scene.live:
            self._stalled = True
            self.show()
        self.board.show_note("The move was not made", [[(line, WARNING)] for line in str(error).split("\n")])

    async def get_ready(self) -> None:
        """Have the deep judge's tables at hand, solving them if these components are new."""

        def report(done: float) -> None:
            self.board.show_note("New components", [progress_bar("Solving", done)])

        await self.think(prepare(self.table.box, self.table.saved.variant, self.session.cache), report)

    async def _bot_step(self) -> None:
        revision, started = self.table.saved.revision, time.monotonic()
        if self.table.bot_to_move == "expert":
            await self.get_ready()
        move = await self.think(self.bot_thoughts())
        assert move is not None
        if self.table.timeline.played[-1].events:
            await self._pause(self.session.pace - (time.monotonic() - started))
        await self._once_drawn()
        self.make(move, revision)

    async def _forced_step(self) -> None:
        revision, move = self.table.saved.revision, self.table.timeline.forced_move()
        assert move is not None
        await self._pause(self.session.pace if self._guard.is_up else 0)
        self.make(move, revision)

    async def _finish(self) -> None:
        await self._pause(2 * self.session.pace)
        if self.is_active:
            self.shell.open_table(self.table, instead=True)

    async def _pause(self, seconds: float) -> None:
        if seconds > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._hurry.wait(), seconds)

    async def _once_drawn(self) -> None:
        """Let the person's own move reach the screen before a bot's covers it."""
        if self.is_active and self.table.timeline.played[-1].seat in self.table.people:
            drawn = asyncio.Event()
            self.call_after_refresh(drawn.set)
            with suppress(TimeoutError):
                await asyncio.wait_for(drawn.wait(), HURRIED_FRAME)

    def on_key(self, event: events.Key) -> None:
        if not self.board.scene.live and event.key not in self._keys_that_always_act():
            self._hurry.set()

    def _keys_that_always_act(self) -> set[str]:
        return {key for key, active in self.active_bindings.items() if active.binding.id != "select"}

    def action_select(self) -> None:
        """Enter, while the board has no moves to offer."""
        table = self.table
        if self._stalled:
            self.advance()
        elif table.saved.waiting and table.people:
            with self.explaining():
                letter = ascii_uppercase[[seat.kind for seat in table.saved.seats].count("normal")]
                table.fill_seat(Seat("normal", f"Normal bot {letter}", table.player))
                self.advance()
        elif self.company.covered:
            # A held key must neither show one person's cards to the last, nor then play them.
            if self._guard.lets_through():
                self.company.at_the_keyboard = table.turn
                self._guard.put_up(time.monotonic())
                self.advance()
        else:
            self._hurry.set()

    def footer_keys(self) -> list[FooterKey]:
        table = self.table
        if self.board.scene.live:
            return self.board.footer_keys()
        if self._stalled:
            label = "Try again"
        elif table.saved.waiting:
            label = "Seat a bot" * bool(table.people)
        elif self.company.covered:
            label = "Show my cards"
        else:
            label = "Result" if table.saved.finished else "Skip the wait" * bool(table.bot_to_move)
        return [("select", label)] * bool(label) + self.board.footer_keys()
