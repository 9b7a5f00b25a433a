"""The searches of a crowded map: the quick ones agree with plain ones, and say when they fall short."""

import random
from functools import cache
from itertools import islice, product

import pytest
from msgspec.structs import replace

from support import heavy
from tabletui.core.games.rails.components import COLOURS, Route
from tabletui.core.games.rails.railmap import Placed, RailMap
from tabletui.core.games.rails.rules import hauls
from tabletui.core.games.rails.rules.best_deliveries import best_deliveries
from tabletui.core.games.rails.rules.routes import progress, stretches
from tabletui.core.games.rails.state import Working
from tabletui.core.games.rails.words.previews import promise

game = heavy.rails()


@cache
def crowded():
    return heavy.turn_starts(game, heavy.rail_hoarder(game))[-4]


def random_map(chance, width):
    def city(cell):
        stations = tuple(chance.choices((1, 1, 2, 4), k=4))
        return Placed(str(cell), cell, stations, chance.choice(COLOURS[:2]), chance.choice((None, 0, 1, 2)))

    return RailMap(tuple(map(city, product(range(width), repeat=2))))


def plain_ways(rail_map, path, goal, points):
    if path[-1] == goal:
        yield path
        return
    links, left = rail_map.links[path[-1]], rail_map.distances(goal)
    for city in sorted(links, key=lambda city: (links[city] + left[city], city)):
        if links[city] + left[city] <= points and city not in path:
            yield from plain_ways(rail_map, (*path, city), goal, points - links[city])


@pytest.mark.parametrize("seed", range(12))
def test_the_best_way_is_the_first_best_of_a_plain_search(seed):
    """An export says only `best way`, so ties and the order of the search must never change."""
    chance = random.Random(seed)
    rail_map, points = random_map(chance, 5), chance.randrange(16, 44)
    position = replace(crowded().position, map=rail_map)
    so_far, goal = (6, 7, 12), chance.choice((1, 11, 18, 24))
    paths = list(islice(plain_ways(rail_map, so_far, goal, points), hauls.MOST_WAYS))
    assert list(islice(rail_map.ways(so_far, goal, points), hauls.MOST_WAYS)) == paths

    def merit(way):
        return hauls.net(way.vp_to, position.turn), hauls.net(way.money_to, position.turn), -way.cost

    best = max((hauls.way_along(position, path[2:]) for path in paths), key=merit)
    assert hauls.best_way(position, so_far, goal, points) == best


def test_progress_is_the_first_best_of_all_stretches():
    chance = random.Random(1)
    for _ in range(100):
        rail_map = random_map(chance, 3)
        route = Route(1, tuple(chance.choices(COLOURS[:3], k=6)), chance.randrange(5))
        found = stretches(rail_map, route, 0)
        assert progress(rail_map, route, 0) == max(found, key=lambda each: (len(each.cities), -each.foreign))


@pytest.mark.parametrize("points", [3, 200])
def test_the_search_is_sure_only_of_best_ways_and_has_a_real_way_for_every_trip(points):
    position = crowded().position
    found = best_deliveries(game.components, position, points)
    assert bool(found.unsure) == (points == 200)
    for _, source, goal, cost in hauls.hauls(position):
        if cost <= points:
            way = found.way(position, source, goal)
            assert (way.path[0], way.path[-1], cost <= way.cost <= points) == (source, goal, True)
            if (source, goal) not in found.unsure:
                assert way == hauls.best_way(position, (source,), goal, points)


def test_previews_say_when_the_search_was_cut_short_and_the_best_way_is_as_previewed():
    state = crowded().at(replace(crowded().position, phase="role", task=Working("deliver", 20)))
    seat = state.position.turn
    view = game.view(state, seat)
    delivery = game.moves(view)[0]
    assert promise(game.components, state.position, "deliver", 20).endswith("VP or more")
    assert game.judges.explain(view, delivery).endswith("there may be a better way")

    state, _ = game.play(state, delivery)
    after, _ = game.play(state, game.parse("best way"))
    gained = after.position.players[seat].vp - state.position.players[seat].vp
    assert f"you get {gained} VP" in game.judges.explain(game.view(state, seat), game.parse("best way"))
