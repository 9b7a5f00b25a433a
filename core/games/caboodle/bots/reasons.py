"""What really differs between two moves of Kit & Caboodle, and what was luck."""

from collections.abc import Sequence

from ....chance import Chance
from ....events import Words
from ....judges import Line, Reason
from ....wording import count
from ..moves import Move, Roll, Score
from ..sheet import TITLES
from ..state import View
from .judges import CaboodleJudges

# A smaller gap in expected points is not worth a word.
FEW_POINTS = 0.1


def reasons(judges: CaboodleJudges, view: View, better: Move, worse: Move) -> list[Reason]:
    position = view.position
    still_open = position.open_categories(position.turn)
    best, other = judges.prospects(view, better), judges.prospects(view, worse)

    def later(category: str) -> float:
        """What a category adds to the rest of the game, while it is open."""
        rest = [name for name in still_open if name != category]
        return judges.points_to_come(position.variant, still_open) - judges.points_to_come(
            position.variant, rest
        )

    # Each move's aim is the category where it does best, against what that would bring if left open.
    aim, other_aim = (max(each, key=lambda name: each[name] - later(name)) for each in (best, other))
    found: list[tuple[float, str]] = []
    if aim in other and (gap := best[aim] - other[aim]) >= FEW_POINTS:
        verb = "takes a sure" if isinstance(better, Score) else "can expect"
        found.append((gap, f"{verb} {best[aim]:.1f} in {TITLES[aim]}, against {other[aim]:.1f}"))
    elif (gap := best[aim] - other[other_aim]) >= FEW_POINTS:
        if isinstance(better, Score) and isinstance(worse, Score):
            found.append((gap, f"scores {count(round(gap), 'more point')} now"))
        else:
            against = f"{other[other_aim]:.1f} in {TITLES[other_aim]}"
            found.append((gap, f"can expect {best[aim]:.1f} in {TITLES[aim]}, against {against}"))
    if (gap := later(other_aim) - later(aim)) >= FEW_POINTS:
        worths = f"{later(other_aim):.1f} later, where {TITLES[aim]} is worth {later(aim):.1f}"
        found.append((gap, f"saves {TITLES[other_aim]}, which is worth {worths}"))
    if not found and (spare := [name for name in best if best[name] - other.get(name, 0) >= FEW_POINTS]):
        name = max(spare, key=lambda name: best[name] - other.get(name, 0))
        rest = other.get(name, 0)
        found.append(
            (
                0,
                f"has more to fall back on: {best[name]:.1f} in {TITLES[name]}, against {rest:.1f}",
            )
        )
    return [Reason(True, (words,)) for _, words in sorted(found, reverse=True)]


def luck(judges: CaboodleJudges, seen: Sequence[View], moves: Line) -> list[Words]:
    """The roll that did most to the mover's expected final score."""
    swings: list[tuple[float, int]] = []
    for index, (before, move, after) in enumerate(zip(seen, moves, seen[1:], strict=False)):
        if isinstance(move, Roll):
            hoped = next(each.points for each in next(judges.deep(before, Chance(""))) if each.move == move)
            swings.append((max(each.points for each in next(judges.deep(after, Chance("")))) - hoped, index))
    swing, index = max(swings, key=lambda each: abs(each[0]))
    roll, worth = ("first", "second", "third")[index], "better" if swing > 0 else "worse"
    return [(f"The {roll} roll was {abs(swing):.1f} points {worth} than the average one.",)]
