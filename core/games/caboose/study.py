"""Loose Caboose's part of the balance report: which numbers are laid, and what comes of it."""

from collections.abc import Collection, Sequence

from ...study import Ban, Findings, Measure, Option
from .bots.judges import CabooseJudges
from .components import Components
from .moves import Lay, Move, Roll
from .state import State, View
from .view import legal_moves, view

PASSING = Option("Turns without a roll", "pass")

DERAILED = Measure("rolls_derailed", "Rolls that derail")
LAID = Measure("cards_a_roll", "Cards laid before a roll", is_share=False)


class CabooseStudy:
    def __init__(self, components: Components) -> None:
        self._components = components

    def options(self, variant: str) -> list[Option]:
        numbers = sorted({card.number for card in self._components.deck()})
        return [*map(_number, numbers), PASSING]

    def findings(self, states: Sequence[State], moves: Sequence[Move]) -> Findings:
        """Count each option once a turn, for the move that opens the turn."""
        offered: list[tuple[Option, int]] = []
        taken: list[tuple[Option, int]] = []
        rolls = derailed = 0
        for state, move, after in zip(states, moves, states[1:], strict=False):
            if not state.laid:
                choices = dict.fromkeys(map(_option, legal_moves(view(state, state.turn))))
                offered += [(option, state.turn) for option in choices]
                taken.append((_option(move), state.turn))
            if isinstance(move, Roll):
                _, _, short = state.track.advanced(sum(after.dice))
                rolls += 1
                derailed += short > 0
        measures: dict[Measure, tuple[float, float]] = {
            DERAILED: (derailed, rolls),
            LAID: (sum(isinstance(move, Lay) for move in moves), rolls),
        }
        # The last card is drawn either to begin the last turn, or as a penalty in the turn before.
        sudden = next(state for state in states if state.last_turn).over
        return Findings({"the last draw": not sudden, "a penalty card": sudden}, offered, taken, measures)

    def ban(self, options: Collection[Option]) -> Ban[View, Move]:
        """Bar options from a bot. A turn's plan has one number, so the usual judges will do."""

        def allows(view: View, move: Move) -> bool:
            return isinstance(move, Roll) or _option(move) not in options

        return Ban(allows, CabooseJudges(self._components))


def _number(number: int) -> Option:
    return Option("Card numbers", str(number))


def _option(move: Move) -> Option:
    return _number(move.card.number) if isinstance(move, Lay) else PASSING
