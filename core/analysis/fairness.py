"""Were the dice fair? Pearson's chi-squared test, for dice that need not be alike."""

from collections import Counter
from collections.abc import Sequence
from math import erfc, sqrt

from ..game import Die, Tally

LEAST_EXPECTED = 2  # of the average face, below which the test says little
UNUSUAL, SUSPECT = 0.05, 0.001


def chance_of(tally: Sequence[Tally], dice: Counter[Die]) -> float | None:
    """How often fair dice come out at least this uneven, or None if too few were rolled to tell."""
    faces = [each for each in tally if each.expected]
    rolled = sum(each.rolled for each in faces)
    if not faces or rolled < LEAST_EXPECTED * len(faces):
        return None
    throws = [([die.count(each.face) / len(die) for each in faces], n) for die, n in dice.items()]
    throws = throws or [([each.expected / rolled for each in faces], rolled)]

    def covariance(one: int, other: int) -> float:
        together = sum(n * shares[one] * (int(one == other) - shares[other]) for shares, n in throws)
        return together / sqrt(faces[one].expected * faces[other].expected)

    # Unlike dice vary less than one die would, so the curve is fitted to the true mean and variance.
    places = range(len(faces))
    mean = sum(covariance(place, place) for place in places)
    variance = 2 * sum(covariance(one, other) ** 2 for one in places for other in places)
    if mean < 1e-9:
        return 1.0  # these dice can fall only one way
    statistic = sum((each.rolled - each.expected) ** 2 / each.expected for each in faces)
    # Wilson and Hilferty: the cube root of chi-squared is nearly normal.
    spread = variance / (9 * mean**2)
    return erfc(((statistic / mean) ** (1 / 3) - 1 + spread) / sqrt(2 * spread)) / 2


def verdict(chance: float | None) -> str:
    if chance is None:
        return "Too few were rolled to tell."
    if chance < SUSPECT:
        return "They were very odd: fair dice are this uneven in fewer than 1 game in 1,000."
    if chance < UNUSUAL:
        return f"They were unusual: fair dice are this uneven in about 1 game in {round(1 / chance)}."
    if chance < 0.15:
        return f"Yes. Fair dice are this uneven in about 1 game in {round(1 / chance)}."
    return f"Yes. Fair dice are this uneven, or worse, in about {min(9, round(10 * chance))} games in 10."
