"""Why a game went as it did: each seat's outlook, and one seat's costliest decisions."""

from collections import deque
from collections.abc import Generator

from msgspec import Struct

from ..game import Move, Verdict
from ..timeline import Timeline
from .levels import own_chance, ranked

# A smaller loss is within an estimate's noise, and too small to learn from.
WORTH_A_MENTION = 0.25


class Mistake(Struct, frozen=True):
    cursor: int  # the position in which the decision was made
    played: str
    better: str
    better_move: Move
    cost: float
    exact: bool


class Ledger(Struct, frozen=True):
    """With an exact judge, expected + luck − errors is the final score."""

    expected: float
    luck: float
    errors: float


class Review(Struct, frozen=True):
    outlooks: tuple[tuple[float, ...], ...]  # for each seat, its expected final score turn by turn
    mistakes: tuple[Mistake, ...]  # costliest first
    decisions: int
    ledger: Ledger | None


def review(timeline: Timeline, seed: str, seat: int, players: int) -> Generator[float | Review, None, None]:
    """Yield progress from 0 to 1, then the review. Each decision is judged from the seat's view."""
    game, steps = timeline.game, timeline.played
    judges = game.judges
    outlooks: list[list[float]] = [[] for _ in range(players)]
    mistakes: list[Mistake] = []
    judged: list[tuple[list[Verdict], Verdict]] = []
    turns_played = -1
    for cursor, step in enumerate(steps):
        yield cursor / len(steps)
        view = game.view(step.state, seat)
        if view.turns_played != turns_played:
            turns_played = view.turns_played
            for other, outlook in enumerate(outlooks):
                outlook.append(judges.outlook(game.view(step.state, other), own_chance(seed, other, cursor)))
        if view.turn != seat or cursor == timeline.cursor:
            continue
        verdicts = ranked(deque(judges.deep(view, own_chance(seed, seat, cursor)), maxlen=1)[0])
        best = verdicts[0]
        played = next(verdict for verdict in verdicts if str(verdict.move) == steps[cursor + 1].move)
        judged.append((verdicts, played))
        if (cost := best.points - played.points) >= WORTH_A_MENTION:
            reasons = judges.explain(view, played.move), judges.explain(view, best.move)
            mistakes.append(Mistake(cursor, *reasons, best.move, cost, best.exact))
    yield Review(
        tuple(map(tuple, outlooks)),
        tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        sum(len(verdicts) > 1 for verdicts, _ in judged),
        _ledger(judged) if timeline.turn is None else None,
    )


def _ledger(judged: list[tuple[list[Verdict], Verdict]]) -> Ledger | None:
    """A choice can only lose value, and whatever changes between two choices is the dice's doing."""
    if not judged or not all(played.exact for _, played in judged):
        return None
    offered = [max(verdict.points for verdict in verdicts) for verdicts, _ in judged]
    taken = [played.points for _, played in judged]
    return Ledger(offered[0], sum(offered[1:]) - sum(taken[:-1]), sum(offered) - sum(taken))
