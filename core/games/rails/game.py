"""The Deck Learning Rail Game, as the `Game` that shared code sees."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from ...chance import Chance
from ...events import Event
from ...game import About, Setup, Standing, Tally
from . import view as views
from .components import MOST_PLAYERS, Components
from .moves import Move, parse
from .rules import pacing, referee
from .rules.cards import Result
from .rules.legal import legal_moves
from .state import State, View
from .words import plans

if TYPE_CHECKING:
    from .bots.judges import RailsJudges
    from .bots.master import RailsMaster
    from .study import RailsStudy
    from .words.narrator import RailsNarrator


class Rails:
    about: ClassVar[About] = About(
        "rails",
        "Deck Learning Rail Game",
        "Strategy: build cities, deliver cubes, and learn by doing.",
        players=range(2, MOST_PLAYERS + 1),
    )
    components_type: ClassVar[type[Struct]] = Components
    state_type: ClassVar[type[Struct]] = State

    view = staticmethod(views.view)
    parse = staticmethod(parse)
    goes_with = staticmethod(pacing.goes_with)

    def __init__(self, components: Components) -> None:
        self.components = components

    def start(self, setup: Setup) -> Result:
        return referee.start(self.components, setup)

    def moves(self, view: View) -> list[Move]:
        if view.turn is None or view.turn != view.seat:
            return []
        return legal_moves(self.components, view.position, view.hand)

    def play(self, state: State, move: Move) -> Result:
        return referee.play(self.components, state, move)

    def unasked(self, view: View) -> Move | None:
        return pacing.unasked(self.components, view)

    def plan(self, view: View, first: Move) -> tuple[tuple[Move, ...], str]:
        return plans.plan(self.components, view, first, self.judges.quick)

    def imagine(self, view: View, chance: Chance) -> State:
        return views.imagine(self.components, view, chance)

    def standing(self, view: View) -> Standing:
        return views.standing(self.components, view)

    def tally(self, events: Iterable[Event]) -> list[Tally]:
        return []

    @cached_property
    def judges(self) -> "RailsJudges":
        from .bots.judges import RailsJudges

        return RailsJudges(self.components)

    def narrator(self) -> "RailsNarrator":
        from .words.narrator import RailsNarrator

        return RailsNarrator(self, self.components)

    def master(self, judges: "RailsJudges") -> "RailsMaster":
        from .bots.master import RailsMaster

        return RailsMaster(self.components, judges)

    def study(self) -> "RailsStudy":
        from .study import RailsStudy

        return RailsStudy(self.components)
