"""The bots of a game that writes none."""

import pytest

from support.plugins import Mark, Market, Noughts, OhHell, Pig, Sell, Squares, oh_hell, pig
from tabletui import Chance, Setup, Standing, replace
from tabletui.core.analysis.hints import hints
from tabletui.core.analysis.puzzles import puzzles_from
from tabletui.core.analysis.review import review_game
from tabletui.core.bots.levels import choose
from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.bots.search_judges import EXPERT
from tabletui.core.game import mover_view
from tabletui.core.timeline import Timeline

PIG = Pig()


def chosen(game, state, level="expert", chance="1"):
    return choose(game, level, mover_view(game, state), Chance(chance))


@pytest.mark.parametrize("level", ["expert", "master"])
@pytest.mark.parametrize(
    ("scores", "dice", "move"),
    [
        ((0, 0), (4, 4), "roll"),
        ((0, 0), (6, 6, 6, 6, 6, 6), "hold"),
        ((96, 0), (4,), "hold"),
        ((50, 99), (6, 6, 6, 6, 3), "roll"),
    ],
)
def test_it_knows_when_to_hold_in_pig(level, scores, dice, move):
    assert str(chosen(PIG, pig.State("1", scores, dice), level)) == move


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
    choose(game, "expert", view, Chance("1"))
    assert EXPERT.steps <= game.steps < 1.1 * EXPERT.steps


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
