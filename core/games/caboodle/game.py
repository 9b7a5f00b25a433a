"""Kit & Caboodle, as the `Game` that shared code sees."""

from collections import Counter
from collections.abc import Generator, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct

from ...components import fingerprint
from ...events import Event
from ...game import About, IllegalMove, Setup, Tally
from . import rules
from . import view as views
from .components import FACES, Components
from .event_kinds import EventKind
from .moves import Move, Roll, Score, parse
from .scoring import Scorer
from .sheet import CATEGORIES, VARIANTS
from .state import State

if TYPE_CHECKING:
    from .bots.judges import CaboodleJudges
    from .bots.master import CaboodleMaster
    from .narrator import CaboodleNarrator
    from .study import CaboodleStudy


class Caboodle:
    about: ClassVar[About] = About(
        "caboodle",
        "Kit & Caboodle",
        "Picture dice: roll, keep, and sort them into sets.",
        players=range(1, 7),
        variants=tuple(VARIANTS),
        has_secrets=False,
    )
    components_type: ClassVar[type[Struct]] = Components
    state_type: ClassVar[type[Struct]] = State

    view = staticmethod(views.view)
    moves = staticmethod(views.legal_moves)
    imagine = staticmethod(views.imagine)
    standing = staticmethod(views.standing)
    parse = staticmethod(parse)

    def __init__(self, components: Components) -> None:
        self.components = components
        self.scorer = Scorer(components)
        self._solutions: dict[str, bytes] = {}

    def start(self, setup: Setup) -> rules.Result:
        return rules.start(self.components, setup)

    def play(self, state: State, move: Move) -> rules.Result:
        if not state.position.turns_left:
            raise IllegalMove("The game is over.")
        match move:
            case Roll():
                return rules.roll(self.components, state, move)
            case Score():
                return rules.score(self.scorer, state, move.category)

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

    def narrator(self) -> "CaboodleNarrator":
        from .narrator import CaboodleNarrator

        return CaboodleNarrator(self, self.components)

    def master(self, judges: "CaboodleJudges") -> "CaboodleMaster":
        from .bots.master import CaboodleMaster

        return CaboodleMaster(judges, fingerprint(self.components))

    def study(self) -> "CaboodleStudy":
        from .study import CaboodleStudy

        return CaboodleStudy(self.scorer, self.judges)

    def solution(self, variant: str) -> bytes | None:
        if variant not in self._solutions:
            shipped = Path(__file__).with_name(f"{fingerprint(self.components)}-{variant}.solved")
            if shipped.exists():
                self.learn(variant, shipped.read_bytes())
        return self._solutions.get(variant)

    def solve(self, variant: str) -> Generator[float, None, None]:
        from .bots.solver import solve

        columns = [CATEGORIES.index(category) for category in VARIANTS[variant]]
        self.learn(variant, (yield from solve(self.judges.worths, columns)))

    def learn(self, variant: str, solution: bytes) -> None:
        self._solutions[variant] = solution
