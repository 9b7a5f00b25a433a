import random
from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from support.caboose import cards, position
from tabletui.core.game import IllegalMove, Setup
from tabletui.core.games.caboose.components import Card
from tabletui.core.games.caboose.rules import pass_turn, run_caboose
from tabletui.core.games.caboose.state import PenaltyPile
from tabletui.core.games.caboose.track import TURNS, Track
from tabletui.core.grid import SIDES, beside
from tabletui.core.registry import open_box

game = open_box("caboose").game


def play(state, *moves):
    for move in moves:
        state, _ = game.play(state, game.parse(move))
    return state


def bent(ways):
    """A track from letters: straight, left and right."""
    track = Track()
    for way in ways:
        track = track.extended(Card(1, way != "s"), {"s": "straight", "l": "left", "r": "right"}[way])
    return track


@pytest.mark.parametrize(
    ("track", "pile", "wheels", "track_after", "face_down", "face_up", "discarded"),
    [
        ("3 1 [2] 4 4", "", 4, "2 4 [4]", "", "3 1", 0),
        ("3 1 [2] 4", "1 3", 3, "2 [4]", "", "", 4),
        ("2 2 2 [1] 3", "", 4, "1 [3]", "", "2", 2),
        ("3 1 [2] 4x 4", "3", 2, "1 2 4x [4]", "3", "3", 0),
        ("[2] 3", "", 3, "[3]", "", "2 4", 0),
        ("1 [2]", "4", "pass", "[2]", "", "4 1", 0),
        ("1 3 [2] 1x", "3", "pass", "2 [1x]", "1", "", 2),
    ],
)
def test_worked_case(track, pile, wheels, track_after, face_down, face_up, discarded):
    state = position(track, pile, draw="4 1 1")
    state, _ = pass_turn(state) if wheels == "pass" else run_caboose(state, (wheels,))
    assert tuple(piece.card for piece in state.track.pieces) == cards(track_after)
    assert state.track.caboose == position(track_after).track.caboose
    assert state.piles[0] == PenaltyPile(cards(face_down), cards(face_up))
    assert len(state.discards) == discarded


def test_the_deck_has_fifty_cards():
    deck = game.components.deck()
    assert Counter(card.number for card in deck) == {1: 12, 2: 13, 3: 13, 4: 12}
    assert Counter(card.number for card in deck if not card.curve) == dict.fromkeys((1, 2, 3, 4), 6)
    assert [card for card in deck if card.broken] == list(cards("1x 2x 3x 4x"))


@pytest.mark.parametrize(("players", "boxed", "draw_pile"), [(2, 13, 30), (3, 11, 30), (4, 7, 32)])
def test_setup_deals_two_each_and_the_first_player_draws(players, boxed, draw_pile):
    state, _ = game.start(Setup(players, "1"))
    assert (len(state.box), len(state.draw_pile) + 1) == (boxed, draw_pile)
    assert [len(hand) - (seat == state.turn) for seat, hand in enumerate(state.hands)] == [2] * players
    assert (len(state.track.pieces), state.track.caboose) == (3, 1)


def test_the_first_curves_turn_left_and_right_in_turn_and_the_seed_picks_who_starts():
    starts = [game.start(Setup(2, str(seed)))[0] for seed in range(30)]
    assert {state.turn for state in starts} == {0, 1}
    for state in starts:
        turns = [
            (piece.heading_out - piece.heading_in) % 4 for piece in state.track.pieces if piece.card.curve
        ]
        assert turns == [3, 1, 3][: len(turns)]


def test_the_cards_of_one_turn_share_a_number_which_is_how_many_dice_roll():
    state = play(position(hand="2 2c 3"), "lay 2", "lay 2 left")
    with pytest.raises(IllegalMove, match="share a number"):
        play(state, "lay 3")
    assert len(play(state, "roll").dice) == 2


def test_each_die_of_each_turn_falls_by_itself():
    rolls = [play(position(laid=2, turns_played=turn), "roll").dice for turn in range(200)]
    assert set(rolls) == set(product((0, 1, 2), repeat=2))


def test_a_roll_needs_track_and_a_pass_needs_none():
    with pytest.raises(IllegalMove, match="Lay a card first"):
        play(position(), "roll")
    with pytest.raises(IllegalMove, match="must roll"):
        play(position(hand="1"), "lay 1", "pass")


def test_a_card_may_not_lead_into_another():
    assert bent("sll").open_ways() == ["straight", "right"]


def test_a_card_may_not_lead_into_a_dead_end():
    # The next card closes a loop. Left of it is the inside, which is empty but has no way out.
    assert bent("sssslslsssl").open_ways() == ["right"]


def test_a_way_is_open_if_a_flood_from_it_leaves_the_tracks_rectangle():
    def floods_out(track):
        taken = {piece.cell for piece in track.pieces}
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*taken, strict=True))
        wet = [cell for cell in [track.end[0]] if cell not in taken]
        for cell in wet:
            if cell[0] not in columns or cell[1] not in rows:
                return True
            wet += {beside(cell, side) for side in SIDES}.difference(taken, wet)
        return False

    chance = random.Random(1)
    for _ in range(40):
        track = bent("s")
        while len(track.pieces) < 60:
            ways = [way for way in TURNS if floods_out(track.extended(Card(1), way))]
            assert track.open_ways() == ways
            track = track.extended(Card(1), chance.choice(ways))


def test_a_card_taken_from_the_back_frees_its_cell():
    track = replace(bent("sll"), caboose=1)
    assert "left" in track.shortened()[0].open_ways()


def test_a_player_with_no_card_that_fits_must_pass():
    state = replace(position(hand="1 2"), track=bent("sslsll"))
    assert [str(move) for move in game.moves(game.view(state, 0))] == ["pass"]


def test_broken_track_charges_only_as_it_is_entered():
    assert run_caboose(position("1 [2x] 3"), (1,))[0].piles[0] == PenaltyPile()
    assert run_caboose(position("1 1 [2] 3x 3x"), (2,))[0].piles[0] == PenaltyPile(face_down=cards("1 1"))


def test_whoever_empties_the_draw_pile_has_the_last_turn():
    state = play(position(draw="2"), "pass")
    assert (state.turn, state.last_turn, state.over) == (1, True, False)
    assert play(state, "pass").over


def test_emptying_the_pile_with_a_penalty_ends_the_game_too():
    assert play(position("[1]", draw="2"), "pass").over


def test_the_discards_are_shuffled_when_a_card_is_needed_with_those_just_cancelled():
    state, _ = run_caboose(position("3 [1]", pile="3", draw="", last_turn=True), (2,))
    assert (state.piles[0].face_up, state.draw_pile, state.discards, state.over) == (
        cards("3"),
        cards("3"),
        (),
        True,
    )


def test_with_no_cards_left_the_penalty_lapses():
    state, events = run_caboose(position("[1]", draw="", last_turn=True), (3,))
    assert state.piles[0] == PenaltyPile()
    assert "lapse" in [event.kind for event in events]


@pytest.mark.parametrize(
    ("mine", "theirs", "winners"), [("3", "4", (0,)), ("2 2", "4", (1,)), ("1 3", "2 2", (0, 1))]
)
def test_the_lowest_sum_wins_then_the_fewest_cards_then_both(mine, theirs, winners):
    state = replace(position(over=True), hands=(cards(mine), cards(theirs)))
    assert game.standing(game.view(state, None)).winners == winners


def test_face_down_cards_count_in_the_tie_break():
    piles = PenaltyPile(face_down=cards("1 1 2")), PenaltyPile(face_up=cards("1 3"))
    state = replace(position(over=True), piles=piles)
    assert game.standing(game.view(state, None)).winners == (1,)


def test_the_hand_joins_the_pile_with_no_cancelling():
    assert game.standing(game.view(position(pile="4", hand="4", over=True), 0)).scores[0].total == 8
