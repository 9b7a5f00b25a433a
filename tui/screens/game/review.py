"""Why a game went as it did."""

from collections.abc import Iterable

from textual.widget import Widget

from ....core.bots.review import Review, review
from ....core.wording import count
from ....saves.solutions import prepare
from ....styles.inks import BOLD, CURSOR, DIM, GOOD, Ink, seat_colour
from ...keys.bindings import FooterKey, bindings
from ...keys.input_queue import ANSWERING
from ...session import Session
from ...table.table import Table
from ...table.thinking import think
from ...widgets.canvas import Line
from ...widgets.choices import Choice, Choices
from ...widgets.paragraphs import Paragraphs, progress_bar
from ...widgets.plot import Chart, Plot, Series
from ..base import BaseScreen
from ..messages import OpenReplay

MOST_MISTAKES = 10


class ReviewScreen(BaseScreen):
    BINDINGS = bindings("next")

    def __init__(self, session: Session, table: Table) -> None:
        super().__init__()
        self.session, self.table = session, table
        self._seat = table.first_seat
        self._plot = Plot(classes="padded")
        self._summary = Paragraphs(classes="padded")
        self._mistakes = Choices(classes="padded")
        self._mistakes.label_width = 5
        self._done = False

    def body(self) -> Iterable[Widget]:
        return self._plot, self._summary, self._mistakes

    def on_mount(self) -> None:
        self.run_worker(self._review, group=ANSWERING, exclusive=True)

    def footer_keys(self) -> list[FooterKey]:
        keys = [("up down", "Choose"), ("select", "Show on the board")]
        return [*keys, ("next", "Next player")] if len(self.table.saved.seats) > 1 else keys

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("back", "Back" if self._done else "Cancel")]

    async def _review(self) -> None:
        table, saved = self.table, self.table.saved
        player = saved.names[self._seat], Ink(seat_colour(self._seat))
        self.title_bar.model = f"Review: {table.game.about.title}", [player]
        self._mistakes.model, self._done = (), False
        self._mistakes.remove_class("box")
        self.update_footer()

        def report(done: float | Review, label: str = "Reviewing") -> None:
            if isinstance(done, float):
                # Coarse steps keep a slow link free.
                self._summary.model = [[], progress_bar(label, round(done * 20) / 20)]

        keys, solving = self.session.key_times, prepare(table.box, saved.variant, self.session.cache)
        await think(solving, keys, lambda done: report(done, "Solving"))
        found = await think(review(table.timeline, saved.seed, self._seat, len(saved.seats)), keys, report)
        assert isinstance(found, Review)
        self._done = True
        series = [
            Series(saved.names[seat], seat_colour(seat), outlook, heavy=seat == self._seat)
            for seat, outlook in enumerate(found.outlooks)
        ]
        remark = " (lower is better)" if table.game.about.lowest_wins else ""
        self._plot.model = Chart(f"Expected final score, turn by turn{remark}", series, "turn")
        self._mistakes.set_class(bool(found.mistakes), "box")
        self._summary.model = self._summed_up(found)
        self._mistakes.set_title("Costliest decisions", "exact" if found.ledger else "estimates")
        self._mistakes.model = [
            Choice(each, f"{-each.cost:.1f}", [each.played], more=[("    ★ ", CURSOR), (each.better, GOOD)])
            for each in found.mistakes[:MOST_MISTAKES]
        ]
        self.update_footer()

    def _summed_up(self, found: Review) -> list[Line]:
        decisions = count(found.decisions, "decision")
        if found.mistakes:
            verdict = f"{len(found.mistakes)} of {decisions} cost points."
        else:
            verdict = f"No errors in {decisions}."
        lines: list[Line] = [[(verdict, BOLD), (" Each is judged on what could be seen then.", DIM)]]
        if ledger := found.ledger:
            sign, ink = ("+", GOOD) if ledger.luck >= 0 else ("−", Ink("bad"))
            luck = f" {sign} luck {abs(ledger.luck):.1f}", ink
            errors = f" − errors {ledger.errors:.1f}", Ink("warn")
            score = f" = {self.table.saved.seats[self._seat].score}", BOLD
            lines.append([f"Expected {ledger.expected:.1f}", luck, errors, score])
        return lines

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self.post_message(OpenReplay(self.table, self._seat, event.key))

    def action_next(self) -> None:
        self._seat = (self._seat + 1) % len(self.table.saved.seats)
        self.on_mount()
