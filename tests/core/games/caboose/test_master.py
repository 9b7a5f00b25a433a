from itertools import pairwise

import pytest
from msgspec.structs import replace

from support.caboose import cards, position
from support.games import played
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.levels import choose
from tabletui.core.chance import Chance
from tabletui.core.games.caboose.bots.sketch import endings, sketch
from tabletui.core.games.caboose.bots.turn_search import Plan
from tabletui.core.games.caboose.state import PenaltyPile
from tabletui.core.registry import open_box

GAME = open_box("caboose").game


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_sketch_ends_each_turn_as_the_rules_do(players):
    for seed in "12345":
        steps = played("caboose", players, seed, "random").steps
        for before, after in pairwise(steps[:-1]):
            state, seat = before.state, after.seat
            if after.state.turns_played > state.turns_played:
                now = sketch(GAME.components, GAME.view(state, seat))
                order = tuple(card.number for card in state.draw_pile)
                found = endings(now, Plan(state.track, now.hand, state.laid), GAME.components.die, [order])
                likelihoods = list(found)
                assert sketch(GAME.components, GAME.view(after.state, seat)) in dict(likelihoods)
                assert sum(likelihood for _, likelihood in likelihoods) == pytest.approx(1)


def test_on_the_last_turn_master_plays_safe_when_ahead_and_gambles_when_behind():
    def choice(rivals_pile):
        state = position("4 3 4 [1] 1", pile="4 3 4", hand="1 3", draw="", last_turn=True)
        piles = state.piles[0], PenaltyPile(face_down=cards(rivals_pile))
        return str(choose(GAME, "master", GAME.view(replace(state, piles=piles), 0), Chance("mind")))

    assert choice("") == "lay 3"
    assert choice("4 4 4") == "pass"


def test_the_chance_to_win_falls_as_the_pile_grows():
    def chance(pile):
        state = position(pile=pile, hand="1", draw="1 " * 10)
        return win_judge(GAME).chances([GAME.view(state, seat) for seat in (0, 1)], Chance(""))[0]

    assert chance("3 4 3 4 3 4") < 0.15 < chance("4 3") < chance("")
