"""What `Scorer` says of one roll, for all 46,656 at once. Asking it for each would take seconds."""

from collections.abc import Collection, Sequence
from functools import reduce
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from ..components import DICE, FACES, JESTER, SYLLABLES, Components
from ..sheet import CATEGORIES, CLASSES, KITS, SEVEN_CLASSES

# One entry for each roll, in the order of `itertools.product`.
Counts = NDArray[np.int8]
Made = NDArray[np.bool_]


def times_scored(components: Components) -> Counts:
    """A column for each category: how many dice count in a set, or 1 where a pattern is made."""
    sets = components.sets()
    parts = sum(_showing(components, [part]) > 0 for part in components.caboodles.syllables)
    spelled = parts + _showing(components, [JESTER])
    columns = {name: _showing(components, [*sets[name], JESTER]) for name in KITS + CLASSES} | {
        "kit_three_and_three": _three_and_three(components, KITS),
        "caboodle_three_and_three": _three_and_three(components, SEVEN_CLASSES),
        "six_of_seven": _one_class_each(components),
        "spelled": spelled >= SYLLABLES,
        "spelled_with_jester": spelled >= DICE,
    }
    return np.stack([columns[name] for name in CATEGORIES], axis=1, dtype=np.int8)


def _showing(components: Components, pictures: Collection[str]) -> Counts:
    """How many dice show one of these pictures."""
    dice = [np.array([face in pictures for face in die], dtype=np.int8) for die in components.dice]
    return reduce(lambda later, die: np.add.outer(die, later).ravel(), reversed(dice))


def _three_and_three(components: Components, names: Sequence[str]) -> Made:
    """Which rolls make a 3 & 3: two sets have three dice each, and all six between them."""
    sets = components.sets()
    three = {name: _showing(components, [*sets[name], JESTER]) >= 3 for name in names}
    made = [
        three[one] & three[other] & (_showing(components, [*sets[one], *sets[other], JESTER]) == DICE)
        for one, other in combinations(names, 2)
    ]
    return reduce(np.logical_or, made)


def _one_class_each(components: Components) -> Made:
    """Which rolls make 6 of 7.

    By Hall's marriage theorem, it fails only if some N classes are all that N + 1 dice can be.
    """
    sets, pictures = components.sets(), set(components.pictures())
    made = np.ones(FACES**DICE, dtype=np.bool_)
    for size in range(DICE):
        for others in combinations(SEVEN_CLASSES, len(SEVEN_CLASSES) - size):
            confined = pictures.difference([JESTER], *(sets[name] for name in others))
            made &= _showing(components, confined) <= size
    return made
