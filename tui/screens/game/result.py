"""Who won, and why."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ....core.wording import listed
from ....saves.seats import OPEN, YOU, Seat
from ....styles.inks import DIM
from ...keys.bindings import FooterKey, bindings
from ...table.table import NewGame, Table
from ...widgets.bars import Prompt
from ...widgets.scoreboard import Banner, DiceTally, Headline, Scoreboard
from ..base import BaseScreen

# Long enough that a key meant for the game does not start another.
SETTLES = 3


class ResultScreen(BaseScreen):
    BINDINGS = bindings("select review replay menu")

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table

    def body(self) -> Iterable[Widget]:
        table, saved = self.table, self.table.saved
        standing = table.game.standing(table.view(None))
        counts = "counts in records" if saved.origin == "fair" and not saved.assisted else "not in records"
        why = (
            "Assisted"
            if saved.assisted
            else "Finished"
            if saved.origin == "fair"
            else saved.origin.capitalize()
        )
        self.title_bar.model = table.game.about.title, [(f"{why}: {counts}", DIM)]
        scores = Scoreboard((saved.seats, standing.scores), classes="box padded")
        scores.set_title("Scores", "lowest wins" * table.game.about.lowest_wins)
        tally = table.game.tally(event for step in table.timeline.played for event in step.events)
        dice = [DiceTally(tally, classes="box padded")] if tally else []
        yield Container(Container(Banner(self._headline()), scores, classes="column"), *dice, classes="row")
        yield Prompt([(f"Game {saved.id} · seed {saved.seed}", DIM)])

    def _headline(self) -> Headline:
        saved, player = self.table.saved, self.table.player
        winners = [seat for seat in saved.seats if seat.won]
        mine = any(seat.is_person and seat.player == player for seat in winners)
        if quitters := [seat.name for seat in saved.seats if seat.resigned]:
            detail = f"{listed(quitters)} resigned."
        elif len(saved.seats) == 1:
            return Headline(f"{winners[0].name} scored {winners[0].score}", "Can you beat it?", True)
        else:
            gap = min([abs(seat.score - winners[0].score) for seat in saved.seats if not seat.won], default=0)
            detail = (
                "A shared win."
                if len(winners) > 1
                else f"By {gap} point{'s' * (gap > 1)}."
                if gap
                else "On the tie-break."
            )
        return Headline(
            f"{listed(seat.name for seat in winners)} won!" if winners else "Game over", detail, mine
        )

    def footer_keys(self) -> list[FooterKey]:
        rematch = [("select", "Rematch")] * self.table.is_member
        return [*rematch, ("review", "Review"), ("replay", "Replay"), ("menu", "Menu")]

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("leave", "Leave")]

    def action_select(self) -> None:
        if (
            not self.table.is_member
            or not self.is_active
            or self.shell.quiet_before_key < SETTLES * self.session.terminal.settle
        ):
            return
        saved, player = self.table.saved, self.table.player
        seats = tuple(
            Seat(OPEN)
            if seat.kind == YOU and seat.player != player
            else Seat(seat.kind, seat.name * seat.is_person)
            for seat in saved.seats
        )
        with self.explaining():
            if table := self._rematch_on_offer():
                self.shell.open_table(table, instead=True)
            else:
                self.shell.begin(
                    NewGame(self.table.box, seats, saved.variant, shared=saved.shared), instead=True
                )

    def _rematch_on_offer(self) -> Table | None:
        """Join the table at which somebody from this game is waiting already, if there is one."""
        saved, store, player = self.table.saved, self.table.store, self.table.player
        company = {seat.player for seat in saved.seats} - {player}
        for offer in store.shared_tables() if saved.shared else ():
            if (
                offer.id > saved.id
                and offer.game == saved.game
                and company & {seat.player for seat in offer.seats}
            ):
                table = Table.open(store, player, offer.id)
                if table.join(self.session.name):
                    return table
        return None

    def action_review(self) -> None:
        from .review import ReviewScreen

        self.shell.push_screen(ReviewScreen(self.table))

    def action_replay(self) -> None:
        from .replay import ReplayScreen

        self.shell.push_screen(ReplayScreen(self.table))

    def action_menu(self) -> None:
        self.shell.go_to_menu()
