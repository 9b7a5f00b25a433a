"""What the rules of thumb make of track and Routes, and that they suit both sets of cards."""

import random
from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from support.games import played
from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.chance import Chance
from tabletui.core.game import Setup, mover_view
from tabletui.core.games.rails.bots.city_values import route_plan
from tabletui.core.games.rails.components import COLOURS, Route
from tabletui.core.games.rails.moves import Site, Track
from tabletui.core.games.rails.railmap import Placed, RailMap
from tabletui.core.games.rails.rules import hauls
from tabletui.core.games.rails.rules.routes import progress
from tabletui.core.games.rails.state import Working
from tabletui.core.registry import first_box, open_box

game = open_box("rails").game
EAST, WEST = (1, 0), (-1, 0)


def building(icons, tokens=(), **table):
    """A Build Role beside a lone city, whose stations are all 3."""
    state, _ = game.start(Setup(2, "1"))
    position = state.position.with_mover(replace(state.position.mover, tokens=tokens))
    lone = RailMap((Placed("fairlie", (0, 0), (3, 3, 3, 3), "red", None),))
    return state.at(replace(position, map=lone, phase="role", task=Working("build", icons), **table))


def moves_of_the_role(state):
    moves = []
    while state.position.task:
        moves.append(bot_of(game, "normal")(mover_view(game, state), Chance("mind")))
        state, _ = game.play(state, moves[-1])
    return moves


def test_track_fills_whole_sites_and_no_token_is_spare():
    assert list(Counter(moves_of_the_role(building(icons=6))).values()) == [3, 3]


def test_a_site_that_is_begun_is_finished_first():
    assert moves_of_the_role(building(icons=1, tokens=(WEST, EAST, EAST))) == [Track(EAST)]


def test_a_site_that_is_ready_is_built_on():
    assert moves_of_the_role(building(icons=3, tokens=(WEST,) * 3))[0] == Site(WEST)


def test_no_track_is_laid_when_no_city_is_left():
    assert moves_of_the_role(building(icons=3, city_pool=())) == [game.parse("done")]


def test_a_plan_says_what_each_new_city_would_really_do_for_a_route():
    chance, joined = random.Random(1), 0
    for _ in range(60):
        cells = chance.sample(list(product(range(3), repeat=2)), 6)
        cities = [
            Placed("", cell, (1,) * 4, chance.choice(COLOURS[:3]), chance.randrange(2)) for cell in cells
        ]
        rail_map = RailMap(tuple(cities))
        route = Route(1, tuple(chance.choices(COLOURS[:3], k=5)), chance.randrange(2, 6))
        lacking, after = 5 - len(progress(rail_map, route, 0).cities), {}
        for cell, colour in product(rail_map.sites, COLOURS):
            grown = RailMap((*cities, Placed("", cell, (1,) * 4, colour, 0)))
            if (fewer := 5 - len(progress(grown, route, 0).cities)) < lacking:
                after[cell, colour] = fewer
                joined += fewer < lacking - 1
        plan = route_plan(rail_map, route, 0)
        assert (plan.lacking, plan.lacking_after) == (lacking, after)
    assert joined


@pytest.mark.parametrize("points", [1, 4, 8, 9, 30])
def test_the_hauls_within_reach_are_those_that_cost_no_more(points):
    positions = [step.state.position for step in played("rails").steps[::20]]
    found = [list(hauls.within(position, points)) for position in positions]
    assert found == [[haul for haul in hauls.hauls(each) if haul[3] <= points] for each in positions]
    assert any(found)


@pytest.mark.parametrize("box", [open_box, first_box])
def test_normal_outscores_easy_with_todays_cards_and_the_first(box):
    game = box("rails").game
    bots = [bot_of(game, "normal"), bot_of(game, "easy")]
    scores = [play_round(game, bots, "1", "full", number)[0].scores for number in range(6)]
    assert sum(normal - easy for normal, easy in scores) > 0
