"""The turn that did most to decide a game."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from .bots.levels import own_chance
from .timeline import Timeline

Outlooks = Sequence[Sequence[float]]  # after each number of turns, every seat's expected final score


class TurningPoint(Struct, frozen=True):
    turn: int  # from 1
    swing: float  # in points, towards the winner


def outlooks(timeline: Timeline, seed: str, players: int) -> Iterator[Outlooks]:
    """Yield the outlooks so far, a turn longer each time, so that the caller may stop asking."""
    game = timeline.game
    found: list[list[float]] = []
    for cursor, step in enumerate(timeline.played):
        if game.view(step.state, None).turns_played == len(found):
            views = [game.view(step.state, seat) for seat in range(players)]
            found.append([game.judges.outlook(v, own_chance(seed, n, cursor)) for n, v in enumerate(views)])
            yield found


def turning_point(found: Outlooks, winner: int, *, lowest_wins: bool) -> TurningPoint | None:
    """The turn that most raised the winner's lead over their nearest rival, or a lone player's outlook."""

    def lead(scores: Sequence[float]) -> float:
        merits = [-score if lowest_wins else score for score in scores]
        return merits.pop(winner) - max(merits, default=0)

    points = [TurningPoint(n, lead(found[n]) - lead(found[n - 1])) for n in range(1, len(found))]
    return max((point for point in points if point.swing >= 1), key=lambda point: point.swing, default=None)
