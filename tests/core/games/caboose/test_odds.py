from itertools import permutations, product
from statistics import fmean

import pytest
from msgspec.structs import replace

from support import heavy
from support.caboose import cards, position
from tabletui.core.budget import Budget
from tabletui.core.games.caboose.bots.turn_search import plans
from tabletui.core.games.caboose.components import Boxed, CardsOfNumber, Components
from tabletui.core.games.caboose.odds import Odds, wheel_chances
from tabletui.core.games.caboose.rules import run_caboose
from tabletui.core.games.caboose.view import view
from tabletui.core.registry import open_box

game = open_box("caboose").game


def test_the_chances_of_two_dice():
    assert wheel_chances(game.components.die, 2) == pytest.approx(
        {0: 9 / 36, 1: 12 / 36, 2: 10 / 36, 3: 4 / 36, 4: 1 / 36}
    )


@pytest.mark.parametrize(("track", "pile"), [("3 [1] 2", "1 3"), ("[2] 1x", "4 2"), ("2 2 [1] 4x", "")])
def test_the_cost_of_a_roll_is_what_the_rules_give_over_every_roll_and_every_draw(track, pile):
    unseen = "1 2 2 3 4"
    state = position(track, pile, draw=unseen, discards="3 3 3 3 3 3 3 3 3 3")
    deck = [*view(state, 0).cards_in_sight(), *cards(unseen)]
    kinds = tuple(CardsOfNumber(n, sum(card.number == n for card in deck)) for n in (1, 2, 3, 4))
    costs = [
        run_caboose(replace(state, draw_pile=order), dice)[0].piles[0].points - state.piles[0].points
        for order in permutations(cards(unseen))
        for dice in product(game.components.die, repeat=2)
    ]
    odds = Odds(Components(game.components.die, kinds, Boxed(0, 0, 0)), view(state, 0))
    assert odds.cost_of_roll(state.track, 2) == pytest.approx(fmean(costs))


def test_a_long_derailment_is_exact_on_the_board_and_close_for_a_bot_in_a_hurry():
    game = heavy.caboose(die=(3,), copies=1)
    unseen = "1 1 1 2 2 4 4 4"
    state = position("[1] 3", "4 2", draw=unseen, discards="2 3 3 3", laid=3)
    orders = set(permutations(cards(unseen)))
    real = fmean(
        run_caboose(replace(state, draw_pile=order), (9,))[0].piles[0].points - 6 for order in orders
    )
    assert Odds(game.components, view(state, 0)).cost_of_roll(state.track, 3) == pytest.approx(real)
    hurried = Odds(game.components, view(state, 0), Budget(0)).cost_of_roll(state.track, 3)
    assert 0 < abs(hurried - real) < 0.5


def test_there_is_a_plan_for_every_order_of_sound_and_broken_cards():
    state = position(hand="1 1c 1c 1x 1xc")
    found = plans(view(state, 0), game.parse("lay 1"))
    runs = {plan.broken for plan in found}
    rests = {order[:length] for order in permutations([False, False, True, True]) for length in range(5)}
    assert runs == {(False, *rest) for rest in rests}


def test_the_odds_know_that_the_discards_come_back():
    state = position("[1]", draw="", discards="4 4", last_turn=True)
    assert Odds(game.components, view(state, 0)).of_pass().cost == 4


def test_a_reason_is_made_from_the_real_figures():
    state = position("4 [1] 2", pile="4", laid=2)
    reason = game.judges.explain(view(state, 0), game.parse("roll"))
    assert reason == "Roll now: 58% safe; derailing by 1 (28%) cancels your 4"


def test_normal_derails_on_purpose():
    values = game.judges.quick(view(position("4 [1] 2", pile="4", hand="2", laid=2, draw="1 " * 20), 0))
    assert str(max(values, key=values.get)) == "roll"
