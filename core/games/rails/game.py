"""The Deck Learning Rail Game, as the `Game` that shared code sees."""

from functools import cached_property
from typing import TYPE_CHECKING

from ...chance import Chance
from ...description import Choices, Description, Phrase, Taps
from ...events import Events
from ...game import RULE_BOOKS, Game, Setup, Standing
from . import view as views
from .components import Components
from .lid import LID
from .moves import Move, parse
from .rules import pacing, referee
from .rules.cards import Result
from .rules.legal import legal_moves
from .state import State, View
from .words import narrator
from .words.recap import recap

if TYPE_CHECKING:
    from .bots.judges import RailsJudges
    from .bots.master import RailsMaster
    from .study import RailsStudy


class Rails(Game[State, View, Move]):
    about = LID.about
    components_type = Components
    state_type = State
    refuses_illegal_moves = True
    rule_book = RULE_BOOKS / "rails.md"
    board = LID.board
    long_turns = True

    def __init__(self, components: Components) -> None:
        self.components = components

    def start(self, setup: Setup) -> Result:
        return referee.start(self.components, setup)

    def moves(self, view: View) -> list[Move]:
        if view.turn is None or view.turn != view.seat:
            return []
        return legal_moves(self.components, view.position, view.hand)

    def view(self, state: State, seat: int | None) -> View:
        return views.view(state, seat)

    def parse(self, text: str) -> Move:
        return parse(text)

    def describe(self, view: View) -> Description:
        from .description import describe

        return describe(self.components, view)

    def choices(self, view: View) -> Choices:
        from .choices.spoken import Spoken

        if view.turn is None or view.turn != view.seat:
            return []
        return Spoken(self.components, view).choices()

    def taps(self, view: View) -> Taps:
        from .choices.taps import taps

        return taps(self.components, view) if view.is_my_turn else {}

    def goes_with(self, move: Move, following: Move) -> bool:
        return pacing.goes_with(move, following)

    def play(self, state: State, move: Move) -> Result:
        return referee.play(self.components, state, move)

    def unasked(self, view: View) -> Move | None:
        return pacing.unasked(self.components, view)

    def plan(self, view: View, first: Move) -> tuple[tuple[Move, ...], str]:
        return self.judges.plan(view, (first,))

    def imagine(self, view: View, chance: Chance) -> State:
        return views.imagine(self.components, view, chance)

    def standing(self, view: View) -> Standing:
        return views.standing(self.components, view)

    @cached_property
    def judges(self) -> "RailsJudges":
        from .bots.judges import RailsJudges

        return RailsJudges(self.components)

    def retell(self, turn: Events) -> Events:
        return narrator.retell(turn)

    def recap(self, events: Events, seat: int, after: View | None = None) -> Phrase:
        return recap(self.components, events, seat, after)

    def what_scored(self, view: View, seat: int) -> str:
        return narrator.what_scored(self.components, view, seat)

    def master(self, judges: "RailsJudges") -> "RailsMaster":
        from .bots.master import RailsMaster

        return RailsMaster(self.components, judges)

    def study(self) -> "RailsStudy":
        from .study import RailsStudy

        return RailsStudy(self.components)
