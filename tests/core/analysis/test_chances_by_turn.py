import pytest

from support.games import played
from tabletui.core.analysis.chances_by_turn import chances_by_turn, turning_turn
from tabletui.core.analysis.review import review_game


def test_the_turning_point_is_the_turn_that_did_most_for_the_winner():
    assert turning_turn([(0.5, 0.5), (0.9, 0.1), (0.3, 0.7), (0.0, 1.0)]) == (2, 1)
    assert turning_turn([(170,), (175,), (150,)]) == (2, 0)
    assert turning_turn([(0.5, 0.5)]) is None


@pytest.mark.parametrize("players", [1, 2])
def test_the_quick_plot_and_the_review_agree(players):
    timeline = played("caboodle" if players == 1 else "caboose", players)
    *_, chances = chances_by_turn(timeline, "1")
    *_, review = review_game(timeline, "1", "")
    assert list(zip(*chances, strict=True)) == [seat.win_chances for seat in review.seats]
    assert turning_turn(chances) == (review.turning_point.turn, review.turning_point.favoured)
