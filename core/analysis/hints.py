"""The deep judge's best few moves, with reasons."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from ..base import Move
from ..chance import Chance
from ..game import AnyGame
from ..judges import Plan, Verdict, ranked
from ..wording import percent
from .reasons import why_better
from .win_chance import win_judge

SHOWN = 3
# A plan takes as long as a bot's turn, and on a crowded table dozens may come to the same thing.
MOST_PLANS = 10


class Hint(Struct, frozen=True):
    move: Move
    reason: str  # what it does, with its figures
    value: str  # what it is worth, and for a plan of a whole turn, why that is more or less than another
    then: tuple[Move, ...] = ()  # the rest of its plan


def hints(game: AnyGame, view: Any, chance: Chance) -> Iterator[list[Hint]]:
    """Yield nothing while thinking, so that the caller can stop asking, and then the hints."""
    verdicts: list[Verdict] = []
    for verdicts in win_judge(game).advise(view, chance):  # noqa: B007
        yield []
    # Of choices that come to the same thing, only the first is given.
    order, found = ranked(verdicts), dict[str, tuple[Verdict, Plan]]()
    for verdict in order[:MOST_PLANS] if game.long_turns else order:
        plan = win_judge(game).plan(view, verdict.moves)
        found.setdefault(plan.words, (verdict, plan))
        if len(found) == SHOWN:
            break
        yield []
    plans, shown = [plan for _, plan in found.values()], list[Hint]()
    for place, (verdict, plan) in enumerate(found.values()):
        # A single move's own figures can be set beside the next hint's. A plan is shown alone.
        why = _why(game, view, plans, place) if game.long_turns and plans[1:] else ""
        value = f"{why} {_value(verdict, order[0])}".lstrip()
        shown.append(Hint(plan.moves[0], plan.words, value, tuple(plan.moves[1:])))
    yield shown


def _why(game: AnyGame, view: Any, plans: list[Plan], place: int) -> str:
    if place == 0:
        return why_better(game, view, plans[0].moves, plans[1].moves, ("This", "The next best"))
    return why_better(game, view, plans[0].moves, plans[place].moves, ("The best", "This"))


def _value(verdict: Verdict, best: Verdict) -> str:
    label = "Exact" if verdict.exact else "Estimate"
    if verdict.win is not None:
        return f"{label}: {percent(verdict.win)} to win"
    if verdict is not best:
        loss = round(best.points - verdict.points, 1)
        return f"{label}: {f'{loss} points worse' if loss else 'as good, to a tenth of a point'}"
    if verdict.exact:
        return f"{label}: {verdict.points:.1f} expected in all"
    return f"{label}: {'ahead' if verdict.points >= 0 else 'behind'} by {abs(verdict.points):.1f} at the end"
