"""Why a game went as it did."""

from collections.abc import Iterable

from textual.widget import Widget

from ....core.analysis.chances_by_turn import round_of
from ....core.analysis.review import GameReview, Mistake, TurningPoint
from ....core.game import BadInput
from ....core.wording import count, sentence
from ....play.progress.attempt import Attempt
from ....play.progress.review_figures import Figure, cost_of, errors_of
from ....play.progress.review_text import (
    ESTIMATE,
    FAIRLY,
    SLIPS,
    cause_of,
    told_mistake,
    turn_in_words,
    turning_point_in_words,
)
from ....play.table.table import Table
from ....play.values import StoreError
from ....styles.inks import BOLD, CURSOR, DIM, GOOD, WARNING, Ink, seat_colour
from ...games.looks import cover_of
from ...keys.bindings import FooterKey, bindings
from ...keys.input_queue import ANSWERING
from ...session import Session
from ...widgets.canvas import Line
from ...widgets.choices import Choice, Choices
from ...widgets.container import Container
from ...widgets.figures.ledger import Account, Ledger
from ...widgets.figures.plot import Plot
from ...widgets.panel import Clicked
from ...widgets.paragraphs import Paragraphs, progress_bar
from ...widgets.pictures.poster import Poster
from ..base import STYLES, BaseScreen
from ..messages import Failed, OpenPuzzle, OpenReplay
from .moments import chart_of_chances

# The parts of the errors that are no one moment, with their explanations.
OTHER_ERRORS = {"Slips": SLIPS, "Resigning": "This is what was still to play for."}
TRY_AGAIN = "There was a better move. Can you find it?"


class ReviewScreen(BaseScreen):
    CSS_PATH = STYLES / "review.tcss"
    BINDINGS = bindings("next hint")

    def __init__(self, session: Session, table: Table) -> None:
        super().__init__()
        self.session, self.table = session, table
        self._seat = table.first_seat
        self._review: GameReview | None = None
        self._begun = self._looking = False
        self._retries: dict[Mistake, Attempt] = {}
        self._shows_answers = False
        self._poster, self._plot, self._ledger = Poster(), Plot(classes="padded"), Ledger(classes="padded")
        self._moments, self._detail = Choices(classes="box"), Paragraphs(classes="box padded")

    def body(self) -> Iterable[Widget]:
        self.title_bar.model = f"Review: {self.table.game.about.title}", ()
        self.set_class(len(self.table.saved.seats) > 4, "-crowded")
        yield self._poster
        yield Container(self._plot, self._ledger, classes="row")
        yield Container(self._moments, self._detail, id="moments", classes="row")

    def reload(self) -> None:
        if self._begun:
            self.on_choices_highlighted()  # a mistake may have been tried again
            return
        if review := self.session.client.reviews.kept(self.table):
            self._show(review)
        else:
            self._report("Reviewing", 0)
            self.run_worker(self._make_review, group=ANSWERING)
        self._begun = True

    async def _make_review(self) -> None:
        self._looking = True
        try:
            review = await self.session.client.reviews.make(self.table, self._report, self._show)
        except (BadInput, StoreError) as error:
            self.action_leave()
            self.post_message(Failed(error))
        else:
            self._looking = False
            self._show(review)

    def _report(self, label: str, done: float) -> None:
        if self._review:
            return
        cover = cover_of(self.table.saved.game, pictures=self.session.pictures)
        self._poster.model = cover, [progress_bar(label, done), [], [(FAIRLY, DIM)]]

    def _show(self, review: GameReview) -> None:
        self._review, own, names = review, review.seats[self._seat], self.table.saved.names
        player = names[self._seat], Ink(seat_colour(self._seat))
        caution = [("Only an estimate", WARNING), (" · ", DIM)] if review.estimate else []
        self.title_bar.model = f"Review: {self.table.game.about.title}", [*caution, player]
        self._ledger.model = Account(review, names, self._seat)
        rows = [
            Choice(each, self._round(each.turn), self._summary(cost_of(each.gain), each.kind))
            for each in own.mistakes
        ]
        if point := review.turning_point:
            rows.insert(0, Choice(point, self._round(point.turn), [("Turning point", GOOD)]))
        if not self._looking:  # until then, any of the rest may yet prove a mistake
            _, *rest = errors_of(self.table.timeline, review, self._seat)
            for name, cost in zip(OTHER_ERRORS, rest, strict=True):
                rows += [Choice(name, name, self._summary(cost, ""))] if cost.units else []
        mistakes = count(len(own.mistakes), "mistake") if own.mistakes else "No mistakes"
        self._moments.set_title("Costliest moments", "Still looking" if self._looking else mistakes)
        self._moments.refill(rows)
        self.add_class("-reviewed")
        self._moments.focus()
        self.on_choices_highlighted()

    def _round(self, turn: int) -> str:
        return f"Round {round_of(turn, len(self.table.saved.seats))}"

    def _summary(self, cost: Figure, kind: str) -> Line:
        return [(f"{f'−{cost}':>5} ", Ink("bad")), kind if self.has_class("-medium") else ""]

    def on_choices_highlighted(self) -> None:
        if (review := self._review) is None:
            return
        moment = self._moments.current.key if self._moments.current else None
        chances = list(zip(*(seat.win_chances for seat in review.seats), strict=True))
        turn = moment.turn if isinstance(moment, Mistake | TurningPoint) else None
        self._plot.model = chart_of_chances(self.table, chances, [self._seat], turn)
        if isinstance(moment, Mistake):
            told = told_mistake(self.table.timeline, moment, self.table.saved.names)
            title = told.heading
            words: list[Line] = [
                [("Played: ", DIM), f"{told.played}."],
                [(TRY_AGAIN, CURSOR)] if self._is_veiled(moment) else [("★ ", CURSOR), (told.advice, GOOD)],
            ]
        elif isinstance(moment, TurningPoint):
            title = f"The turning point: {self._round(moment.turn).lower()}"
            words = self._turning_point(review, moment)
        elif moment:
            title = moment
            words = [[OTHER_ERRORS[moment]]]
        else:
            title = "Nothing to review"
            words = [["The game ended in its first turn."]]
        self._detail.set_title(title, moment.kind if isinstance(moment, Mistake) else "")
        self._detail.model = [*words, [], [(ESTIMATE if review.estimate else FAIRLY, DIM)]]
        self.update_footer()

    def _is_veiled(self, moment: object, seat: int | None = None) -> bool:
        """Whether this is a mistake of the player's own, whose answer waits until they have tried again."""
        own = (self._seat if seat is None else seat) in self.table.saved.seats_played_by(self.table.player)
        if not isinstance(moment, Mistake) or not own or self._shows_answers:
            return False
        return moment not in self._retries or self._retries[moment].answer is None

    def _turning_point(self, review: GameReview, point: TurningPoint) -> list[Line]:
        effect = turning_point_in_words(review, point, self.table.saved.names)
        in_its_turn = (each for each in review.seats[point.mover].mistakes if each.turn == point.turn)
        if point.by_error and any(self._is_veiled(each, point.mover) for each in in_its_turn):
            cause = "It is among your mistakes."
        else:
            cause = cause_of(self.table, review, point)
        return [[(sentence(effect), BOLD), f" {cause}"], [(turn_in_words(self.table, point.turn), DIM)]]

    def footer_keys(self) -> list[FooterKey]:
        if self._review is None:
            return []
        if self._moments.current and self._is_veiled(self._moments.current.key):
            return [
                ("up down", "Choose"),
                ("select", "Try again"),
                ("hint", "Answers"),
                ("next", "Next player"),
            ]
        return [("up down", "Choose"), ("select", "Show on the board"), ("next", "Next player")]

    def last_footer_keys(self) -> list[FooterKey]:
        return [("help", "Help"), ("back", "Back" if self._review else "Cancel")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or len(self.table.saved.seats) > 1

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if isinstance(event.key, str):
            return
        mistake = event.key if isinstance(event.key, Mistake) else None
        if mistake and self._review and self._is_veiled(mistake):
            retry = self.session.client.puzzles.retry(self.table, self._review, self._seat, mistake)
            self._retries[mistake] = retry
            self.post_message(OpenPuzzle(retry))
        else:
            self.post_message(OpenReplay(self.table, self._seat, event.key.cursor, mistake))

    def action_hint(self) -> None:
        self._shows_answers = True
        self.on_choices_highlighted()

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.target, int):
            self._turn_to(event.target)

    def action_next(self) -> None:
        self._turn_to((self._seat + 1) % len(self.table.saved.seats))

    def _turn_to(self, seat: int) -> None:
        if self._review:
            self._seat, self._moments.cursor = seat, 0
            self._show(self._review)
