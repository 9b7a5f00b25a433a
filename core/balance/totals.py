"""Running sums over samples. They take the same room after ten games or ten million.

Only a game with no luck needs more: a fingerprint for each different game.
"""

from collections import Counter, defaultdict

from .ratios import Products, Ratio
from .samples import Key, Sample


class Totals:
    """For one set of components."""

    def __init__(self) -> None:
        self.games = 0
        self.different_games = 0
        self.ratios = defaultdict[Key, Ratio](Ratio)
        self._lengths = Counter[int]()
        self._fingerprints = set[bytes]()

    def add(self, sample: Sample) -> None:
        self.games += 1
        self._lengths[sample.rounds] += 1
        for key, reading in sample.readings.items():
            self.ratios[key].add(reading)
        if sample.fingerprint not in self._fingerprints:
            self.different_games += 1
        if sample.fingerprint:
            self._fingerprints.add(sample.fingerprint)
            for ratio in self.ratios.values():
                ratio.copies = self.games / self.different_games

    def rounds(self, quantile: float) -> int:
        """The fewest rounds within which this share of the games ended."""
        ended = 0
        for rounds, games in sorted(self._lengths.items()):
            ended += games
            if ended >= quantile * self.games:
                return rounds
        return 0


class PairedTotals:
    """For one set of components, and for any that it is played against on the same seeds."""

    def __init__(self) -> None:
        self.ours, self.theirs = Totals(), Totals()
        self.products = defaultdict[Key, Products](Products)

    def add(self, ours: Sample, theirs: Sample | None = None) -> None:
        self.ours.add(ours)
        if theirs is None:
            return
        self.theirs.add(theirs)
        for key in ours.readings.keys() & theirs.readings.keys():
            self.products[key].add(ours.readings[key], theirs.readings[key])
