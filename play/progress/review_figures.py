"""A review's figures as they are shown. They are rounded here alone, so they add up, on every face alike."""

from dataclasses import dataclass
from typing import NamedTuple

from ...core.analysis.decisions import Gain
from ...core.analysis.review import GameReview, given_up
from ...core.timeline import Timeline

# A smaller gain in points is not worth a word.
FEW_POINTS = 0.05


@dataclass(frozen=True)
class Figure:
    units: int  # whole per cents, or in a solo game tenths of a point
    in_points: bool

    def __str__(self) -> str:
        return f"{self.units / 10:.1f}" if self.in_points else f"{self.units}%"

    @property
    def in_words(self) -> str:
        return f"{self} points" if self.in_points else str(self)

    def __neg__(self) -> "Figure":
        return Figure(-self.units, self.in_points)

    def __abs__(self) -> "Figure":
        return Figure(abs(self.units), self.in_points)


class Balance(NamedTuple):
    """A seat's game as a sum: start + luck − errors + gifts is the end, exactly."""

    start: Figure
    luck: Figure
    errors: Figure
    gifts: Figure | None  # a solo game has none
    end: Figure


class Errors(NamedTuple):
    """The parts of a balance's errors, which add up to them exactly."""

    mistakes: Figure  # that are listed
    slips: Figure
    resigning: Figure


def errors_of(timeline: Timeline, review: GameReview, seat: int) -> Errors:
    solo, listed = review.in_points, _listed(review, seat)
    rest = _errors(review, seat) - listed
    resigning = min(rest, _units(given_up(timeline, review, seat), solo))
    return Errors(Figure(listed, solo), Figure(rest - resigning, solo), Figure(resigning, solo))


def balance_of(review: GameReview, seat: int) -> Balance:
    own, solo = review.seats[seat], review.in_points
    start, end = _units(own.win_chances[0], solo), _units(own.win_chances[-1], solo)
    errors = _errors(review, seat)
    # Between two players, what one throws away is just what the other is given.
    gifts = _errors(review, 1 - seat) if len(review.seats) == 2 else _units(own.gifts, solo)
    luck = end - start + errors - gifts  # it is whatever is left, so it takes up the rounding
    return Balance(
        start=Figure(start, solo),
        luck=Figure(luck, solo),
        errors=Figure(errors, solo),
        gifts=None if solo else Figure(gifts, solo),
        end=Figure(end, solo),
    )


def cost_of(gain: Gain) -> Figure:
    """What it costs to pass up this gain."""
    solo = gain.chance is None
    return Figure(_units(gain.worth, solo), solo)


def gain_in_words(gain: Gain) -> str:
    """Words to follow "that was worth". The two chances differ by just what `cost_of` shows."""
    cost = cost_of(gain)
    if gain.chance is None:
        return f"{cost} points more"
    best = max(cost.units, _units(gain.chance, solo=False))
    better, played = _chance(best, gain.chance), _chance(best - cost.units, gain.chance - gain.worth)
    chances = f"a chance to win of {better} in place of {played}"
    return f"{gain.points:.1f} points, and {chances}" if gain.points >= FEW_POINTS else chances


def _units(value: float, solo: bool) -> int:
    return round(value * (10 if solo else 100))


def _errors(review: GameReview, seat: int) -> int:
    """A seat's errors, rounded to no less than the mistakes that are listed beside them."""
    return max(_listed(review, seat), _units(review.seats[seat].errors, review.in_points))


def _listed(review: GameReview, seat: int) -> int:
    return sum(cost_of(mistake.gain).units for mistake in review.seats[seat].mistakes)


def _chance(shown: int, exact: float) -> str:
    """A rounded chance in words, which is 0% or 100% only if it really is."""
    if shown == 0 and exact > 1e-6:
        return "under 1%"
    if shown == 100 and exact < 1 - 1e-6:
        return "over 99%"
    return f"{shown}%"
