"""Shares and averages with their intervals, from running sums, so that memory stays flat.

What happens within one game is not independent: a game with many deliveries has many long ones.
So the game is the unit of every variance, by the delta method for a ratio of two sums.
A game that is repeated counts each time in a value, but makes that value no surer.
"""

from collections.abc import Sequence
from math import pi, sqrt
from statistics import NormalDist, fmean, median

from msgspec import Struct

from ..bots.match import wilson_interval

Reading = tuple[float, float]  # from one game: an amount, and out of how many

FALSE_ALARMS = 0.05
# The tests below lean on the normal curve, which says little of fewer games than this.
FEWEST_GAMES = 10


class Estimate(Struct, frozen=True):
    value: float
    interval: tuple[float, float]  # at 95%


class Products(Struct):
    """The sums from which the covariance of two ratios follows."""

    amounts: float = 0
    amount_by_base: float = 0
    base_by_amount: float = 0
    bases: float = 0

    def add(self, one: Reading, other: Reading) -> None:
        self.amounts += one[0] * other[0]
        self.amount_by_base += one[0] * other[1]
        self.base_by_amount += one[1] * other[0]
        self.bases += one[1] * other[1]

    def covariance(self, one: "Ratio", other: "Ratio") -> float:
        residuals = (
            self.amounts
            - other.value * self.amount_by_base
            - one.value * self.base_by_amount
            + one.value * other.value * self.bases
        )
        return sqrt(one.copies * other.copies) * residuals / (one.base * other.base)


class Ratio:
    """The sum of some amounts, over the sum of what each was out of."""

    def __init__(self) -> None:
        self.amount = self.base = 0.0
        self.games = 0  # those that had anything to count
        self.copies = 1.0  # how often each different game was played, on average
        self._products = Products()

    def add(self, reading: Reading) -> None:
        self.amount += reading[0]
        self.base += reading[1]
        self.games += reading[1] > 0
        self._products.add(reading, reading)

    @property
    def different_games(self) -> float:
        return self.games / self.copies

    @property
    def value(self) -> float:
        return self.amount / self.base if self.base else 0.0

    @property
    def variance(self) -> float:
        return max(0.0, self._products.covariance(self, self)) if self.base else 0.0

    @property
    def trials(self) -> float:
        """For a share: how many independent trials would have told as much."""
        if self.variance < 1e-12:
            return self.different_games
        return min(self.base / self.copies, self.value * (1 - self.value) / self.variance)

    def share(self) -> Estimate:
        return Estimate(self.value, wilson_interval(self.value, self.trials) if self.games else (0.0, 1.0))

    def average(self) -> Estimate:
        reach = critical_z(1) * sqrt(self.variance)
        return Estimate(self.value, (self.value - reach, self.value + reach))


def critical_z(comparisons: int) -> float:
    """How many standard errors make a difference real, with Bonferroni's correction for so many looks."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(1, comparisons))


class Norm(Struct, frozen=True):
    """A share that others are held against."""

    value: float
    variance: float = 0.0


def median_share(ratios: Sequence[Ratio]) -> Norm:
    """One wild card does not move a median. The price is a variance pi/2 times that of a mean."""
    middle = median(ratio.value for ratio in ratios)
    return Norm(middle, pi / 2 * fmean(ratio.variance for ratio in ratios) / len(ratios))


def share_differs(ratio: Ratio, norm: Norm, comparisons: int) -> bool:
    if ratio.different_games < FEWEST_GAMES:
        return False
    variance = max(ratio.variance, norm.value * (1 - norm.value) / ratio.trials) + norm.variance
    return abs(ratio.value - norm.value) > critical_z(comparisons) * sqrt(variance) + 1e-9


def difference(one: Ratio, other: Ratio, paired: Products, comparisons: int) -> tuple[Estimate, bool]:
    """How far one ratio is above another from the same seeds, and whether that is beyond chance."""
    gap = one.value - other.value
    error = sqrt(max(0.0, one.variance + other.variance - 2 * paired.covariance(one, other)))
    reach = critical_z(1) * error
    games = min(one.different_games, other.different_games)
    real = games >= FEWEST_GAMES and abs(gap) > critical_z(comparisons) * error + 1e-9
    return Estimate(gap, (gap - reach, gap + reach)), real
