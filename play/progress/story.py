"""A finished game in words."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ...core.analysis.chances_by_turn import Chances, round_of, turning_turn
from ...core.analysis.fairness import chance_of, verdict
from ...core.bots.levels import LEVELS
from ...core.wording import count, listed
from ...saves.progress.ratings import Rating, around, next_opponent
from ...saves.progress.records import best_before
from .. import summaries
from ..table.table import Table
from .review_text import turn_in_words
from .reviews import swing


class Headline(NamedTuple):
    title: str
    detail: str
    is_a_triumph: bool


class Passage(NamedTuple):
    heading: str
    text: str
    aside: str = ""


class Story:
    def __init__(self, table: Table) -> None:
        self._table, self._saved, self._about = table, table.saved, table.game.about
        self._events = tuple(event for step in table.timeline.played for event in step.events)
        self._winners = self._saved.winning_seats
        own = (seat for seat in self._saved.seats if seat.has_records and seat.player == table.player)
        self._own = next((seat for seat in own if not seat.resigned and not seat.settlement), None)
        self._best: int | None = None
        self.view: Any = table.view(None)
        self.tally = table.game.tally(self._events)
        self._ratings: tuple[Rating, Rating] | None = None
        self._swing = ""
        self.turning_point: int | None = None

    def look_up_records(self) -> None:
        """The best score before this game, and what it did to the rating."""
        store, player = self._table.store, self._table.player
        if self._own:
            self._best = best_before(store, player, self._saved, self._about)
        self._ratings = around(store, player, self._saved)

    def find_turning_point(self, chances: Chances) -> None:
        """Find the turn that did most for the winner. A game that was given up has none."""
        if self.view.turn is None and (found := turning_turn(chances)):
            self.turning_point, seat = found
            before, after = (each[seat] for each in chances[self.turning_point - 1 : self.turning_point + 1])
            self._swing = swing(self._saved.names[seat], before, after, in_points=self._solo)

    @property
    def _solo(self) -> bool:
        return len(self._saved.seats) == 1

    @property
    def _shares_a_keyboard(self) -> bool:
        return len(self._saved.seats_played_by(self._table.player)) > 1

    @property
    def _own_name(self) -> str:
        return self._saved.names[self._table.first_seat]

    @property
    def _is_a_best(self) -> bool:
        if self._own is None or self._best is None or not self._saved.counts_for(self._own):
            return False
        return self._own.score < self._best if self._about.lowest_wins else self._own.score > self._best

    @property
    def _was_settled(self) -> bool:
        settlement = self._saved.seats[self._table.first_seat].settlement
        return settlement is not None and settlement.why == "judged"

    @property
    def _won_here(self) -> bool:
        return not self._solo and not set(self._winners).isdisjoint(self._table.people)

    def headline(self) -> Headline:
        saved = self._saved
        if not self._winners:
            title = "Game over"
        elif self._solo:
            title = f"{saved.names[0]} scored {saved.seats[0].score}"
        else:
            title = f"{listed(saved.winners)} won!"
        detail = " ".join(filter(None, [self._margin(), self._against_best(), self._rating()]))
        return Headline(title, detail, self._won_here or self._is_a_best)

    def _margin(self) -> str:
        saved = self._saved
        if saved.closed:
            return "The host closed this table, so it has no review."
        if quitters := [
            saved.names[n] for n, seat in enumerate(saved.seats) if seat.resigned and not seat.won
        ]:
            return f"{listed(quitters)} resigned."
        if self._solo:
            return ""
        score = saved.seats[self._winners[0]].score
        if len(self._winners) > 1:
            return f"A shared win, on {score}."
        second = min(
            (seat.score for seat in saved.seats if not seat.won), key=lambda other: abs(other - score)
        )
        if second == score:
            return f"On the tie-break, at {score} each."
        return f"By {count(abs(second - score), 'point')}, {score} to {second}."

    def _against_best(self) -> str:
        if self._is_a_best:
            whose = f" for {self._own_name}" if self._shares_a_keyboard else ""
            return f"A personal best{whose}! It was {self._best}."
        if self._own is None or not self._solo:
            return ""
        if self._best is None:
            return "That is the score to beat." if self._saved.counts_for(self._own) else ""
        return "That equals your best." if self._own.score == self._best else f"Your best is {self._best}."

    def _rating(self) -> str:
        if self._ratings is None:
            return ""
        before, after = (rating.points for rating in self._ratings)
        whose = f"{self._own_name}'s rating" if self._shares_a_keyboard else "Rating"
        if self._was_settled:
            whose += ", as settled"
        return f"{whose}: {after} ({'+' if after >= before else '−'}{abs(after - before)})."

    def passages(self) -> Iterable[Passage]:
        if stand_ins := summaries.stand_ins(self._saved):
            yield Passage("", stand_ins)
        if turn := self.turning_point:
            heading = f"The turning point: round {round_of(turn, len(self._saved.seats))}"
            yield Passage(heading, turn_in_words(self._table, turn), f"That {self._swing}.")
        if self.tally:
            fairness = verdict(chance_of(self.tally, self._table.game.dice(self._events)))
            yield Passage("Were the dice fair?", fairness)

    def what_scored(self) -> list[tuple[int, str]]:
        """Each seat, best first, with words to follow its total on where that came from."""
        game = self._table.game
        scores = game.standing(self.view).scores
        order = sorted(range(len(scores)), key=lambda seat: scores[seat].rank, reverse=True)

        def how(seat: int) -> str:
            words = game.what_scored(self.view, seat)
            # A score's only part would say its total again.
            return f": {words}." if words and len(scores[seat].parts) > 1 else "."

        return [(seat, how(seat)) for seat in order]

    def origin(self) -> str:
        """The game's seed in words, unless it may be a daily game's, which would give that day away."""
        saved = self._saved
        if saved.daily:
            return f"This was the daily game of {saved.daily}."
        return "" if saved.assisted and saved.origin == "fair" else f"Played from seed {saved.seed}"

    def advice(self) -> tuple[Literal["replay", "review", "setup", "select"], str]:
        """What to do next, and words to follow its key."""
        levels = [LEVELS.index(seat.kind) for seat in self._saved.seats if seat.kind in LEVELS]
        if not self._table.people or self._saved.closed:
            return "replay", "replays the game, step by step."
        if self._saved.daily or self._shares_a_keyboard:
            return "review", "reviews the game, and shows what was luck and what was skill."
        if self._won_here and levels and self._ratings and not self._saved.shared:
            rival = next_opponent(self._saved.game, self._ratings[1])
            if LEVELS.index(rival) > max(levels):
                return "setup", f"changes the setup. Are you ready for the {rival} bot?"
        if self._won_here or self._is_a_best:
            return "select", "plays again. Can you do it twice?"
        return "review", "reviews the game, and shows where you could have done better."
