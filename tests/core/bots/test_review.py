from itertools import product
from statistics import fmean

import pytest
from msgspec.structs import replace

from support.games import played
from tabletui.core.bots.review import review
from tabletui.core.chance import Chance


def reviewed(timeline, seat, players):
    *progress, found = review(timeline, "1", seat, players)
    assert progress == sorted(progress)
    return found


@pytest.mark.parametrize("level", ["random", "normal", "expert"])
def test_expected_plus_luck_less_errors_is_the_final_score(level):
    timeline = played("caboodle", 2, "1", level)
    scores = timeline.game.standing(timeline.game.view(timeline.state, None)).scores
    for seat in (0, 1):
        ledger = reviewed(timeline, seat, 2).ledger
        assert ledger.expected == pytest.approx(169.5347, abs=1e-4)
        assert ledger.expected + ledger.luck - ledger.errors == pytest.approx(scores[seat].total, abs=1e-6)


def test_perfect_play_has_no_errors_and_random_play_has_many():
    perfect, careless = (reviewed(played("caboodle", 1, "1", level), 0, 1) for level in ("expert", "random"))
    assert (perfect.ledger.errors, perfect.mistakes) == (0, ())
    assert careless.ledger.errors > 50
    assert careless.decisions < played("caboodle", 1, "1", "random").cursor  # first rolls are forced


def test_luck_averages_nothing_over_every_way_a_roll_can_fall():
    timeline = played("caboodle", 1)
    game, state = timeline.game, timeline.steps[1].state

    def values(state):
        return {each.move: each.points for each in next(game.judges.deep(game.view(state, 0), Chance("")))}

    falls = product(*game.components.dice[4:])
    positions = [replace(state.position, rolls=2, dice=(*state.position.dice[:4], *fall)) for fall in falls]
    after = fmean(max(values(replace(state, position=position)).values()) for position in positions)
    assert values(state)[game.parse("keep 1 2 3 4")] == pytest.approx(after)


def test_an_estimated_review_has_mistakes_and_outlooks_but_no_ledger():
    timeline = played("caboose", 2, "1", "random")
    found = reviewed(timeline, 0, 2)
    costs = [mistake.cost for mistake in found.mistakes]
    assert costs == sorted(costs, reverse=True) != []
    assert all(timeline.at(mistake.cursor).turn == 0 for mistake in found.mistakes)
    scores = timeline.game.standing(timeline.game.view(timeline.state, None)).scores
    assert [outlook[-1] for outlook in found.outlooks] == [score.total for score in scores]
    assert found.ledger is None
