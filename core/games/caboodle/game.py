"""Kit & Caboodle, as the `Game` that shared code sees."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from ...chance import Chance
from ...components import fingerprint
from ...description import Choices, Description, Phrase, Taps
from ...events import Event, Events, fold
from ...game import RULE_BOOKS, Die, Game, IllegalMove, Setup, Standing, Tally
from . import narrator, rules
from . import view as views
from .choices import choices, taps
from .components import FACES, Components
from .description import describe
from .event_kinds import EventKind
from .lid import LID
from .moves import Move, Roll, Score, parse
from .scoring import Scorer
from .sheet import CATEGORIES, VARIANTS
from .state import State, View

if TYPE_CHECKING:
    from .bots.judges import CaboodleJudges
    from .bots.master import CaboodleMaster
    from .study import CaboodleStudy


class Caboodle(Game[State, View, Move]):
    about = LID.about
    components_type = Components
    refuses_illegal_moves = True
    rule_book = RULE_BOOKS / "caboodle.md"
    board = LID.board

    def __init__(self, components: Components) -> None:
        self.components = components
        self.scorer = Scorer(components)
        self._solutions: dict[str, bytes] = {}

    def start(self, setup: Setup) -> rules.Result:
        return rules.start(self.components, setup)

    def view(self, state: State, seat: int | None) -> View:
        return views.view(state, seat)

    def moves(self, view: View) -> Sequence[Move]:
        return views.legal_moves(view)

    def imagine(self, view: View, chance: Chance) -> State:
        return views.imagine(view, chance)

    def standing(self, view: View) -> Standing:
        return views.standing(view)

    def parse(self, text: str) -> Move:
        return parse(text)

    def play(self, state: State, move: Move) -> rules.Result:
        if not state.position.turns_left:
            raise IllegalMove("The game is over.")
        match move:
            case Roll():
                return rules.roll(self.components, state, move)
            case Score():
                return rules.score(self.scorer, state, move.category)

    def describe(self, view: View) -> Description:
        return describe(self.scorer, view)

    def choices(self, view: View) -> Choices:
        return choices(self.scorer, view)

    def taps(self, view: View) -> Taps:
        return taps(self.scorer, view)

    def tally(self, events: Iterable[Event]) -> list[Tally]:
        thrown = [
            divmod(figure, FACES)
            for event in events
            if event.kind == EventKind.ROLL
            for figure in event.figures
        ]
        dice = self.components.dice
        rolled = Counter(dice[die][face] for die, face in thrown)
        possible = Counter(face for die, _ in thrown for face in dice[die])
        return [Tally(face, rolled[face], possible[face] / FACES) for face in self.components.pictures()]

    @cached_property
    def judges(self) -> "CaboodleJudges":
        from .bots.judges import CaboodleJudges

        return CaboodleJudges(self.components, self.solution)

    def retell(self, turn: Events) -> Events:
        return narrator.retell(self.components, turn)

    def recap(self, events: Events, seat: int, after: View | None = None) -> Phrase:
        return fold(tuple(event for event in events if event.kind == EventKind.SCORE), seat)

    def what_scored(self, view: View, seat: int) -> str:
        return narrator.what_scored(view, seat)

    def dice(self, events: Events) -> Counter[Die]:
        return narrator.dice_thrown(self.components, events)

    def master(self, judges: "CaboodleJudges") -> "CaboodleMaster":
        from .bots.master import CaboodleMaster

        return CaboodleMaster(judges, fingerprint(self.components))

    def study(self) -> "CaboodleStudy":
        from .study import CaboodleStudy

        return CaboodleStudy(self.scorer, self.judges)

    def solution(self, variant: str) -> bytes | None:
        if variant not in self._solutions:
            shipped = self.data_folder() / f"{fingerprint(self.components)}-{variant}.solved"
            if shipped.exists():
                self.learn(variant, shipped.read_bytes())
        return self._solutions.get(variant)

    def solve(self, variant: str) -> Generator[float, None, None]:
        from .bots.solver import solve

        columns = [CATEGORIES.index(category) for category in VARIANTS[variant]]
        self.learn(variant, (yield from solve(self.judges.worths, columns)))

    def learn(self, variant: str, solution: bytes) -> None:
        self._solutions[variant] = solution
