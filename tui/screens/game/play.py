"""The page where a game is played, with the help that a player may ask for: undo, hints, resigning."""

from collections.abc import Callable

from msgspec.structs import replace

from ....core.bots.hints import Hint, hints
from ....core.game import IllegalMove
from ....styles.inks import CURSOR, DIM, PLAIN
from ...keys.bindings import FooterKey, bindings
from ...table.table import Table
from ...widgets.canvas import Line
from ..dialogs import Confirm
from .turns import TurnsScreen


class PlayScreen(TurnsScreen):
    BINDINGS = bindings("undo redo hint resign")

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._hints: list[Hint] = []
        self._hint_shown = 0

    def footer_keys(self) -> list[FooterKey]:
        table = self.table
        playing = bool(table.people) and not table.saved.finished
        aids = [
            (("undo", "Undo"), playing and not table.saved.waiting),
            (("hint", "Hint"), self.board.scene.live and not table.saved.has_other_players),
            (("redo", "Redo"), playing and table.timeline.cursor < len(table.timeline.steps) - 1),
        ]
        offers = [*super().footer_keys(), *(offer for offer, works in aids if works)]
        return [
            *offers,
            *super(TurnsScreen, self).footer_keys(),
            *[("resign", "Give up seat" if table.saved.waiting else "Resign")] * playing,
        ]

    def show(self) -> None:
        if self._hints:
            self._hints = []
            self.board.hide_note()
        super().show()

    def action_back(self) -> None:
        """Put away a hint, or else take back a step of this turn that revealed nothing."""
        if self._hints:
            self.show()
            return
        table = self.table
        earlier = table.timeline.undone(table.people) if self.company.my_turn else None
        same_turn = (
            earlier and table.game.view(earlier.state, None).turns_played == table.view(None).turns_played
        )
        if earlier and same_turn and table.timeline.is_free_to_undo(earlier):
            self._go(table.undo)
        else:
            self.board.refuse(f"There is nothing to back out of. {self.key_for('leave')} leaves the game.")

    def action_undo(self) -> None:
        with self.explaining():
            if self.table.undo_would_assist():
                self._once_assisted(
                    "Undoing past a roll, a draw or another player's move", "Undo", self._undo
                )
            else:
                self._undo()

    def _undo(self) -> None:
        self._go(self.table.undo)

    def action_redo(self) -> None:
        self._go(self.table.redo)

    def _go(self, change: Callable[[], object]) -> None:
        with self.explaining():
            change()
            self.advance()

    def action_hint(self) -> None:
        with self.explaining():
            if self.table.saved.has_other_players:
                raise IllegalMove("There are no hints with other people at the table.")
            if not self.board.scene.live:
                raise IllegalMove("Hints are for your own turn.")
            if self._hints:
                self._show_hint((self._hint_shown + 1) % len(self._hints))
            else:
                self._once_assisted("A hint", "Show hints", self._ask_for_hints)

    def _ask_for_hints(self) -> None:
        with self.explaining():
            if self.table.assist():
                self.show()
                self.run_worker(self._think_of_hints, exclusive=True)
            else:
                self.advance()

    async def _think_of_hints(self) -> None:
        game, view, chance = self.table.game, self.board.view, self.table.chance()
        await self.get_ready()
        self.board.show_note("Hints", [[("Thinking…", DIM)]])
        self._hints = await self.think(hints(game, view, chance)) or []
        self._show_hint(0)

    def _show_hint(self, shown: int) -> None:
        self._hint_shown = shown
        lines: list[Line] = [
            [
                (f"{'★' if n == shown else '·'} {hint.reason}.", CURSOR if n == shown else PLAIN),
                (f" {hint.value}.", DIM),
            ]
            for n, hint in enumerate(self._hints)
        ]
        self.board.show_note(
            "Hints, best first", lines, f"{self.key_for('hint')} next · {self.key_for('back')} close"
        )
        self.board.scene = replace(self.board.scene, marked=self._hints[shown].move, latest=())

    def _once_assisted(self, cause: str, yes: str, then: Callable[[], object]) -> None:
        """Ask first, unless the game is marked already, or is a lesson."""
        if self.table.saved.assisted or self.table.saved.origin == "tutorial":
            then()
            return
        self.stop_thinking()
        text = f"{cause} marks this game assisted for good, so it will not count in your records."
        self.ask(Confirm("Mark this game assisted?", text, yes, "Play on unaided"), lambda _: then())

    def action_resign(self) -> None:
        table = self.table
        if not table.people or table.saved.finished:
            self.board.refuse("You have no seat to resign from.")
            return
        seat = table.turn if table.turn is not None and table.turn in table.people else table.people[0]
        if table.saved.waiting:
            question = Confirm(
                "Give up your seat?", "The game has not begun, so this is no loss.", "Give it up", "Stay"
            )
            self.ask(question, lambda _: self._stand_up(seat))
            return
        company = sum(each.is_person and not each.resigned for each in table.saved.seats) > 1
        who = f"{table.saved.names[seat]} loses" if len(table.people) > 1 else "You lose"
        text = f"{who} the game, and {'a bot finishes the seat' if company else 'it ends now'}."
        self.stop_thinking()
        question = Confirm("Resign?", text, "Resign", "Play on", risky=True)
        self.ask(question, lambda _: self._go(lambda: table.resign(seat)))

    def _stand_up(self, seat: int) -> None:
        with self.explaining():
            # If the last seat was taken meanwhile, leaving now would be a loss.
            self.table.catch_up()
            if self.table.saved.waiting:
                self.table.resign(seat)
                self.action_leave()
            else:
                self.advance()
