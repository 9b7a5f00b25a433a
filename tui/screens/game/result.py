"""Who won, and why."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ....core.wording import count, listed
from ....saves.seats import OPEN, YOU, Seat
from ....styles.inks import DIM
from ...keys.bindings import FooterKey, bindings
from ...session import Session
from ...table.table import NewGame, Table
from ...widgets.bars import Prompt
from ...widgets.scoreboard import Banner, DiceTally, Headline, Scoreboard
from ..base import BaseScreen
from ..messages import OpenGame, OpenReplay, OpenReview, OpenScreen, reporting_errors

# Long enough that a key meant for the game does not start another.
SETTLES = 3


class ResultScreen(BaseScreen):
    BINDINGS = bindings("select review replay menu")
    WAY_OUT = "leave", "Leave"

    def __init__(self, session: Session, table: Table) -> None:
        super().__init__()
        self.session, self.table = session, table

    def body(self) -> Iterable[Widget]:
        table, saved = self.table, self.table.saved
        standing = table.game.standing(table.view(None))
        if saved.assisted or saved.origin != "fair":
            status = f"{'Assisted' if saved.assisted else saved.origin.capitalize()}: not in records"
        else:
            status = "Finished: counts in records"
        self.title_bar.model = table.game.about.title, [(status, DIM)]
        scores = Scoreboard((saved.seats, standing.scores), classes="box padded")
        scores.set_title("Scores", "lowest wins" if table.game.about.lowest_wins else "")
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
        elif len(winners) > 1:
            detail = "A shared win."
        else:
            gap = min([abs(seat.score - winners[0].score) for seat in saved.seats if not seat.won], default=0)
            detail = f"By {count(gap, 'point')}." if gap else "On the tie-break."
        title = f"{listed(seat.name for seat in winners)} won!" if winners else "Game over"
        return Headline(title, detail, mine)

    def footer_keys(self) -> list[FooterKey]:
        keys = [("review", "Review"), ("replay", "Replay"), ("menu", "Menu")]
        return [("select", "Rematch"), *keys] if self.table.is_member else keys

    def action_select(self) -> None:
        keys, saved = self.session.key_times, self.table.saved
        if self.table.is_member and keys.latest - keys.previous >= SETTLES * self.session.terminal.settle:
            new = NewGame(
                self.table.box, tuple(map(self._again, saved.seats)), saved.variant, shared=saved.shared
            )
            with reporting_errors(self):
                self.post_message(OpenGame(self._rematch_on_offer() or new, instead=True))

    def _again(self, seat: Seat) -> Seat:
        if seat.kind == YOU and seat.player != self.table.player:
            return Seat(OPEN)
        return Seat(seat.kind, seat.name if seat.is_person else "")

    def _rematch_on_offer(self) -> Table | None:
        """Join the table at which somebody from this game is waiting already, if there is one."""
        saved, store, player = self.table.saved, self.table.store, self.table.player
        rivals = {seat.player for seat in saved.seats} - {player}
        for offer in store.shared_tables() if saved.shared else ():
            if offer.id > saved.id and offer.game == saved.game and rivals & {s.player for s in offer.seats}:
                table = Table.open(store, player, offer.id)
                if table.join(self.session.name):
                    return table
        return None

    def action_review(self) -> None:
        self.post_message(OpenReview(self.table))

    def action_replay(self) -> None:
        self.post_message(OpenReplay(self.table, self.table.first_seat))

    def action_menu(self) -> None:
        self.post_message(OpenScreen("menu"))
