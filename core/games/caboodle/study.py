"""Kit & Caboodle's part of the balance report: which categories score, and which take the zeros."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ...study import Ban, Findings, Measure, Option
from ...tuples import put
from .bots.judges import CaboodleJudges
from .moves import Move, Roll, Score
from .scoring import Scorer
from .sheet import VARIANTS
from .state import State, View

ZEROS = Measure("zeros", "Turns that score nothing")
ROLLS = Measure("rolls_a_turn", "Rolls in a turn", is_share=False)


class CaboodleStudy:
    def __init__(self, scorer: Scorer, judges: CaboodleJudges) -> None:
        self._scorer, self._judges = scorer, judges

    def options(self, variant: str) -> list[Option]:
        return [Option("Categories", category) for category in VARIANTS[variant]]

    def findings(self, states: Sequence[State], moves: Sequence[Move]) -> Findings:
        """Count the categories that scored. Everyone fills them all, so a zero is not counted."""
        end = states[-1].position
        filled = [
            (option, seat, points)
            for seat, sheet in enumerate(end.sheets)
            for option, points in zip(self.options(end.variant), sheet, strict=True)
        ]
        taken = [(option, seat) for option, seat, points in filled if points]
        measures: dict[Measure, tuple[float, float]] = {
            ZEROS: (len(filled) - len(taken), len(filled)),
            ROLLS: (sum(isinstance(move, Roll) for move in moves), len(filled)),
        }
        return Findings(
            {"full sheets": True}, [(option, seat) for option, seat, _ in filled], taken, measures
        )

    def ban(self, options: Collection[Option]) -> Ban[View, Move]:
        """Bar categories from a bot, which fills them last, with zeros if it can."""
        barred = {option.name for option in options}

        def has_others(view: View) -> bool:
            return not barred.issuperset(view.position.open_categories(view.position.turn))

        def allows(view: View, move: Move) -> bool:
            if has_others(view):
                return isinstance(move, Roll) or move.category not in barred
            if isinstance(move, Score):
                return not self._scorer.score(move.category, view.position.dice)
            return not move.keep

        def mask(view: View) -> View:
            if not has_others(view):
                return view
            position = view.position
            sheet = zip(position.categories, position.sheets[position.turn], strict=True)
            struck = tuple(0 if category in barred else points for category, points in sheet)
            return replace(
                view, position=replace(position, sheets=put(position.sheets, position.turn, struck))
            )

        return Ban(allows, self._judges, mask)
