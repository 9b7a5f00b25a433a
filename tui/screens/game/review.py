"""Why a game went as it did."""

from collections.abc import Iterable

from textual.widget import Widget

from ....core.bots.review import Review, review
from ....core.wording import count
from ....saves.solutions import prepare
from ....styles.inks import BOLD, CURSOR, DIM, GOOD, Ink, seat_colour
from ...keys.bindings import FooterKey, bindings
from ...table.table import Table
from ...widgets.canvas import Line
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs, progress_bar
from ...widgets.plot import Plot, Series
from ..base import BaseScreen
from .replay import ReplayScreen

MOST_MISTAKES = 10


class ReviewScreen(BaseScreen):
    BINDINGS = bindings("next")

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self._seat = table.first_seat
        self._plot = Plot(classes="box")
        self._summary = Paragraphs(classes="padded")
        self._mistakes = Choices(classes="box padded")
        self._mistakes.label_width = 5
        self._done = False

    def body(self) -> Iterable[Widget]:
        self._plot.set_title(
            "Outlook: expected final score, turn by turn",
            "lower is better" * self.table.game.about.lowest_wins,
        )
        return self._plot, self._summary, self._mistakes

    def on_mount(self) -> None:
        self.run_worker(self._review, exclusive=True)

    def footer_keys(self) -> list[FooterKey]:
        others = [("next", "Next player")] * (len(self.table.saved.seats) > 1)
        return [("up down", "Choose"), ("select", "Show on the board"), *others]

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("back", "Back" if self._done else "Cancel")]

    async def _review(self) -> None:
        table, saved = self.table, self.table.saved
        self.title_bar.model = (
            f"Review: {table.game.about.title}",
            [(saved.names[self._seat], Ink(seat_colour(self._seat)))],
        )
        self._mistakes.model, self._done = (), False
        self.show_keys()

        def report(done: float | Review, label: str = "Reviewing") -> None:
            if isinstance(done, float):
                # Coarse steps keep a slow link free.
                self._summary.model = [[], progress_bar(label, round(done * 20) / 20)]

        await self.think(
            prepare(table.box, saved.variant, self.session.cache), lambda done: report(done, "Solving")
        )
        found = await self.think(review(table.timeline, saved.seed, self._seat, len(saved.seats)), report)
        assert isinstance(found, Review)
        self._done = True
        self._plot.model = [
            Series(saved.names[seat], str(seat + 1), seat_colour(seat), outlook)
            for seat, outlook in enumerate(found.outlooks)
        ]
        self._summary.model = self._summed_up(found)
        self._mistakes.set_title("Costliest decisions", "exact" if found.ledger else "estimates")
        self._mistakes.model = [
            Choice(
                mistake,
                f"{-mistake.cost:.1f}",
                [mistake.played],
                more=[("    ★ ", CURSOR), (mistake.better, GOOD)],
            )
            for mistake in found.mistakes[:MOST_MISTAKES]
        ]
        self.show_keys()

    def _summed_up(self, found: Review) -> list[Line]:
        decisions = count(found.decisions, "decision")
        verdict = (
            f"{len(found.mistakes)} of {decisions} cost points"
            if found.mistakes
            else f"No errors in {decisions}"
        )
        lines: list[Line] = [[(f"{verdict}.", BOLD), (" Each is judged on what could be seen then.", DIM)]]
        if ledger := found.ledger:
            luck = f" {'+' if ledger.luck >= 0 else '−'} luck {abs(ledger.luck):.1f}"
            lines.append(
                [
                    f"Expected {ledger.expected:.1f}",
                    (luck, GOOD if ledger.luck >= 0 else Ink("bad")),
                    (f" − errors {ledger.errors:.1f}", Ink("warn")),
                    (f" = {self.table.saved.seats[self._seat].score}", BOLD),
                ]
            )
        return lines

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self.shell.push_screen(ReplayScreen(self.table, self._seat, event.key))

    def action_next(self) -> None:
        self._seat = (self._seat + 1) % len(self.table.saved.seats)
        self.on_mount()
