from statistics import fmean

import pytest

from support.games import EVERY_TABLE
from support.judged import PIG, reviewed
from support.pig import Pig
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.levels import LEVELS
from tabletui.core.bots.ratings import bot_ratings, rating_gap, ratings_file
from tabletui.core.judges import Scale
from tabletui.core.registry import GAMES, open_box


def test_a_lead_counts_for_more_as_the_game_runs_out():
    scale = Scale(floor=3, swing=2)
    assert scale.chances([5, 0], turns_left=4) == pytest.approx([0.7311, 0.2689], abs=1e-4)
    assert scale.chances([5, 0], 40)[0] < scale.chances([5, 0], 4)[0] < scale.chances([5, 0], 0)[0] < 1
    assert scale.chances([1e6, 0, 1e6], 1) == [0.5, 0, 0.5]


@pytest.mark.parametrize(("game_id", "players"), EVERY_TABLE)
def test_the_judge_is_fitted_to_todays_components_for_every_table(game_id, players):
    """When they change, `training/fit_wins.py` must be run again."""
    box = open_box(game_id)
    assert win_judge(box.game).is_fitted_to(box.fingerprint, players)


def test_a_game_with_nothing_fitted_gets_a_judge_that_is_roughly_right():
    assert not win_judge(PIG).is_fitted_to("pig", 2)
    seats = [seat for seed in range(150) for seat in reviewed("pig", "normal,normal", str(seed)).review.seats]
    results = [(chance, seat.win_chances[-1]) for seat in seats for chance in seat.win_chances[:-1]]
    for mark in (0.1, 0.3, 0.5, 0.7, 0.9):
        assert fmean(won for chance, won in results if abs(chance - mark) < 0.1) == pytest.approx(
            mark, abs=0.1
        )


@pytest.mark.parametrize("game_id", GAMES)
def test_each_bot_is_rated_above_the_one_before(game_id):
    ratings = bot_ratings(GAMES[game_id])
    assert ratings_file(GAMES[game_id]).exists() and ratings["normal"] == 25
    assert tuple(ratings) == LEVELS and list(ratings.values()) == sorted(set(ratings.values()))


def test_a_game_that_nobody_measured_still_has_ratings():
    ratings = bot_ratings(Pig)
    assert tuple(ratings) == LEVELS
    assert ratings["expert"] - ratings["normal"] == pytest.approx(rating_gap(0.75), abs=0.1)
