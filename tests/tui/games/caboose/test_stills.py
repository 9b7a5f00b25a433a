from itertools import pairwise

import pytest

from support.caboose import cards, position
from support.games import played
from tabletui.core.games.caboose.rules import pass_turn, run_caboose
from tabletui.core.games.caboose.view import view
from tabletui.tui.games.caboose.stills import cards_taken, still_of
from tabletui.tui.games.caboose.turns import turns_in
from tabletui.tui.widgets.motion import MOST_FRAMES


def film(before, after, events):
    views, (turn,) = (view(before, None), view(after, None)), turns_in(events)
    return [still_of(*views, turn, (frame + 0.5) / MOST_FRAMES) for frame in range(MOST_FRAMES)]


def test_the_dice_settle_before_the_caboose_runs_over_each_card_in_turn():
    state = position("1 [2] 3 4 1", laid=2)
    stills = film(state, *run_caboose(state, (2, 1)))
    assert stills[0].tumbling
    assert {still.track.caboose for still in stills if still.tumbling} == {1}
    assert list(dict.fromkeys(still.track.caboose for still in stills)) == [1, 2, 3, 4]
    assert not any(still.tipped or still.flights for still in stills)


def test_in_a_derailment_the_caboose_tips_and_then_a_card_travels_and_its_pair_goes():
    state = position("3 1 [2] 4", pile="1 3", laid=1)
    stills = film(state, *run_caboose(state, (2,)))
    tips = [still.tipped for still in stills].index(True)
    assert not stills[tips].flights
    flights = [flight for still in stills[tips:] for flight in still.flights]
    assert {(flight.number, flight.source) for flight in flights} == {(3, (0, 0))}
    assert flights[0].progress < 0.5 < flights[-1].progress
    assert {still.pile.face_up for still in stills if still.flights} == {cards("1 3")}
    assert (stills[-1].vanishing, stills[-1].pile.face_up) == (3, cards("1"))


def test_a_pass_rolls_no_dice_and_tips_nothing():
    state = position("1 [2]", pile="4")
    stills = film(state, *pass_turn(state))
    assert not any(still.tumbling or still.tipped for still in stills)
    assert stills[-1].pile.face_up == cards("4 1")


@pytest.mark.parametrize(
    ("state", "taken"),
    [
        (position("3 1 [2] 4x", pile="1"), "3 1 2"),
        (position("[2] 3", draw="4 4 1 1"), "2 4"),
        (position("[2]", draw="4 4 1 1"), "4 4 1"),
        (position("[2]", draw="4", discards="1 1"), ""),  # shuffled in mid-turn
    ],
)
def test_the_cards_that_travel_are_those_that_were_taken_in_that_order(state, taken):
    after, events = run_caboose(state, (3,))
    assert cards_taken(view(state, None), view(after, None), *turns_in(events)) == list(cards(taken))


@pytest.mark.parametrize("players", [2, 4])
def test_every_animation_of_a_game_ends_on_what_happened(players):
    endings = [pair for pair in pairwise(played("caboose", players).steps) if turns_in(pair[1].events)]
    assert len(endings) > 20
    for before, step in endings[:-1]:
        last = film(before.state, step.state, step.events)[-1]
        assert (last.track, last.pile, last.flights) == (step.state.track, step.state.piles[step.seat], ())
