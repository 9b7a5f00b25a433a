"""A race between moves. Those that fall behind drop out, so that the close ones get the work."""

from math import exp, log
from statistics import fmean

from ....bots.forecast import lead
from ....judges import Scale, Verdict
from ..moves import Move

Scores = tuple[float, ...]  # forecast, by seat

# The longer look is noisy, so it counts for more as deals are added.
MOST_TRUST = 0.85
DEALS_FOR_HALF_OF_IT = 2
# The forecast alone chases its own errors, so the rules of thumb keep a say.
TRUST_IN_QUICK = 0.2
# Rivals do not answer exactly as imagined, so only this share of a gap between two moves is real.
REAL_SHARE = 0.7
LEAST_GAP = 0.01
NO_CHANCE = 1e-100


class Race:
    def __init__(self, seat: int, quick: dict[Move, float], scale: Scale, turns_left: float) -> None:
        self._seat, self._quick, self._scale, self._turns_left = seat, quick, scale, turns_left
        # For each move that still runs, the scores in each deal: after this turn, and after the next.
        self._soon: dict[Move, list[Scores]] = {}
        self._later: dict[Move, list[Scores]] = {}
        self._dropped: dict[Move, float] = {}  # how many VP behind each was then

    @property
    def runners(self) -> list[Move]:
        return list(self._soon)

    @property
    def deals(self) -> int:
        """How many the longer look has had."""
        return len(self._later[self.runners[0]])

    def enter(self, move: Move, soon: list[Scores]) -> None:
        self._soon[move], self._later[move] = soon, []

    def add_deal(self, later: dict[Move, Scores]) -> None:
        for move, scores in later.items():
            self._later[move].append(scores)

    def narrow(self, most: int, reach: float) -> None:
        """Keep so many moves, of those within so many VP of the best. Moves that end alike count as one."""
        gaps = self._gaps()
        kept: list[list[Scores]] = []
        for move in sorted(gaps, key=gaps.__getitem__):
            if len(kept) < most and gaps[move] <= reach and self._soon[move] not in kept:
                kept.append(self._soon[move])
            else:
                self._dropped[move] = gaps[move] + LEAST_GAP
                del self._soon[move], self._later[move]

    def verdicts(self) -> list[Verdict]:
        gaps = self._gaps() | self._dropped
        # A move that never ran is as far behind the favourite as the rules of thumb say.
        favourite = max(gaps, key=self._quick.__getitem__)
        for move, value in self._quick.items():
            gaps.setdefault(move, gaps[favourite] + abs(self._quick[favourite] - value) + LEAST_GAP)
        best = self._blends(min(gaps, key=gaps.__getitem__))
        ahead, odds = fmean(lead(scores, self._seat) for scores in best), self._log_odds(best)
        spread = self._scale.spread(self._turns_left)
        return [
            Verdict(move, ahead - REAL_SHARE * gap, 1 / (1 + exp(min(50, REAL_SHARE * gap / spread - odds))))
            for move, gap in gaps.items()
        ]

    def _gaps(self) -> dict[Move, float]:
        """How far each runner's chance to win is behind the best, as VP."""
        spread = self._scale.spread(self._turns_left)
        worths = {
            move: spread * self._log_odds(self._blends(move)) + TRUST_IN_QUICK * self._quick[move]
            for move in self._soon
        }
        return {move: max(worths.values()) - worth for move, worth in worths.items()}

    def _blends(self, move: Move) -> list[Scores]:
        """The scores in each deal, with the short look steadying the long one."""
        if not (later := self._later[move]):
            return self._soon[move]
        trust = MOST_TRUST * len(later) / (len(later) + DEALS_FOR_HALF_OF_IT)
        soon = [fmean(each) for each in zip(*self._soon[move], strict=True)]
        return [
            tuple([trust * far + (1 - trust) * near for far, near in zip(scores, soon, strict=True)])
            for scores in later
        ]

    def _log_odds(self, deals: list[Scores]) -> float:
        chances = [self._scale.chances(scores, self._turns_left) for scores in deals]
        won = sum(each[self._seat] for each in chances)
        lost = sum(chance for each in chances for seat, chance in enumerate(each) if seat != self._seat)
        return log(max(won, NO_CHANCE) / max(lost, NO_CHANCE))
