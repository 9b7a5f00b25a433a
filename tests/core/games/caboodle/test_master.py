import numpy as np
import pytest

from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.levels import choose
from tabletui.core.chance import Chance
from tabletui.core.games.caboodle.bots.score_distribution import EXACT
from tabletui.core.games.caboodle.sheet import CATEGORIES
from tabletui.core.games.caboodle.state import Position, View
from tabletui.core.judges import ranked
from tabletui.core.registry import open_box

GAME = open_box("caboodle").game
OPEN = "wings", "kit_three_and_three", "birds", "spelled", "spelled_with_jester", "six_of_seven"


def sheet(banked, *still_open):
    first = next(name for name in CATEGORIES if name not in still_open)
    return tuple(None if name in still_open else banked if name == first else 0 for name in CATEGORIES)


def view(sheets, dice, rolls):
    turns = sum(points is not None for each in sheets for points in each)
    return View(0, 0, turns, Position("full", sheets, turns % 2, turns, rolls, tuple(dice.split())))


@pytest.mark.parametrize("size", [1, 3, len(OPEN)])
def test_a_distribution_averages_what_the_solver_says(size):
    to_come = win_judge(GAME).master.distributions("full").of(OPEN[:size])
    assert to_come.chances.sum() == pytest.approx(1)
    assert to_come.points @ to_come.chances == pytest.approx(
        GAME.judges.points_to_come("full", OPEN[:size]), abs=0.02
    )


def test_the_shipped_shapes_are_those_of_the_exact_distributions():
    distributions = win_judge(GAME).master.distributions("full")
    assert len(OPEN) > EXACT
    exact, curve = distributions.exact(OPEN), distributions.of(OPEN)
    mean = curve.points @ curve.chances
    for power in (2, 3):
        moment = exact @ (np.arange(len(exact)) - mean) ** power
        assert curve.chances @ (curve.points - mean) ** power == pytest.approx(moment, rel=0.1)


def test_on_the_very_last_turn_masters_chances_are_the_experts_exact_ones():
    last = view((sheet(100, "birds"), sheet(109)), "bird bird ca ape ant bat", rolls=1)
    *_, masters = win_judge(GAME).weigh(last)
    *_, experts = GAME.judges.deep(last, Chance(""))
    assert [each.win for each in masters] == pytest.approx([each.win for each in experts])
    assert 0 < ranked(masters)[0].win < 1


def test_far_behind_master_gives_up_points_to_keep_its_only_chance():
    def choice(level, rival):
        sheets = sheet(100, "snails", "spelled_with_jester"), sheet(rival, "wings")
        return str(choose(GAME, level, view(sheets, "bird bird bird bird ant bat", rolls=3), Chance("")))

    assert choice("expert", 135) == choice("master", 95) == "score spelled_with_jester"
    assert choice("master", 135) == "score snails"
