"""A short Pig that has judges of its own, but no master. Roll until you hold or throw a 1."""

from functools import cached_property
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tabletui.core import base, game
from tabletui.core.chance import Chance
from tabletui.core.description import Description, totals
from tabletui.core.events import Event
from tabletui.core.judges import Verdict
from tabletui.core.tuples import added

ROUNDS = 5
A_TURN = 8.1


class Roll(base.Move, frozen=True):
    is_roll: ClassVar[bool] = True

    def __str__(self):
        return "roll"


class Hold(base.Move, frozen=True):
    def __str__(self):
        return "hold"


class State(Struct, frozen=True):
    seed: str
    scores: tuple[int, ...]
    pot: int = 0
    turns_played: int = 0


class View(base.View, frozen=True):
    scores: tuple[int, ...]
    pot: int


class Judges:
    slip = 12.0

    def quick(self, view):
        return {Roll(): (view.pot + 4) * 5 / 6, Hold(): view.pot}

    def deep(self, view, chance):
        yield [Verdict(move, points) for move, points in self.quick(view).items()]

    def explain(self, view, move):
        return f"{str(move).title()} with {view.pot} in the pot"

    def outlook(self, view, chance):
        players = len(view.scores)
        return view.scores[view.seat] + A_TURN * (
            ROUNDS - (view.turns_played + players - 1 - view.seat) // players
        )


class Pig(game.Game[State, View, Roll | Hold]):
    about = game.About("pig", "Pig", "Push your luck.", range(1, 4), has_secrets=False)

    def __init__(self, components=None):
        self.components = components

    @cached_property
    def judges(self):
        return Judges()

    def start(self, setup):
        return State(setup.seed, (0,) * setup.players), ()

    def view(self, state, seat):
        rounds, turn = divmod(state.turns_played, len(state.scores))
        return View(seat, turn if rounds < ROUNDS else None, state.turns_played, state.scores, state.pot)

    def moves(self, view):
        return [Roll(), Hold()] if view.turn is not None and view.turn == view.seat else []

    def play(self, state, move):
        ended = replace(state, pot=0, turns_played=state.turns_played + 1)
        if move == Hold():
            return replace(ended, scores=added(state.scores, self.view(state, None).turn, state.pot)), ()
        face = 1 + Chance(state.seed).below(6, state.turns_played, state.pot)
        rolled = Event("roll", (f"A {face}.",), reveals=True)
        return ended if face == 1 else replace(state, pot=state.pot + face), (rolled,)

    def imagine(self, view, chance):
        return State(chance.seed, view.scores, view.pot, view.turns_played)

    def standing(self, view):
        scores = tuple(game.Score((("Banked", score),), (score,)) for score in view.scores)
        return game.Standing(scores, "", view.turn is None)

    def describe(self, view):
        return Description(totals(view.scores), (f"The pot is {view.pot}.",), ())

    def parse(self, text):
        return Roll() if text == "roll" else Hold()
