"""Thinking is bounded whatever the components. Work is counted in lines run, which no machine changes.

The limits are about what the times in docs/bots.md allow. `benchmarks/heavy.py` measures those.
"""

import sys
from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from support import heavy
from tabletui.core.analysis.hints import MOST_PLANS, hints
from tabletui.core.bots.levels import choose
from tabletui.core.chance import Chance
from tabletui.core.game import mover_view

NORMAL_LINES = 1_200_000
EXPERT_LINES = 12_000_000


@contextmanager
def at_most(lines):
    """Fail as soon as more are run, since work without a bound might take hours."""
    run = 0

    def count(frame, event, argument):
        nonlocal run
        run += 1
        if run > lines:
            pytest.fail(f"still thinking after {lines:,} lines")
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(earlier)


def hardest(case):
    make_game, hard_turns = heavy.CASES[case]
    game = make_game()
    state = hard_turns(game)[-1]
    # Loading the judges' code is not thinking.
    assert game.judges
    while len(moves := game.moves(mover_view(game, state))) == 1:
        state, _ = game.play(state, moves[0])
    return game, heavy.afresh(game, state)


@pytest.mark.parametrize("case", heavy.CASES)
def test_normal_moves_after_a_fixed_amount_of_work(case):
    game, state = hardest(case)
    turn = mover_view(game, state).turns_played
    for _ in range(3):
        if (view := mover_view(game, state)).turns_played == turn:
            with at_most(NORMAL_LINES):
                state, _ = game.play(state, choose(game, "normal", view, Chance("1")))
            state = heavy.afresh(game, state)


def test_normal_does_not_survey_the_map_for_every_size_of_boost():
    game, state = hardest("rails, 40 cheap cities in a block")
    view = mover_view(game, state.at(replace(state.position, phase="role")))
    with at_most(NORMAL_LINES):
        assert choose(game, "normal", view, Chance("1")).role == "deliver"


@pytest.mark.parametrize(
    "case",
    [
        "caboose, a fast die and 480 cards",
        "caboose, the longest derailment",
        "caboodle, 35 pictures",
        "rails, with uneven links",
    ],
)
@pytest.mark.parametrize("level", ["expert", "master"])
def test_the_deep_bots_move_after_a_fixed_amount_of_work(case, level):
    game, state = hardest(case)
    view = mover_view(game, state)
    with at_most(EXPERT_LINES):
        assert choose(game, level, view, Chance("1")) in game.moves(view)


def test_hints_give_up_on_plans_that_are_all_alike_and_can_be_stopped_between_two(monkeypatch):
    game, state = hardest("rails, 40 cheap cities in a block")
    view, planned = mover_view(game, state), []

    def plan(view, begun):
        planned.append(begun)
        return begun, "The same again"

    monkeypatch.setattr(game.judges, "plan", plan)
    pauses = {len(planned) for _ in hints(game, view, Chance("1"))}
    assert len(game.moves(view)) > MOST_PLANS
    assert pauses == set(range(MOST_PLANS + 1))
