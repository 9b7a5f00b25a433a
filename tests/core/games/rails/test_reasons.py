"""A reason is a fact about the two plans that it compares."""

import re

import pytest
from msgspec.structs import replace

from support.games import played
from tabletui.core.analysis.decisions import choices_made
from tabletui.core.analysis.reasons import why_better
from tabletui.core.budget import Budget
from tabletui.core.chance import Chance
from tabletui.core.game import Setup
from tabletui.core.games.rails.railmap import Placed, RailMap
from tabletui.core.registry import open_box

GAME = open_box("rails").game
NAMES = "Ann", "Bot A"


def view_of(cities, cubes, *, money=0, hand=("deliver",), phase="role", pool=("oakham",)):
    """Ann is to move. The cities, as names, colours and owners, are in a row, and every link costs 1."""
    state, _ = GAME.start(Setup(2, "1"))
    row = [
        Placed(name, (x, 0), (4, 4, 4, 4), colour, owner) for x, (name, colour, owner) in enumerate(cities)
    ]
    position = replace(state.position, map=RailMap(tuple(row)), cubes=cubes, turn=0, first=0, phase=phase)
    position = replace(position, city_pool=pool, upgrade_pool=())
    position = position.with_mover(replace(position.mover, money=money))
    return GAME.view(state.at(position).with_hand(hand), 0)


def why(view, better, worse, names=NAMES):
    lines = ([GAME.parse(move) for move in each.split("; ")] for each in (better, worse))
    return why_better(GAME, view, *lines, ("It", "This"), names=names)


def test_too_little_money_names_the_card_that_is_out_of_reach():
    view = view_of([("ashby", "red", None)], ((),), money=2, hand=("fund",))
    assert (
        why(view, "role fund +1; take money", "role fund; take money")
        == "This leaves you $1 short of Oakham."
    )


@pytest.mark.parametrize(("names", "rival"), [(NAMES, "Bot A"), ((), "your rival")])
def test_a_way_through_a_rivals_cities_says_what_it_pays_them(names, rival):
    cities = [("ashby", "green", 1), ("elgin", "blue", 1), ("kelso", "red", 1)]
    view = view_of(cities, (("red",), (), ()))
    worse = "role deliver +1; deliver red from ashby to kelso; best way"
    assert f"This pays {rival} 2 VP" in why(view, "role fund; take money", worse, names)


def test_a_cube_that_is_left_for_a_rival_is_named_with_what_it_brings_them():
    view = view_of([("ashby", "green", 1), ("kelso", "red", 0)], (("red",), ()))
    words = why(view, "role deliver; deliver red from ashby to kelso; best way", "role fund; take money")
    assert words == "It scores 2 VP this turn. This leaves Bot A a delivery of red to Kelso for 2 VP."


def test_a_clean_up_is_told_by_the_cards_that_it_keeps():
    view = view_of([("ashby", "red", None)], ((),), hand=("deliver", "fund"), phase="clean-up")
    assert (
        why(view, "discard fund; done", "discard all") == "It keeps 1 more Deliver card for your next turn."
    )


def test_a_plan_has_nothing_over_itself():
    view = view_of([("ashby", "red", None)], ((),))
    assert why(view, "role fund; take money", "role fund; take money") == ""


def test_a_clearly_better_plan_always_has_a_reason_that_can_be_spoken():
    appraiser, found = GAME.judges.appraiser, []
    for _, view, _ in list(choices_made(played("rails", 3)))[::5]:
        state = GAME.imagine(view, Chance(""))
        lines = appraiser.lines(state, 1, Budget())
        leads = appraiser.weigh(state, lines, Budget()).mean(axis=1)
        if leads.max() - leads.min() > 1:
            best, worst = (
                GAME.judges.plan(view, lines[index])[0] for index in (leads.argmax(), leads.argmin())
            )
            found.append(why_better(GAME, view, best, worst, ("It", "This")))
    assert len(found) > 10 and all(re.fullmatch(r"[\w $,.-]+\.", words) for words in found), found
