"""Loose Caboose, as the `Game` that shared code sees."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ...chance import Chance
from ...description import Choices, Description, Phrase
from ...events import Event, Events
from ...game import RULE_BOOKS, Game, IllegalMove, Setup, Standing, Tally
from ...wording import count
from . import narrator, rules
from . import view as views
from .choices import choices
from .components import Components
from .description import describe
from .event_kinds import EventKind
from .lid import LID
from .moves import Lay, Move, Pass, Roll, parse
from .state import State, View

if TYPE_CHECKING:
    from .bots.judges import CabooseJudges
    from .bots.master import CabooseMaster
    from .study import CabooseStudy


class Caboose(Game[State, View, Move]):
    about = LID.about
    components_type = Components
    refuses_illegal_moves = True
    rule_book = RULE_BOOKS / "caboose.md"
    board = LID.board

    def __init__(self, components: Components) -> None:
        self.components = components

    def start(self, setup: Setup) -> rules.Result:
        return rules.start(self.components, setup)

    def view(self, state: State, seat: int | None) -> View:
        return views.view(state, seat)

    def moves(self, view: View) -> Sequence[Move]:
        return views.legal_moves(view)

    def standing(self, view: View) -> Standing:
        return views.standing(view)

    def parse(self, text: str) -> Move:
        return parse(text)

    def play(self, state: State, move: Move) -> rules.Result:
        if state.over:
            raise IllegalMove("The game is over.")
        match move:
            case Lay():
                return rules.lay(state, move)
            case Roll():
                return rules.roll(self.components, state)
            case Pass():
                return rules.pass_turn(state)

    def imagine(self, view: View, chance: Chance) -> State:
        return views.imagine(self.components, view, chance)

    def describe(self, view: View) -> Description:
        return describe(self.components, view)

    def choices(self, view: View) -> Choices:
        return choices(self.components, view)

    def recap(self, events: Events, seat: int, after: View | None = None) -> Phrase:
        return narrator.recap(events, seat)

    def tally(self, events: Iterable[Event]) -> list[Tally]:
        rolled = Counter(face for event in events if event.kind == EventKind.ROLL for face in event.figures)
        die = self.components.die
        return [
            Tally(count(face, "wheel"), rolled[face], rolled.total() * die.count(face) / len(die))
            for face in sorted(set(die))
        ]

    @cached_property
    def judges(self) -> "CabooseJudges":
        from .bots.judges import CabooseJudges

        return CabooseJudges(self.components)

    def what_scored(self, view: View, seat: int) -> str:
        return narrator.what_scored(view, seat)

    def master(self, judges: "CabooseJudges") -> "CabooseMaster":
        from .bots.master import CabooseMaster

        return CabooseMaster(self.components, judges)

    def study(self) -> "CabooseStudy":
        from .study import CabooseStudy

        return CabooseStudy(self.components)
