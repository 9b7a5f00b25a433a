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

from ...core.events import Events
from ...core.game import BadInput, Move
from ...core.wording import listed
from ...saves.database import StoreError
from ...saves.saved_game import SavedGame
from ...saves.seats import Seat
from ...saves.solutions import prepare
from ...saves.store import NoSuchGame
from ..keys import Offer, bindings
from ..scene import Scene, scene_of
from ..table import Table
from ..widgets.board import name_tag
from ..widgets.canvas import Line
from ..widgets.words import progress_bar
from .board_page import BoardPage

LOOK_FOR_NEWS_EVERY = 1.0  # seconds; a server says at once, but a second terminal cannot
# With no pause between a bot's steps, drawing each would only flood a slow link.
HURRIED_FRAME = 0.5


class TurnsPage(BoardPage):
    BINDINGS = bindings("select")

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._uncovered: int | None = None  # who has said that they are the one at the keyboard
        self._shown: SavedGame = table.saved
        self._shown_at = self._last_try = 0.0
        self._turn: object = None
        self._settling = self._stalled = False
        self._hurry = asyncio.Event()

    @property
    def viewer(self) -> int | None:
        """Whose secrets may be on the screen."""
        people, turn = self.table.people, self.table.turn
        if len(people) <= 1:
            return people[0] if people else None
        uncovered = turn == self._uncovered or not self.table.game.about.has_secrets
        return turn if turn in people and uncovered else None

    @property
    def my_turn(self) -> bool:
        return self.viewer is not None and self.viewer == self.table.turn

    def scene(self) -> Scene[Any]:
        table, session = self.table, self.session
        scene = scene_of(table.timeline, self.viewer, table.saved.names)
        live = self.my_turn and table.timeline.forced_move() is None
        return replace(
            scene,
            moves=table.game.moves(scene.view) if live else (),
            live=live,
            status=() if live else self._status(),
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
            # Whoever has just opened the page has looked, unless their key is still down.
            self._settling, self._last_try = True, time.monotonic() if self._turn else self.shell.last_key_at
            if self._turn is not None and table.turn != self._uncovered:
                self._uncovered = None
            if self._turn is not None and table.turn in table.people:
                self._ring()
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

    def show(self) -> None:
        table, saved = self.table, self.table.saved
        stepped = saved.cursor == self._shown.cursor + 1 and not self._hurry.is_set()
        latest: Events = (
            tuple(e.seen_by(self.viewer) for e in table.timeline.played[-1].events) if stepped else ()
        )
        self._shown, self._shown_at = saved, time.monotonic()
        self.board.scene = replace(self.scene(), latest=latest)
        safe = ("Saved", "dim") if table.store.database.path else ("Not saved", "bold warn")
        marks = [
            (f"{mark} · ", "dim")
            for mark, on in (("Assisted", saved.assisted), ("Watching", not table.people))
            if on
        ]
        self.title_bar.model = table.game.about.title, [saved.progress, (" · ", "dim"), *marks, safe]
        self.show_keys()

    def carry_on(self) -> None:
        table = self.table
        self.stop_thinking()
        if self._stalled:
            return
        if table.saved.finished:
            self.run_worker(self._finish)
        elif table.bot_to_move and self._runs_the_bots():
            self.run_worker(self._bot_step)
        elif self.my_turn and table.timeline.forced_move():
            self.run_worker(self._forced_step)

    def stop_thinking(self) -> None:
        for worker in self._my_workers():
            worker.cancel()

    def _my_workers(self) -> list[Worker[object]]:
        return [worker for worker in self.workers if worker.node is self and not worker.is_finished]

    def try_move(self, move: Move) -> None:
        """Make a person's move, unless it comes from a key held or typed before this turn was shown."""
        now = time.monotonic()
        self._settling = self._settling and now - self._last_try < self.session.terminal.settle
        self._last_try = now
        if not self._settling and not self.has_class("-cramped"):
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
        self.board.show_note(
            "The move was not made", [[(line, "bold warn")] for line in str(error).split("\n")]
        )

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
        await self._pause(self.session.pace if self._settling else 0)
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
        elif table.turn in table.people and not self.my_turn:
            # A held key must not show one person's cards to the last.
            now = time.monotonic()
            if now - self._last_try >= self.session.terminal.settle:
                self._uncovered = table.turn
                self.advance()
            self._last_try = now
        else:
            self._hurry.set()

    def offers(self) -> list[Offer]:
        table = self.table
        if self.board.scene.live:
            return self.board.offers()
        if self._stalled:
            label = "Try again"
        elif table.saved.waiting:
            label = "Seat a bot" * bool(table.people)
        elif table.turn in table.people and not self.my_turn:
            label = "Show my cards"
        else:
            label = "Result" if table.saved.finished else "Skip the wait" * bool(table.bot_to_move)
        return [("select", label)] * bool(label) + self.board.offers()

    def _status(self) -> Line:
        saved, turn = self.table.saved, self.table.turn
        if saved.waiting:
            return [("Waiting for players.", "cursor"), " Friends can join this table from the lobby."]
        if turn is None:
            winners = [seat.name for seat in saved.seats if seat.won]
            return [
                ("Game over.", "cursor"),
                f" {listed(winners)} won." * (len(saved.seats) > 1 and bool(winners)),
            ]
        if turn in self.table.people:
            words = (
                "has only one move."
                if self.my_turn
                else "is next. Pass the keyboard: cards are hidden till then."
            )
        elif self.table.bot_to_move:
            words = "is playing…"
        else:
            words = "is away. The game will wait." if turn in self._away() else "is choosing…"
        others = [saved.names[seat] for seat in self._away() if seat != turn]
        return [name_tag(saved.names, turn), f" {words}", (f" Away: {listed(others)}." * bool(others), "dim")]

    def _away(self) -> list[int]:
        link, saved = self.session.link, self.table.saved
        present = {self.table.player, *(link.players_at(saved.id) if link else ())}
        return [
            n
            for n, seat in enumerate(saved.seats)
            if seat.is_person and not seat.resigned and seat.player not in present
        ]

    def _runs_the_bots(self) -> bool:
        """The lowest seat that is here runs them. An overlap does no harm, since stale moves are dropped."""
        table = self.table
        here = [n for n, seat in enumerate(table.saved.seats) if seat.is_person and not seat.resigned]
        if not here:
            return any(seat.player == table.player for seat in table.saved.seats)
        return next((seat for seat in here if seat not in self._away()), None) in table.people

    def _ring(self) -> None:
        bell = self.session.settings.values.bell
        if bell == "on" or (bell == "auto" and self.table.saved.has_other_players):
            self.shell.bell()
