import random
from statistics import fmean, stdev

import pytest

from tabletui.core.balance.ratios import Norm, Products, Ratio, difference, share_differs
from tabletui.core.bots.match import wilson_interval


def ratio_of(readings):
    ratio = Ratio()
    for reading in readings:
        ratio.add(reading)
    return ratio


def test_one_trial_a_game_gives_wilsons_interval():
    assert ratio_of([(1, 1)] * 30 + [(0, 1)] * 70).share().interval == pytest.approx(
        wilson_interval(0.3, 100)
    )


def test_trials_that_go_together_in_a_game_count_as_one():
    assert ratio_of([(8, 8)] * 30 + [(0, 8)] * 70).share().interval == pytest.approx(
        wilson_interval(0.3, 100)
    )


def test_an_averages_interval_is_the_usual_one():
    values = [random.Random(n).gauss(20, 5) for n in range(400)]
    reach = 1.96 * stdev(values) / 20
    interval = ratio_of((value, 1) for value in values).average().interval
    assert interval == pytest.approx((fmean(values) - reach, fmean(values) + reach), abs=0.01)


def test_a_gap_that_is_real_alone_may_be_chance_among_many():
    ratio = ratio_of([(1, 1)] * 62 + [(0, 1)] * 38)
    assert share_differs(ratio, Norm(0.5), comparisons=1)
    assert not share_differs(ratio, Norm(0.5), comparisons=50)
    assert not share_differs(ratio, Norm(0.5, variance=0.01), comparisons=1)


def test_a_handful_of_games_proves_nothing():
    assert not share_differs(ratio_of([(1, 1)] * 9), Norm(0.25), comparisons=1)


def test_the_same_seeds_show_a_small_gap_in_a_noisy_figure():
    noise = [random.Random(n).gauss(50, 20) for n in range(100)]
    ours, theirs, paired = [(value + 1, 1) for value in noise], [(value, 1) for value in noise], Products()
    for one, other in zip(ours, theirs, strict=True):
        paired.add(one, other)
    gap, beyond_chance = difference(ratio_of(ours), ratio_of(theirs), paired, comparisons=20)
    assert (gap.interval, beyond_chance) == (pytest.approx((1, 1), abs=1e-4), True)
    assert not difference(ratio_of(ours), ratio_of(theirs), Products(), comparisons=20)[1]
