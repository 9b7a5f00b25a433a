"""Each kind of broken game is found, with its rule, and with a seed and moves that lead there."""

import random

import pytest
from msgspec.structs import force_setattr

from support.plugins import PLUGINS, OhHell, Pig, oh_hell, pig
from tabletui import Choice, Event, IllegalMove, Setup, put, replace
from tabletui.core.check import games
from tabletui.core.check.contract import Rule
from tabletui.core.check.games import check_game, setups
from tabletui.core.check.replays import compare, positions
from tabletui.core.game import GameFault
from tabletui.core.plugins import guarded
from tabletui.core.timeline import Timeline

SETUP = Setup(3, "123456789012")


@pytest.mark.parametrize("kind", PLUGINS)
def test_a_sound_game_passes_with_every_number_of_players(kind):
    every = list(setups(kind.about, 1, "1"))
    assert [setup.players for setup in every] == list(kind.about.players)
    assert [check_game(kind(), setup) for setup in every] == [None] * len(every)


class Mutating(Pig):
    def play(self, state, move):
        after = super().play(state, move)
        if state.dice:
            force_setattr(state, "last_dice", state.dice)
        return after


class Unsavable(Pig):
    def play(self, state, move):
        after, events = super().play(state, move)
        return replace(after, last_dice=list(after.last_dice)), events


class Unrepeatable(Pig):
    dice = random.Random(1)

    def play(self, state, move):
        after, events = super().play(replace(state, seed=str(self.dice.random())), move)
        return replace(after, seed=state.seed), events


class Endless(Pig):
    def play(self, state, move):
        after, events = super().play(state, move)
        return replace(after, scores=state.scores), events


class Stuck(Pig):
    def moves(self, view):
        return super().moves(view) if len(view.dice) < 2 else []


class OutOfTurn(Pig):
    def moves(self, view):
        return super().moves(replace(view, seat=view.turn))


class Unseated(Pig):
    def view(self, state, seat):
        return super().view(state, None)


class Refusing(Pig):
    def play(self, state, move):
        if len(state.dice) == 2:
            raise IllegalMove("No.")
        return super().play(state, move)


class Lax(Pig):
    refuses_illegal_moves = True


class Misread(Pig):
    def parse(self, text):
        return super().parse("roll")


class Alike(Pig):
    def choices(self, view):
        return [Choice(("Go",), (move,)) for move in self.moves(view)]


class Unreachable(Pig):
    def choices(self, view):
        return super().choices(view)[:1]


class Pointless(Pig):
    def choices(self, view):
        return [replace(choice, subject="nothing") for choice in super().choices(view)]


class Forgetful(OhHell):
    def imagine(self, view, chance):
        return super().imagine(replace(view, seat=None, hand=()), chance)


class SeedInView(Pig):
    def view(self, state, seat):
        return replace(
            super().view(state, seat), last_dice=(int(state.seed) if state.seed.isdecimal() else 0,)
        )


class OpenView(oh_hell.OhHellView, frozen=True):
    hands: tuple


class HandsInView(OhHell):
    """Its `imagine` agrees with its view, by copying the secret."""

    def view(self, state, seat):
        view = super().view(state, seat)
        return OpenView(*(getattr(view, name) for name in view.__struct_fields__), state.hands)

    def imagine(self, view, chance):
        return replace(super().imagine(view, chance), hands=view.hands)


class DealTold(OhHell):
    def start(self, setup):
        state, events = super().start(setup)
        return state, (*events, Event("deal", (1, f" got {', '.join(map(str, state.hands[1]))}.")))


class HandHinted(OhHell):
    def play(self, state, move):
        after, events = super().play(state, move)
        ranks = sum(card.rank for card in state.hands[state.table.turn])
        return after, (*events, Event("hum", (f"The ranks add up to {ranks}.",)))


class HandDescribed(OhHell):
    def view(self, state, seat):
        self.latest = state
        return super().view(state, seat)

    def describe(self, view):
        return replace(super().describe(view), summary=(f"They hold {self.latest.hands}.",))


@pytest.mark.parametrize(
    ("kind", "rule", "words"),
    [
        (Mutating, Rule.IMMUTABLE, "was changed by playing"),
        (Unsavable, Rule.SAVABLE, "its last_dice was [], and is read back as ()"),
        (Unrepeatable, Rule.REPEATABLE, "differed the second time"),
        (Endless, Rule.ENDS, "has not ended after 500 random moves"),
        (Stuck, Rule.ENDS, "who has no move"),
        (OutOfTurn, Rule.TURNS, "a spectator has moves"),
        (Unseated, Rule.TURNS, "the view of seat 0 gives its seat as None"),
        (Refusing, Rule.LEGAL, "raised IllegalMove: No."),
        (Lax, Rule.LEGAL, "'hold' is not listed, but was accepted"),
        (Misread, Rule.TEXT, "'hold' is not read as Hold()"),
        (Alike, Rule.LABELS, "two choices are labelled 'Go'"),
        (Unreachable, Rule.CHOICES, "no choice makes 'hold'"),
        (Pointless, Rule.DESCRIPTION, "is the id of no item"),
        (Forgetful, Rule.IMAGINE, "seat 0 would see another hand"),
        (SeedInView, Rule.SECRETS, "holds the seed"),
        (HandsInView, Rule.SECRETS, "rebuilt from another's view"),
        (DealTold, Rule.SECRETS, "everybody is told what only seat 1 sees"),
        (HandHinted, Rule.SECRETS, "is told what their view hides: 'The ranks add up"),
        (HandDescribed, Rule.SECRETS, "depends on more than the view"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_a_broken_game_is_found(kind, rule, words, monkeypatch):
    monkeypatch.setattr(games, "MOST_MOVES", 500)
    failure = check_game(kind(), SETUP)
    assert (failure.broken.rule, failure.setup) == (rule, SETUP)
    assert words in str(failure.broken)


def test_a_plugin_with_no_move_is_told_the_same_in_play_as_by_check():
    game = guarded(Stuck, None)
    with pytest.raises(GameFault, match="who has no move"):
        game.moves(game.view(pig.State("1", (0, 0), (2, 2)), 0))
    assert "who has no move. Add one" in str(check_game(Stuck(), SETUP).broken)


def test_the_moves_of_a_failure_lead_to_its_position():
    failure, timeline = check_game(Stuck(), SETUP), Timeline.begin(Pig(), SETUP)
    for move in failure.moves:
        timeline = timeline.play(Pig().parse(move))
    assert len(timeline.state.dice) == 2


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"state": b'{"seed": "1", "scores": [0, 0, 0]}'}, "left the state's seed different"),
        ({"events": (Event("roll", ("Oink.",)),)}, "had other events"),
        ({"next_moves": ("hold", "roll")}, "were listed differently"),
    ],
)
def test_a_step_that_differs_in_another_process_is_found(change, words):
    ours = positions(Pig(), SETUP)
    assert compare(Pig(), SETUP, ours, ours) is None
    failure = compare(Pig(), SETUP, ours, put(tuple(ours), 2, replace(ours[2], **change)))
    assert (failure.broken.rule, len(failure.moves)) == (Rule.REPEATABLE, 2)
    assert words in str(failure.broken)
