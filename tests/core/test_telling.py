"""The log's sentences, what scored, and the test of the dice."""

import random
import re
from collections import Counter
from itertools import pairwise

import pytest

from support.games import EVERY_TABLE, played
from tabletui.core.analysis.fairness import chance_of, verdict
from tabletui.core.events import Event
from tabletui.core.game import Game, Tally
from tabletui.core.log import folded, turns
from tabletui.core.registry import open_box

NAMES = "Al", "Bo", "Cy", "Di", "Ed", "Flo"


@pytest.mark.parametrize(("game_id", "players"), EVERY_TABLE)
def test_every_event_is_in_one_turn_and_every_secret_in_its_owners(game_id, players):
    timeline = played(game_id, players)
    found = list(turns(timeline))
    assert [e for turn in found for e in turn.events] == [e for step in timeline.played for e in step.events]
    assert [turn.number for turn in found] == list(range(len(found)))
    assert len(found) == timeline.game.view(timeline.state, None).turns_played + 2
    assert all(event.secret_of in (None, turn.seat) for turn in found for event in turn.events)


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ([(0, " laid a 2."), (0, " laid a 2."), (0, " passed.")], "Al laid a 2 ×2 and passed."),
        ([(0, " rolled and fell."), (0, " cancelled a 3!")], "Al rolled and fell; cancelled a 3!"),
        ([(0, " built."), (1, " got $1."), (0, " drew.")], "Al built and drew. Bo got $1."),
    ],
)
def test_a_turn_folds_into_a_sentence(words, sentence):
    assert folded(tuple(Event("any", each) for each in words), 0, NAMES) == sentence


def test_a_scored_turn_of_dice_is_told_by_the_dice_that_it_ended_on():
    timeline = played("caboodle")
    turn = list(turns(timeline))[1]
    sentence = folded(timeline.game.retell(turn.events), turn.seat, NAMES)
    assert sentence == "Al got snail ×2, ladybug ×2, & and turtle in 3 rolls; scored 10 in Shells."


def test_what_scored_in_the_rail_game_adds_up_to_the_score():
    timeline = played("rails")
    view = timeline.game.view(timeline.state, None)
    for seat, score in enumerate(timeline.game.standing(view).scores):
        words = timeline.game.what_scored(view, seat).replace(";", "").replace(",", "").split()
        points = [w.strip("()") for w, then in pairwise([*words, ""]) if "(" in w or then == "from"]
        assert sum(map(int, points)) == score.total


def test_a_game_with_no_narrator_of_its_own_is_told_from_its_scores():
    timeline = played("caboose")
    view = timeline.game.view(timeline.state, None)
    assert Game.what_scored(timeline.game, view, 0) == "Face down 6 and Face up 2"
    assert timeline.game.what_scored(view, 0) == "a 2 face up; a 2 and a 4 face down"


@pytest.mark.parametrize("game_id", ["caboose", "caboodle"])
def test_fair_dice_get_each_chance_as_often_as_it_says(game_id):
    game, dice = open_box(game_id).game, random.Random(1)

    def game_of_rolls():
        if game_id == "caboose":
            return (Event("roll", (), figures=tuple(dice.choices(game.components.die, k=70))),)
        return (Event("roll", (), figures=tuple(n % 6 * 6 + dice.randrange(6) for n in range(180))),)

    games = [game_of_rolls() for _ in range(600)]
    chances = [chance_of(game.tally(rolls), game.dice(rolls)) for rolls in games]
    for level in (0.05, 0.5):
        assert sum(chance < level for chance in chances) / 600 == pytest.approx(level, abs=0.02 + level / 15)


@pytest.mark.parametrize(
    ("heads", "tails", "words"),
    [(2, 0, "Too few"), (55, 45, "Yes.* 3 games in 10"), (62, 38, "unusual.* 1 game in 6."), (80, 20, "odd")],
)
def test_the_verdict_on_a_coin(heads, tails, words):
    due = (heads + tails) / 2
    said = verdict(chance_of([Tally("heads", heads, due), Tally("tails", tails, due)], Counter()))
    assert re.search(words, said), said


def test_you_has_a_capital_only_at_the_start_of_a_sentence():
    paid = Event("paid", (0, " paid ", 1, " and ", 0, ". ", 0, " won."))
    assert paid.sentence(["You", "Al"]) == "You paid Al and you. You won."
