from functools import cache
from itertools import combinations, product

import pytest

from support import heavy
from tabletui.core.games.caboodle.sheet import CATEGORIES, CLASSES, KITS
from tabletui.core.registry import open_box

game = open_box("caboodle").game
JESTER_ALONE = dict.fromkeys(KITS, 2) | dict.fromkeys(CLASSES, 3)


@pytest.mark.parametrize(
    ("dice", "scores"),
    [
        (
            "bird bird bird egg turtle ladybug",
            dict(wings=8, shells=6, oranges=2, kit_three_and_three=20, birds=12, reptiles=6, insects=3),
        ),
        ("kit snail ca boo snail snail", dict(shells=6, snails=9, caboodle_three_and_three=30)),
        ("kit and ca boo dle jester", JESTER_ALONE | dict(spelled=40, spelled_with_jester=50)),
        ("kit and ca boo moon jester", JESTER_ALONE | dict(space=6, spelled=40)),
        (
            "bird moon egg ladybug snail bat",
            dict.fromkeys(CLASSES, 3) | dict(wings=6, shells=6, oranges=2, birds=6, six_of_seven=25),
        ),
        ("bird bird bird bird ant ladybug", dict(wings=10, shells=2, oranges=2, birds=12, insects=6)),
    ],
)
def test_worked_case(dice, scores):
    assert game.scorer.scores(dice.split()) == dict.fromkeys(CATEGORIES, 0) | scores


NAME = {"kit", "and", "ca", "boo", "dle"}
NAIVE_KITS = {
    "wings": {"bird", "bat", "ladybug", "pterosaur"},
    "shells": {"snail", "egg", "turtle", "ladybug"},
    "oranges": {"ladybug", "planet", "ape", "pterosaur"},
}
NAIVE_CLASSES = {
    "birds": {"bird", "egg"},
    "reptiles": {"pterosaur", "turtle", "egg"},
    "space": {"moon", "planet"},
    "insects": {"ant", "ladybug"},
    "mammals": {"ape", "bat"},
    "snails": {"snail"},
    "name": NAME,
}


@cache
def naive(dice):
    """Try every way that the dice could each stand for one set."""

    def labellings(sets):
        return list(
            product(*([name for name in sets if face in sets[name] or face == "jester"] for face in dice))
        )

    def three_and_three(sets):
        return any(sorted(map(labels.count, set(labels))) == [3, 3] for labels in labellings(sets))

    def matching(members):
        return sum(face in members or face == "jester" for face in dice)

    return (
        {name: 2 * matching(members) for name, members in NAIVE_KITS.items()}
        | {name: 3 * matching(members) for name, members in NAIVE_CLASSES.items() if name != "name"}
        | {
            "kit_three_and_three": 20 * three_and_three(NAIVE_KITS),
            "caboodle_three_and_three": 30 * three_and_three(NAIVE_CLASSES),
            "six_of_seven": 25 * any(len(set(labels)) == 6 for labels in labellings(NAIVE_CLASSES)),
            "spelled": 40 * any(set(five) <= set(dice) for five in combinations([*NAME, "jester"], 5)),
            "spelled_with_jester": 50 * (set(dice) == NAME | {"jester"}),
        }
    )


def test_every_roll_scores_as_a_naive_scorer_says():
    rolls = list(product(*game.components.dice))
    assert len(rolls) == 46_656
    assert [roll for roll in rolls if game.scorer.scores(roll) != naive(tuple(sorted(roll)))] == []


@pytest.mark.parametrize("game", [game, heavy.caboodle()], ids=["usual", "heavy"])
def test_the_judges_table_of_rolls_agrees_with_the_scorer(game):
    worths, rolls = game.judges.worths, list(product(*game.components.dice))
    table = worths.rows[worths.index.ravel()]
    # Some rolls that score in each category, however rare, and a spread of all the others.
    rare = [number for column in table.T for number in column.nonzero()[0][:20]]
    for number in [*rare, *range(0, len(rolls), 23)]:
        assert list(table[number]) == list(game.scorer.scores(rolls[number]).values())
