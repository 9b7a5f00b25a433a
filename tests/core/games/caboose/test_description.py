import pytest

from support.caboose import position
from tabletui.core.description import Group, said
from tabletui.core.games.caboose.description import next_penalties
from tabletui.core.games.caboose.moves import Pass
from tabletui.core.games.caboose.rules import run_caboose
from tabletui.core.registry import open_box

GAME = open_box("caboose").game
NAMES = "You", "Bo"


def heard(choices):
    return [
        ": ".join(filter(None, [said(each.label, NAMES), said(getattr(each, "effect", ()), NAMES)]))
        for each in choices
        if isinstance(each, Group) or each.moves
    ]


def choices(**more):
    return GAME.choices(GAME.view(position(**more), 0))


def question(**more):
    return said(GAME.describe(GAME.view(position(turns_played=2, **more), 0)).question, NAMES)


def test_each_number_is_offered_once_with_its_odds_and_broken_track_last():
    offered = choices(track="4 3 [2]", hand="1x 2 2c", pile="4")
    assert heard(offered) == [
        "Lay a 2: 58% safe, average saving 1.2",
        "Lay a broken 1: 50% safe, average cost 2.5",
        "Pass: cancel your 4",
        "Lay another way",
    ]
    assert [choice.tells_odds for choice in offered[:3]] == [True, True, False]
    assert heard(offered[3].choices()) == [
        "Lay a straight broken 1",
        "Lay a straight 2",
        "Lay a curved 2, bending left",
        "Lay a curved 2, bending right",
    ]


def test_after_a_card_the_roll_is_compared_with_another_and_other_numbers_say_why_not():
    offered = choices(track="4 [2] 1", hand="1 3", laid=1)
    assert heard(offered) == ["Lay another 1: safe", "Roll 1 die: 83% safe, average cost 0.7"]
    assert offered[-1].objection == "All the cards of one turn share a number, and you have laid a 1."


def test_a_cost_that_rounds_to_nothing_is_not_said():
    assert heard(choices(track="3 [1] 1 1 1 1 1 1", hand="4"))[0] == "Lay a 4: over 99% safe"


@pytest.mark.parametrize(
    ("more", "named"),
    [
        ({}, False),
        ({"hand": "1 3"}, True),
        ({"hand": "1 2x"}, True),
        ({"pile": "4"}, True),
        ({"track": "4 [2] 1 1x"}, True),
    ],
)
def test_the_next_penalties_go_unsaid_while_they_are_remote(more, named):
    assert ("Next penalties" in question(**{"track": "4 [2] 1 1", "hand": "1 2", **more})) == named


def test_the_room_is_told_after_a_card_only_if_another_could_be_laid():
    assert question(track="4 [2] 1", hand="1", laid=1) == "Room for 1 step."
    assert question(track="4 [2] 1", hand="3", laid=1) == ""


@pytest.mark.parametrize(
    ("dice", "told"),
    [((1,), "You rolled 1 wheel."), ((2,), "You rolled 2 wheels and derailed, 1 short; took a 4.")],
)
def test_a_recap_says_that_the_caboose_derailed_and_not_that_it_did_not(dice, told):
    _, events = run_caboose(position(track="4 [2] 1", laid=1), dice)
    assert said(GAME.recap(events, 0), NAMES) == told


def test_taking_the_first_choice_does_not_curl_the_track_up():
    state = position(hand="1c " * 8)
    for _ in range(8):
        state, _ = GAME.play(state, *GAME.choices(GAME.view(state, 0))[0].moves)
        assert len(state.track.open_ways()) == 3


def test_the_question_gives_what_is_at_stake_and_the_hand_only_if_the_choices_do_not():
    assert question(track="4 1 [2] 3 3x", pile="2 4", hand="1 2") == (
        "Room for 2 steps, broken at 2. Next penalties 4, 1, 2. Your top card is 4."
    )
    assert question(track="[2]", hand="3 3c", last_turn=True) == "Last turn! No room. You hold 3 and 3."


@pytest.mark.parametrize(("track", "taken"), [("[2] 3", [2]), ("4 [2]", [4]), ("[2]", [])])
def test_the_next_penalty_is_from_the_track_whenever_the_caboose_can_leave_the_back_card(track, taken):
    state = position(track=track)
    assert next_penalties(state.track) == taken
    _, events = GAME.play(state, Pass())
    assert events[1].sentence(NAMES) == (
        f"You took a {taken[0]}." if taken else "You took a 1 from the draw pile."
    )
