from collections import deque
from functools import reduce

import pytest

from tabletui.core.analysis.decisions import choices_made, weighed
from tabletui.core.bots.levels import own_chance
from tabletui.core.game import Setup
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline
from tabletui.play.lessons import SEATS, lesson_at, lesson_for, tutorial_game
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL


def costs_of_taught_moves(game_id):
    """What each of the learner's moves loses, as the review of that game would judge it."""
    game, lesson = open_box(game_id).game, lesson_for(game_id)
    timeline = Timeline.begin(game, Setup(len(SEATS), lesson.seed))
    for cursor, move in enumerate(lesson.script):
        if timeline.turn == 0:
            thoughts = game.judges.deep(game.view(timeline.state, 0), own_chance(lesson.seed, 0, cursor))
            points = {str(verdict.move): verdict.points for verdict in deque(thoughts, maxlen=1)[0]}
            yield f"step {cursor + 1}: {move}", max(points.values()) - points[move]
        timeline = timeline.play(game.parse(move))


@pytest.mark.parametrize("game_id", ["caboose", "caboodle"])
def test_every_taught_move_is_within_half_a_point_of_the_best(game_id):
    costs = dict(costs_of_taught_moves(game_id))
    assert costs
    assert {move: round(cost, 2) for move, cost in costs.items() if cost > 0.5} == {}


def test_no_taught_choice_in_the_rail_game_gives_away_more_than_two_and_a_half_points():
    """That lesson runs out of track on purpose, and shows each Role in four rounds, which costs a little."""
    game, lesson = open_box("rails").game, lesson_for("rails")
    timeline = reduce(
        Timeline.play, map(game.parse, lesson.script), Timeline.begin(game, Setup(2, lesson.seed))
    )

    def costs():
        for _, view, moves in choices_made(timeline):
            if view.turn == 0:
                decision = yield from weighed(game, view, moves, 0)
                if decision.gain.points > 1:
                    yield from decision.look_again(0)
                yield decision.gain.points

    assert 0 < max(costs()) < 2.5


@pytest.mark.parametrize("game_id", GAMES)
def test_each_lesson_is_found_at_every_step_until_its_last(store, game_id):
    lesson, table = lesson_for(game_id), Table.begin(store, LOCAL, "You", tutorial_game(game_id))
    for move in lesson.script:
        assert lesson_at(table) == lesson
        assert table.play(table.game.parse(move), table.saved.revision)
    assert lesson_at(table) is None
