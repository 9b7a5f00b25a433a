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
    """The turn that most raised the winner's lead, from when they were last behind.

    A lone player's lead is their outlook.
    """

    def lead(scores: Sequence[float]) -> float:
        merits = [-score if lowest_wins else score for score in scores]
        return merits.pop(winner) - max(merits, default=0)

    leads = [lead(scores) for scores in found]
    last_behind = max((turn for turn, ahead in enumerate(leads[:-1]) if ahead < 0), default=0)
    points = [TurningPoint(turn, leads[turn] - leads[turn - 1]) for turn in range(1, len(leads))]
    notable = [point for point in points if point.swing >= 1]
    # A game that was close to the end may have no notable turn so late.
    late = [point for point in notable if point.turn > last_behind]
    return max(late or notable, key=lambda point: point.swing, default=None)
