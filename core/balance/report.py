"""What the sums say: the figures, and which of them stand out beyond chance."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from ..study import Measure, Option
from .ratios import FEWEST_GAMES, Estimate, Norm, Ratio, difference, median_share, share_differs
from .samples import BARRED_WINS, Key, Topic, Trial
from .totals import PairedTotals, Totals

Flag = Literal["high", "low"] | None

# The median of fewer options than this says too little, so they are held against a fair share.
FEWEST_PEERS = 5


class Figure(Struct, frozen=True):
    topic: Topic
    measure: Measure
    estimate: Estimate
    fair: float | None  # for a share of wins: what it would be if nothing mattered
    flag: Flag


class OptionFigures(Struct, frozen=True):
    option: Option
    offered: int
    taken: int
    wins: Estimate  # of its takers
    usual: float  # the same for its kind
    flag: Flag


class Report(Struct, frozen=True):
    trial: Trial
    games: int
    different_games: int
    rounds: tuple[int, int, int]  # the 10th percentile, the median and the 90th
    figures: list[Figure]
    options: list[OptionFigures]

    def on(self, *topics: Topic) -> list[Figure]:
        return [figure for topic in topics for figure in self.figures if figure.topic == topic]


class Difference(Struct, frozen=True):
    """One figure, under two sets of components."""

    measure: Measure
    ours: float
    theirs: float
    gap: Estimate  # ours less theirs
    beyond_chance: bool


class Comparison(Struct, frozen=True):
    our_name: str  # of the components that are reported on
    their_name: str
    theirs: Report
    differences: list[Difference]


def report(trial: Trial, options: Sequence[Option], totals: Totals) -> Report:
    figures = [
        _figure(trial, topic, subject, ratio)
        for (topic, subject), ratio in totals.ratios.items()
        if isinstance(subject, Measure) and ratio.games
    ]
    rounds = totals.rounds(0.1), totals.rounds(0.5), totals.rounds(0.9)
    parts = _option_figures(trial, options, totals)
    return Report(trial, totals.games, totals.different_games, rounds, figures, parts)


def differences(totals: PairedTotals) -> list[Difference]:
    """Compare every figure that both sets of components have."""
    ours, theirs = totals.ours.ratios, totals.theirs.ratios
    shared = [key for key, ratio in ours.items() if ratio.games and key in theirs and theirs[key].games]
    return [
        Difference(
            _measure(key),
            ours[key].value,
            theirs[key].value,
            *difference(ours[key], theirs[key], totals.products[key], len(shared)),
        )
        for key in sorted(shared, key=lambda key: key[1].name if isinstance(key[1], Option) else "")
    ]


def _figure(trial: Trial, topic: Topic, measure: Measure, ratio: Ratio) -> Figure:
    estimate = ratio.share() if measure.is_share else ratio.average()
    if topic != "seats" and measure != BARRED_WINS:
        return Figure(topic, measure, estimate, None, None)
    # Two seats are one comparison, since what one wins the other loses.
    comparisons = trial.players if topic == "seats" and trial.players > 2 else 1
    return Figure(
        topic, measure, estimate, 1 / trial.players, _flag(ratio, Norm(1 / trial.players), comparisons)
    )


def _option_figures(trial: Trial, options: Sequence[Option], totals: Totals) -> list[OptionFigures]:
    """Hold each option against its kind: whoever buys any card at all, for one, tends to be ahead."""
    wins = {option: totals.ratios.get(("wins", option), Ratio()) for option in options}
    tested = [option for option in options if wins[option].games >= FEWEST_GAMES]
    figures: list[OptionFigures] = []
    for option in options:
        peers = [wins[peer] for peer in tested if peer.kind == option.kind]
        usual = median_share(peers) if len(peers) >= FEWEST_PEERS else Norm(1 / trial.players)
        taken = totals.ratios.get(("taken", option), Ratio())
        flag = _flag(wins[option], usual, len(tested))
        figures.append(
            OptionFigures(option, int(taken.base), int(taken.amount), wins[option].share(), usual.value, flag)
        )
    return figures


def _flag(ratio: Ratio, norm: Norm, comparisons: int) -> Flag:
    if not share_differs(ratio, norm, comparisons):
        return None
    return "high" if ratio.value > norm.value else "low"


def _measure(key: Key) -> Measure:
    topic, subject = key
    if isinstance(subject, Measure):
        return subject
    label = f"{subject.name}, taken" if topic == "taken" else f"{subject.name}, takers win"
    return Measure(f"{topic}:{subject.name}", label)
