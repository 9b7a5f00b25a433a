"""The bots of a game that writes none."""

import pytest

from support.plugins import Mark, Market, Noughts, OhHell, Pig, Sell, Squares, oh_hell, pig
from tabletui import Chance, Setup, Standing, replace
from tabletui.core.analysis.hints import hints
from tabletui.core.analysis.puzzles import puzzles_from
from tabletui.core.analysis.review import review_game
from tabletui.core.bots.levels import choose
from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.bots.search import SCOUTS
from tabletui.core.bots.search_judges import ADVICE, EXPERT
from tabletui.core.game import mover_view
from tabletui.core.timeline import Timeline

PIG = Pig()


def chosen(game, state, level="expert", chance="1"):
    return choose(game, level, mover_view(game, state), Chance(chance))


def advised(game, state, chance="1"):
    *_, found = hints(game, mover_view(game, state), Chance(chance))
    return found[0].move


@pytest.mark.parametrize(
    ("scores", "dice", "move"),
    [
        ((0, 0), (4, 4), "roll"),
        ((0, 0), (6, 6, 6, 6, 6, 6), "hold"),
        ((96, 0), (4,), "hold"),
        ((50, 99), (6, 6, 6, 6, 3), "roll"),
    ],
)
def test_master_and_hints_know_when_to_hold_in_pig(scores, dice, move):
    state = pig.State("1", scores, dice)
    assert (str(chosen(PIG, state, "master")), str(advised(PIG, state))) == (move, move)


def test_a_lead_is_not_safe_just_because_a_random_rival_would_never_catch_it():
    """By Pig's exact solution, a roll wins 89% of the time, and holding on 98 wins 65%."""
    state = pig.State("1", (69, 76), (5, 6, 6, 6, 6))
    assert {advised(PIG, state, str(chance)) for chance in range(12)} == {pig.Roll()}


def test_a_move_is_not_dropped_for_a_run_of_lucky_deals():
    """One run of 12 throws in 9 has no 1, and makes any roll look like a sure gain."""

    class OneMoreRoll(Pig):
        def moves(self, view):
            return super().moves(view)[len(view.dice) > 10 :]

    game, state = OneMoreRoll(), pig.State("1", (0, 0), (6,) * 10)
    assert [advised(game, state, str(chance)) for chance in range(60)].count(pig.Roll()) <= 1


def test_a_view_may_hold_a_list_or_a_set_of_things_that_have_no_order():
    class Untidy(Pig):
        def view(self, state, seat):
            return replace(super().view(state, seat), last_dice=[frozenset({pig.Roll(), pig.Hold()})])

        def imagine(self, view, chance):
            return pig.State(chance.seed, view.scores, view.dice, (), view.turns_played)

    assert chosen(Untidy(), pig.State("1", (96, 90), (4,)), "normal") == pig.Hold()


@pytest.mark.parametrize(("squares", "square"), [("00.11....", 2), ("00..1....", 2), ("0........", 4)])
def test_it_wins_blocks_and_sees_a_fork_coming(squares, square):
    state = Squares(tuple(None if mark == "." else int(mark) for mark in squares))
    assert chosen(Noughts(), state) == Mark(square)


def test_it_bids_by_its_own_hand():
    game = OhHell()
    state, _ = game.start(Setup(2, "1", "short"))
    suit = state.table.trump.suit
    best = tuple(card for card in oh_hell.DECK if card.suit == suit and card != state.table.trump)[-3:]
    assert chosen(game, replace(state, hands=(best, state.hands[1]))) == oh_hell.Bid(3)


def test_alone_it_plays_for_points_and_for_few_if_the_lowest_wins():
    class Miserly(Market):
        about = replace(Market.about, lowest_wins=True)

        def standing(self, view):
            return Standing.by_points(view.money, "", over=view.turn is None, lowest_wins=True)

    state, _ = Market().start(Setup(1, "1"))
    assert chosen(Market(), state) == Sell((1, 2))
    assert not isinstance(chosen(Miserly(), state), Sell)


def test_a_seed_gives_one_game_and_another_seed_another():
    def moves(seed):
        game = Noughts()
        return [step.move for step in play_round(game, [bot_of(game, "normal")] * 2, seed, "full", 0)[1]]

    assert moves("1") == moves("1")
    assert len({tuple(moves(seed)) for seed in "12345"}) > 1


def test_its_work_is_bounded_by_steps():
    class Counted(OhHell):
        steps = 0

        def play(self, state, move):
            self.steps += 1
            return super().play(state, move)

    game = Counted()
    view = mover_view(game, game.start(Setup(6, "1"))[0])
    game.judges.yardstick(6)
    game.steps = 0
    list(game.judges.deep(view, Chance("1"), ADVICE))
    assert ADVICE.steps <= game.steps < 1.1 * ADVICE.steps


def test_the_game_alone_says_whether_it_has_luck():
    class Lucky(Noughts):
        has_luck, deals = True, 0

        def imagine(self, view, chance):
            self.deals += 1
            return super().imagine(view, chance)

    chosen(game := Lucky(), Squares())
    assert game.deals == EXPERT.deals + SCOUTS


@pytest.mark.parametrize(("stronger", "weaker"), [("easy", "random"), ("normal", "easy")])
def test_a_quick_bot_beats_the_one_below(stronger, weaker):
    game = Noughts()
    bots = [bot_of(game, stronger), bot_of(game, weaker)]
    assert sum(play_round(game, bots, "1", "full", number)[0].wins[0] for number in range(30)) > 17


def test_hints_use_the_games_own_labels_and_give_chances():
    *_, found = hints(Noughts(), Noughts().view(Squares((0, 0, None, 1, 1, *[None] * 4)), 0), Chance("1"))
    assert (found[0].reason, found[0].value) == ("Mark the top right", "Estimate: 100% to win")


def test_a_blunder_becomes_a_puzzle():
    setup, blunders = Setup(2, "11"), 0
    timeline = Timeline.begin(PIG, setup)
    while (view := mover_view(PIG, timeline.state)).turn is not None:
        enough = min((60, 20)[view.turn], 100 - view.scores[view.turn])
        blunders += sum(view.dice) > 45
        timeline = timeline.play(pig.Hold() if sum(view.dice) >= enough else pig.Roll())
    *_, review = review_game(timeline, setup.seed, "")
    assert blunders and not review.seats[1].mistakes
    assert {puzzle.best for puzzle in puzzles_from(review, timeline, setup, "", 0)} == {"hold"}
