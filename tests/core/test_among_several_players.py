"""Rules and judgements in which one player could be mistaken for another."""

import pytest
from msgspec.structs import replace

from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.chance import Chance
from tabletui.core.game import Setup
from tabletui.core.games.rails.railmap import Placed, RailMap
from tabletui.core.games.rails.rules.hauls import way_along
from tabletui.core.judges import ranked
from tabletui.core.registry import open_box
from tabletui.core.timeline import Timeline

caboodle, rails = open_box("caboodle").game, open_box("rails").game


@pytest.mark.parametrize("path", [(0, 1), (1, 0)])
def test_the_best_way_gives_the_vp_between_two_rivals_to_the_one_with_fewer(path):
    position = rails.start(Setup(3, "1"))[0].position
    cities = tuple(Placed(f"city {owner}", (owner, 0), (1,) * 4, "red", owner) for owner in (1, 2))
    position = replace(position, map=RailMap(cities), turn=0)
    position = position.with_player(1, replace(position.players[1], delivery_vp=5))
    way = way_along(position, path)
    assert (way.vp_to, way.money_to) == ((2,), (1,))


def test_an_undo_is_not_free_once_a_rival_has_moved_even_if_nothing_was_revealed():
    timeline = Timeline.begin(rails, Setup(2, "1"))
    for move in ("done", "role fund", "take money"):
        timeline = timeline.play(rails.parse(move))
    before_clean_up, mover = timeline, timeline.turn
    timeline = timeline.play(rails.parse("done"))
    assert (timeline.turn != mover, timeline.is_free_to_undo(before_clean_up)) == (True, True)
    assert not timeline.play(rails.parse("action fund")).is_free_to_undo(before_clean_up)


def test_on_the_last_turn_the_caboodle_expert_must_beat_the_best_of_its_rivals():
    state, _ = caboodle.start(Setup(3, "1", "kits"))
    dice = ("bird", "bird", "bird", "bird", "ant", "snail")
    sheets = ((None, 0, 0, 0), (0, 0, 0, 0), (9, 0, 0, 0))
    position = replace(state.position, sheets=sheets, first=1, turns_played=11, rolls=2, dice=dice)
    verdicts = next(caboodle.judges.deep(caboodle.view(replace(state, position=position), 0), Chance("")))
    # Only the sixth die can bring the fifth pair of wings, and four of its faces do.
    assert ranked(verdicts)[0].win == pytest.approx(4 / 6)


def test_a_rail_bot_never_imagines_one_route_in_two_hands():
    view = rails.view(rails.start(Setup(4, "1"))[0], 0)
    for deal in range(5):
        held = [route for routes in rails.imagine(view, Chance(str(deal))).routes for route in routes]
        assert len(set(held)) == len(held)


def test_a_match_credits_each_bot_with_its_own_score_and_win_in_whatever_seat():
    bots = [bot_of(caboodle, "normal"), bot_of(caboodle, "random")]
    for number in range(2):
        outcome, _ = play_round(caboodle, bots, "1", "full", number)
        assert (outcome.scores[0] > outcome.scores[1], outcome.wins) == (True, (1, 0))
