"""The deep judge's best few moves, with reasons."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ..base import Move
from ..chance import Chance
from ..game import AnyGame
from ..judges import Verdict, ranked
from ..wording import percent
from .plans import Plan, PlannedVerdict
from .win_chance import win_judge

SHOWN = 3
# A plan takes as long as a bot's turn, and on a crowded table dozens may come to the same thing.
MOST_PLANS = 10


class Hint(Struct, frozen=True):
    move: Move
    reason: str
    value: str
    then: tuple[Move, ...] = ()  # the rest of its plan


def hints(game: AnyGame, view: Any, chance: Chance) -> Iterator[list[Hint]]:
    """Yield nothing while thinking, so that the caller can stop asking, and then the hints."""
    verdicts: list[Verdict] = []
    for verdicts in game.judges.deep(view, chance):  # noqa: B007
        yield []
    # Of moves that come to the same thing, only the first is given.
    found: dict[str, Hint] = {}
    for hint in _explained(game, view, ranked(verdicts)):
        found.setdefault(hint.reason, hint)
        if len(found) == SHOWN:
            break
        yield []
    yield list(found.values())


def _explained(game: AnyGame, view: Any, order: Sequence[Verdict]) -> Iterator[Hint]:
    for verdict in order[:MOST_PLANS] if game.long_turns else order:
        (move, *then), reason = _plan(game, view, verdict)
        yield Hint(move, reason, _value(verdict, order[0]), tuple(then))


def _plan(game: AnyGame, view: Any, verdict: Verdict) -> Plan:
    """The very moves that were valued, if the judge says which they are."""
    if not isinstance(verdict, PlannedVerdict):
        return Plan(*game.plan(view, verdict.move))
    state, views = game.imagine(view, Chance("unseen")), [view]
    for move in verdict.moves:
        state, _ = game.play(state, move)
        views.append(game.view(state, view.seat))
    return Plan(verdict.moves, win_judge(game).recount(views, verdict.moves))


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
