"""Icons, starting money, copies, negative VP and larger hands, each tried on 0.1.0's cards."""

import pytest
from msgspec.structs import replace

from tabletui.core.bots.match import bot_of, play_out
from tabletui.core.chance import Chance
from tabletui.core.game import BadInput, IllegalMove, Setup, mover_view
from tabletui.core.registry import first_box, open_box

AGENT = 'name = "Land Agent", cost = 3, effects = { station_discount = 1 }'


def game_with(keys="", agent=AGENT):
    text = first_box("rails").text.replace("movement_per_icon = 1", f"movement_per_icon = 1\n{keys}")
    return open_box("rails", text.replace(AGENT, agent)).game


def card(effects, copies=1):
    return f'name = "Land Agent", cost = 0, copies = {copies}, effects = {{ {effects} }}'


def position(game, hand=("build", "build", "fund", "fund"), techs=(), **table):
    state, _ = game.start(Setup(2, "1"))
    there = state.position
    deck = list(there.mover.cards)
    for role in hand:
        deck.remove(role)
    there = replace(there.with_mover(replace(there.mover, techs=techs)), **table)
    return replace(state.at(there).with_hand(hand), decks=(tuple(deck),) * 2)


def play(game, state, *moves):
    for move in moves:
        state, _ = game.play(state, game.parse(move))
    return state


def legal(game, state):
    return [str(move) for move in game.moves(mover_view(game, state))]


def preview(game, state, move):
    return game.judges.explain(mover_view(game, state), game.parse(move))


def test_the_card_taken_and_each_boost_give_all_their_icons_and_a_techs_icon_is_one():
    game = game_with("role_icons = { fund = 3 }", card('icons = ["fund"]'))
    state = position(game, techs=("land agent",), phase="role")
    assert preview(game, state, "role fund +1").startswith("Fund Role, 7 icons: take $7")
    assert play(game, state, "role fund +1", "take money").position.mover.money == 7
    assert play(game, state, "role build +1").position.task.icons == 2


def test_an_action_takes_no_notice_of_icons():
    game = game_with("role_icons = { fund = 3 }")
    assert play(game, position(game), "action fund", "take money").position.mover.money == 1


def test_starting_money_goes_by_turn_order_whoever_starts():
    game, starters = game_with("starting_money = { three = [1, 2, 5] }"), set()
    for seed in "123456":
        there = game.start(Setup(3, seed))[0].position
        assert [there.players[(there.first + place) % 3].money for place in range(3)] == [1, 2, 5]
        starters.add(there.first)
    assert len(starters) > 1
    assert [player.money for player in game.start(Setup(2, "1"))[0].position.players] == [0, 0]


def test_copies_are_all_in_the_deck_and_each_move_is_listed_once():
    game = game_with(agent=card('action = "fund"', copies=3))
    start, _ = game.start(Setup(2, "1"))
    assert (start.position.upgrade_pool + start.upgrade_deck).count("land agent") == 3
    state = position(game, techs=("land agent",) * 2)
    assert legal(game, state).count("use land agent") == 1
    state = play(game, position(game, hand=("upgrade",), upgrade_pool=("land agent",) * 2), "action upgrade")
    assert legal(game, state) == ["buy land agent", "throw land agent", "done"]
    assert play(game, state, "buy land agent").position.upgrade_pool[0] == "land agent"


def test_an_imagined_deck_holds_the_copies_that_are_not_in_sight():
    game = game_with(agent=card("vp = 1", copies=5))
    view = mover_view(game, position(game, techs=("land agent",), upgrade_pool=("land agent",)))
    assert game.imagine(view, Chance("dream")).upgrade_deck.count("land agent") == 3


def test_negative_vp_count_for_each_copy_and_say_so():
    game = game_with(agent=card("toll = 1, vp = -2", copies=2))
    state = position(game, techs=("land agent",) * 2)
    assert game.standing(game.view(state, None)).scores[state.position.turn].total == -4
    assert game.components.upgrade["land agent"].effects.text.endswith("Lose 2 VP at the end.")


def test_a_larger_hand_is_drawn_to_and_may_be_kept():
    game = game_with(agent=card("hand = 2"))
    state = position(game, techs=("land agent",), phase="clean-up")
    assert preview(game, state, "done") == "Keep 4 cards, and draw 2"
    assert preview(game, state, "discard all") == "Discard your hand, and draw 6"
    assert len(play(game, state, "done").hands[state.position.turn]) == 6
    six = ("build", "build", "deliver", "deliver", "fund", "fund")
    assert "done" in legal(game, position(game, six, ("land agent",), phase="clean-up"))
    with pytest.raises(IllegalMove, match="Discard down to 6 cards"):
        play(game, position(game, (*six, "upgrade"), ("land agent",), phase="clean-up"), "done")


def test_bots_finish_a_game_with_every_new_key_at_its_limit():
    keys = "role_icons = { build = 3, deliver = 3, fund = 3, upgrade = 3 }\nstarting_money.two = [20, 20]"
    game = game_with(keys, card('hand = 1, vp = -1, icons = ["deliver"]', copies=4))
    *_, last = steps = list(play_out(game, Setup(2, "1"), [bot_of(game, "normal")] * 2))
    assert last.state.position.over
    assert max(len(hand) for step in steps for hand in step.state.hands) > 4


@pytest.mark.parametrize(
    ("keys", "agent", "complaint"),
    [
        ("role_icons = { build = 0 }", AGENT, "role_icons.build: expected a whole number >= 1"),
        ("starting_money = { three = [1, 2] }", AGENT, "starting_money.three: expected a list of length 3"),
        ("", card("hand = 2", copies=3), "upgrades: together they make a hand of 10, and the limit is 8"),
        ("", card("vp = 1", copies=0), "copies: expected a whole number >= 1"),
        (
            "",
            card("vp = 1", copies=9) + ' }, { name = "Twin", cost = 1, copies = 9, effects = { vp = 1 }',
            "upgrades: with their copies there are 35, and the limit is 30",
        ),
    ],
)
def test_limits(keys, agent, complaint):
    with pytest.raises(BadInput, match=complaint):
        game_with(keys, agent)
