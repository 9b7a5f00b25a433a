"""The measures are worked out from states and moves. Here they are checked against the log."""

import pytest

from support.games import played
from tabletui.core.games.rails.measures import measures


@pytest.mark.parametrize("level", ["normal", "random"])
def test_the_measures_agree_with_the_log(level):
    game = played("rails", level=level)
    states, moves = [step.state for step in game.steps], [game.game.parse(s.move) for s in game.steps[1:]]
    found = {each.name: reading for each, reading in measures(game.game.components, states, moves).items()}

    cities, deliveries, links, fresh, placed = [], [], 0, False, (None, None)
    for step in game.steps:
        turn = step.state.position.turns_played
        for event in step.events:
            words = event.sentence("AB").rstrip(".").split()
            if event.kind == "city":
                cities.append(words[1])
                placed = turn, words[2]
            elif event.kind == "shift":
                links, fresh = 1, False
            elif event.kind == "haul":
                links, fresh = 0, placed == (turn, words[4])
            elif event.kind == "payout":
                links += 1
            elif event.kind == "deliver":
                deliveries.append((links, fresh))

    assert found["cities_built"] == (cities.count("built"), len(cities))
    assert found["deliveries_over_two_links"] == (sum(links > 1 for links, _ in deliveries), len(deliveries))
    assert found["deliveries_of_a_new_cube"] == (sum(fresh for _, fresh in deliveries), len(deliveries))
    assert found["fund_roles"][0] == sum(step.move.startswith("role fund") for step in game.steps)
    scores = game.game.standing(game.game.view(game.state, None)).scores
    routes = sum(dict(score.parts)["Routes"] for score in scores)
    assert sum(vp * found[f"routes_met_{vp}_vp"][0] for vp in (1, 2, 3, 4)) == routes
    if level == "normal":
        tenth = next(state.position for state in states if len(state.position.map.cities) == 10)
        assert found["cubes_at_ten_cities"] == (sum(map(len, tenth.cubes)), 1)
        starts = [state.position for state in states[:-1] if state.position.phase == "action"]
        later = [each.cubes for each in starts if each.task is None and len(each.map.cities) >= 10]
        assert found["cubes_from_ten_cities_on"] == (
            sum(len(cubes) for each in later for cubes in each),
            len(later),
        )
        assert all(found[name][0] for name in ("cities_built", "deliveries_over_two_links", "routes_met"))
