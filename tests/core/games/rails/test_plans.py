"""Choices that are several moves, and plans for a turn."""

import re

import pytest

from support.games import played
from support.rails import FIRST_TURNS
from tabletui.core.analysis.chances_by_turn import turn_starts
from tabletui.core.analysis.decisions import as_played
from tabletui.core.analysis.hints import hints
from tabletui.core.chance import Chance
from tabletui.core.game import Setup, mover_view
from tabletui.core.games.rails.moves import Done, Engine
from tabletui.core.games.rails.words.plans import foreseen, plan
from tabletui.core.registry import first_box
from tabletui.core.timeline import Timeline

GAME = first_box("rails").game
TURN = "action build; track 1,0; role fund +1; take money; discard upgrade; done"


def after(moves):
    timeline = Timeline.begin(GAME, Setup(2, "118"))
    for move in moves.split("; "):
        timeline = timeline.play(GAME.parse(move))
    return timeline


def stops(timeline, step):
    while timeline := step(timeline, [0]):
        yield timeline.cursor


def test_undo_and_redo_stop_only_where_a_person_was_asked():
    assert list(stops(after(TURN), Timeline.undone)) == [4, 2, 0]
    assert list(stops(after(TURN).at(0), Timeline.redone)) == [2, 4, 6]


def test_tokens_in_one_cell_a_city_and_a_delivery_are_each_undone_whole():
    timeline = after("; ".join(FIRST_TURNS))
    undone = [FIRST_TURNS[cursor] for cursor in stops(timeline, Timeline.undone)]
    assert undone[:3] == ["role deliver +2", "action fund", "done"]
    assert "track 1,0" not in undone


def test_clean_up_is_asked_for_except_in_the_last_round():
    whole = played("rails")
    seen = set()
    for there in map(whole.at, range(whole.cursor)):
        view = mover_view(whole.game, there.state)
        if view.position.phase == "clean-up" and view.hand:
            seen.add((view.position.round == view.position.last_round, there.forced_move() is not None))
    assert seen == {(False, False), (True, True)}


def test_what_is_foreseen_holds_no_card_that_is_yet_to_be_drawn():
    view = mover_view(GAME, after(TURN).at(0).state)
    assert foreseen(GAME.components, view, [Engine()]).hand == view.hand


@pytest.mark.parametrize("players", [2, 4])
def test_every_plan_can_be_played_whatever_turns_up_and_offers_no_choice(players):
    whole = played("rails", players)
    game = whole.game
    for cursor in range(0, whole.cursor, 5):
        there = whole.at(cursor)
        view = mover_view(game, there.state)
        moves, words = game.plan(view, game.parse(whole.steps[cursor + 1].move))
        for move in moves:
            there = there.play(move)
        end = game.view(there.state, None)
        assert end.position.phase == "clean-up" or end.turns_played > view.turns_played
        assert not re.search(r"\bor\b|\d,-?\d", words)


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (TURN, "Lay 1 track east of {0}, then take $2"),
        (
            "action build; done; role fund; take money",
            "Play a Build card, and do nothing with it, then take $1",
        ),
        ("action build", "Play a Build card"),
        ("done; role build", "Skip the Action, then take the Build card"),
    ],
)
def test_a_past_turn_is_told_as_far_as_it_went(moves, words):
    timeline = after(moves)
    first_city = timeline.state.position.map.cities[0].name.title()
    assert as_played(timeline, 0).words == words.format(first_city)


def test_a_plan_that_would_waste_an_action_skips_it():
    def idle(view):
        return (Done(),) if Done() in GAME.moves(view) else (GAME.moves(view)[0],)

    view = mover_view(GAME, after(TURN).at(0).state)
    moves, words = plan(GAME.components, view, (GAME.parse("action build"),), idle)
    assert moves[0] == Done() != moves[1] and words.startswith("Skip the Action, then")


def test_every_past_step_has_words_that_name_what_was_bought_built_and_delivered():
    whole = played("rails", 3, level="random")
    for cursor in range(whole.cursor):
        moves, words, _ = as_played(whole, cursor)
        made = [str(move).split() for move in moves]
        named = [each[1] for each in made if each[0] in ("place", "buy", "throw", "deliver", "shift")]
        assert all(name in words.lower() for name in named), words
        assert bool(re.search(r"(?i)\blay ", words)) == any(each[0] == "track" for each in made), words


def test_a_hint_gives_the_action_and_the_role():
    *_, found = hints(GAME, mover_view(GAME, after(TURN).at(0).state), Chance("mind"))
    assert all(", then " in hint.reason and hint.then for hint in found)


def test_each_hint_says_what_sets_it_apart():
    whole = played("rails")
    for cursor in turn_starts(whole)[2:-2:6]:
        *_, (best, *others) = hints(
            whole.game, mover_view(whole.game, whole.at(cursor).state), Chance("mind")
        )
        assert best.value.startswith(("This ", "The next best "))
        assert all(hint.value.startswith(("This ", "The best ")) for hint in others)


def test_track_that_is_spread_wide_is_told_briefly():
    timeline = played("rails", 4)
    game, found = timeline.game, []
    for cursor, step in enumerate(timeline.steps[1:]):
        if step.move.startswith("role build"):
            found.append(game.plan(mover_view(game, timeline.steps[cursor].state), game.parse(step.move))[1])
    assert any("cells, starting" in words for words in found)
    assert max(words.lower().count("lay ") for words in found) <= 2
