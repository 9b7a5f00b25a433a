"""Why a finished game went as it did, for every seat: its chances, its luck, and its errors.

Every figure is a chance to win, from 0 to 1. In a solo game it is points, and more is better.
"""

from bisect import bisect_right
from collections.abc import Collection, Generator, Iterator, Sequence
from itertools import islice, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ..game import BadInput
from ..timeline import Timeline
from .chances_by_turn import chances_at, chances_by_turn, in_points, turn_starts, turning_turn
from .decisions import Decision, Gain, choices_made, weighed
from .win_chance import win_judge

# In a solo game, a loss of fewer points is too small to learn from.
WORTH_A_MENTION = 0.25
# Roughly the share of the work that is done before the second looks.
FIRST_LOOKS = 0.5


class Mistake(Struct, frozen=True):
    """A choice whose cost stood above the judge's noise in two looks. Its words are made when it is read."""

    step: int  # the number of its first move. Step 0 is the setup
    turn: int  # from 1, counting every seat's turns
    played: str  # that move as an export spells it, and so is `better`
    better: str
    gain: Gain  # of the better choice
    kind: str
    margin: float  # how far the better choice is above all others
    played_then: tuple[str, ...] = ()  # the rest of each choice
    better_then: tuple[str, ...] = ()

    @property
    def cost(self) -> float:
        return self.gain.worth

    @property
    def cursor(self) -> int:
        """The position in which the decision was made."""
        return self.step - 1


class SeatReview(Struct, frozen=True):
    """One seat's game. Its first chance + luck − errors + gifts is its last chance."""

    accuracy: float  # 100 gives nothing away, and 0 gives away as much as moves at random would
    luck: float
    errors: float
    gifts: float  # what rivals' errors gave
    win_chances: tuple[float, ...]  # before each turn, and then the result
    mistakes: tuple[Mistake, ...]  # costliest first
    decisions: int  # whole choices


class TurningPoint(Struct, frozen=True):
    """The turn that did most for the winner, or in a solo game that moved the score most."""

    turn: int  # it took `win_chances[turn - 1]` to `win_chances[turn]`
    cursor: int  # the position at its start
    mover: int
    favoured: int
    swing: float
    by_error: bool  # otherwise it was mostly luck


class GameReview(Struct, frozen=True):
    seats: tuple[SeatReview, ...]
    turning_point: TurningPoint | None  # none if the game was given up in its first turn
    turn_starts: tuple[int, ...]  # the position that each of the `win_chances` belongs to
    noise: float  # smaller losses count as errors, but are not listed
    estimate: bool  # the judge was not fitted to these components
    has_luck: bool = True  # without any, "luck" is only what the judge failed to foresee

    @property
    def in_points(self) -> bool:
        return len(self.seats) == 1

    @property
    def luck(self) -> str:
        """What to call the part of a result that no choice accounts for."""
        return "luck" if self.has_luck else "surprises"


class _Choice(Struct, frozen=True):
    cursor: int
    turn: int
    seat: int
    decision: Decision
    mistake: Mistake | None = None

    @property
    def cost(self) -> float:
        return self.decision.cost


class Reviewer:
    """It judges each choice from its maker's view, and then looks again at those that seem to be mistakes.

    Give the `winners` if somebody may have resigned. The chance that they gave up counts as an error.
    """

    def __init__(
        self, timeline: Timeline, seed: str, fingerprint: str, winners: Collection[int] | None = None
    ) -> None:
        if timeline.turn is not None and winners is None:
            raise BadInput("only a finished game can be reviewed")
        self._timeline, self._seed, self._winners = timeline, seed, winners
        game, self._judge = timeline.game, win_judge(timeline.game)
        self._players = len(game.standing(game.view(timeline.state, None)).scores)
        self._noise = WORTH_A_MENTION if self._players == 1 else self._judge.fit.noise
        self._estimate = not self._judge.is_fitted_to(fingerprint, self._players)
        self._starts = turn_starts(timeline)
        self._chances: Sequence[Sequence[float]] = []
        self._choices: list[_Choice] = []
        # The review with the mistakes confirmed so far, once every choice has had a first look.
        self.so_far: GameReview | None = None

    def work(self) -> Generator[float | GameReview, None, None]:
        """Yield progress from 0 to 1, then the review."""
        timeline = self._timeline
        for chances in chances_by_turn(timeline, self._seed):
            self._chances = chances
            yield 0.0
        for cursor, view, line in choices_made(timeline):
            decision = yield from weighed(timeline.game, view, line, FIRST_LOOKS * cursor / timeline.cursor)
            self._choices.append(_Choice(cursor, bisect_right(self._starts, cursor), view.seat, decision))
        self.so_far = self._review()
        suspects = list(islice(self._suspects(), self._judge.master.most_second_looks))
        for number, index in enumerate(suspects):
            choice = self._choices[index]
            yield from choice.decision.look_again(FIRST_LOOKS + (1 - FIRST_LOOKS) * number / len(suspects))
            if self._is_a_mistake(choice):
                self._choices[index] = replace(choice, mistake=_mistake(choice))
                self.so_far = self._review()
        self.so_far = self._review()
        yield self.so_far

    def _is_a_mistake(self, choice: _Choice) -> bool:
        return choice.cost > self._noise and choice.decision.gain.points >= self._judge.master.least_mistake

    def _suspects(self) -> Iterator[int]:
        """The places of the choices that seem to be mistakes: each seat's costliest, then each one's next."""
        order = sorted(enumerate(self._choices), key=lambda each: -each[1].cost)
        by_seat = [
            [index for index, choice in order if choice.seat == seat and self._is_a_mistake(choice)]
            for seat in range(self._players)
        ]
        return (index for rank in zip_longest(*by_seat) for index in rank if index is not None)

    def _review(self) -> GameReview:
        timeline, starts, chances = self._timeline, list(self._starts), list(self._chances)
        turning_point = _turning_point(timeline, starts, chances, self._choices)
        result = chances[-1] if self._winners is None else _result(timeline, self._winners)
        forfeits = [real - played for real, played in zip(result, chances[-1], strict=True)]
        if timeline.turn is None:
            chances[-1] = result
        else:
            starts.append(timeline.cursor)
            chances.append(result)
        seats = [_seat_review(seat, chances, self._choices, forfeits[seat]) for seat in range(self._players)]
        has_luck = timeline.game.has_luck
        return GameReview(tuple(seats), turning_point, tuple(starts), self._noise, self._estimate, has_luck)


def review_game(
    timeline: Timeline, seed: str, fingerprint: str, winners: Collection[int] | None = None
) -> Generator[float | GameReview, None, None]:
    """Yield progress from 0 to 1, then the review."""
    return Reviewer(timeline, seed, fingerprint, winners).work()


def given_up(timeline: Timeline, review: GameReview, seat: int) -> float:
    """The part of a seat's errors that came of resigning. A bot may have played their game out."""
    chances = review.seats[seat].win_chances
    played = chances[-2] if timeline.turn is not None else chances_at(timeline, "")[seat]
    return max(0.0, played - chances[-1])


def _result(timeline: Timeline, winners: Collection[int]) -> Sequence[float]:
    game = timeline.game
    scores = game.standing(game.view(timeline.state, None)).scores
    if len(scores) == 1:
        return [in_points(game, scores[0].total)]
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(len(scores))]


def _mistake(choice: _Choice) -> Mistake:
    decision = choice.decision
    (played, *played_then), (better, *better_then) = map(str, decision.played), map(str, decision.best)
    return Mistake(
        step=choice.cursor + 1,
        turn=choice.turn,
        played=played,
        better=better,
        gain=decision.gain,
        kind=decision.kind_of_mistake(),
        margin=decision.margin(),
        played_then=tuple(played_then),
        better_then=tuple(better_then),
    )


def _seat_review(
    seat: int, chances: list[Sequence[float]], choices: list[_Choice], forfeit: float
) -> SeatReview:
    """Sum up one seat. Whatever the players' choices do not account for is luck."""
    own = [choice for choice in choices if choice.seat == seat]
    errors, stakes = sum([choice.cost for choice in own], 0.0), sum(choice.decision.stake for choice in own)
    gifts = sum([_gift(choice, seat, chances) for choice in choices if choice.seat != seat], 0.0)
    mistakes = [choice.mistake for choice in own if choice.mistake]
    accuracy = 100 * max(0.0, 1 - errors / stakes) if stakes else 100.0
    errors, gifts = errors + max(0, -forfeit), gifts + max(0, forfeit)
    return SeatReview(
        accuracy=accuracy,
        luck=chances[-1][seat] - chances[0][seat] + errors - gifts,
        errors=errors,
        gifts=gifts,
        win_chances=tuple(each[seat] for each in chances),
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        decisions=len(own),
    )


def _gift(choice: _Choice, seat: int, chances: list[Sequence[float]]) -> float:
    """This seat's share of what a rival's choice threw away, in proportion to its chance to win."""
    before = chances[choice.turn - 1]
    rivals = [chance for other, chance in enumerate(before) if other != choice.seat]
    return choice.cost * (before[seat] / sum(rivals) if sum(rivals) else 1 / len(rivals))


def _turning_point(
    timeline: Timeline, starts: list[int], chances: list[Sequence[float]], choices: list[_Choice]
) -> TurningPoint | None:
    if not (found := turning_turn(chances)):
        return None
    turn, winner = found
    swing = chances[turn][winner] - chances[turn - 1][winner]
    made = [choice for choice in choices if choice.turn == turn]
    by_choice = sum(-each.cost if each.seat == winner else _gift(each, winner, chances) for each in made)
    by_error = abs(by_choice) > abs(swing - by_choice) and by_choice * swing > 0
    cursor = starts[turn - 1]
    return TurningPoint(turn, cursor, timeline.at(cursor).turn or 0, winner, swing, by_error)
