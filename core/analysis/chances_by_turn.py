"""Each seat's chance to win, turn by turn. It takes a moment, where a whole review takes seconds.

In a solo game a chance is the expected score, made negative if the lowest wins.
"""

from collections.abc import Iterator, Sequence

from ..chance import Chance
from ..game import AnyGame
from ..timeline import Timeline
from .win_chance import win_judge

Chances = Sequence[Sequence[float]]  # after each number of turns, every seat's


def chances_at(timeline: Timeline, seed: str) -> Sequence[float]:
    """Each seat's chance at the start of a turn, or at the end of the game."""
    game, chance = timeline.game, Chance(seed).fork("review", timeline.cursor)
    scores = game.standing(game.view(timeline.state, None)).scores
    views = [game.view(timeline.state, seat) for seat in range(len(scores))]
    if len(views) > 1:
        return win_judge(game).chances(views, chance)
    score = scores[0].total if timeline.turn is None else game.judges.outlook(views[0], chance)
    return [in_points(game, score)]


def in_points(game: AnyGame, score: float) -> float:
    return float(-score if game.about.lowest_wins else score)


def chances_by_turn(timeline: Timeline, seed: str) -> Iterator[Chances]:
    """Yield the chances so far, a turn longer each time, so that the caller may stop asking."""
    found: list[Sequence[float]] = []
    for cursor in turn_starts(timeline):
        found.append(chances_at(timeline.at(cursor), seed))
        yield found


def turn_starts(timeline: Timeline) -> list[int]:
    """The position at the start of each turn, and at the end of a game that was played out."""
    starts: list[int] = []
    turns_played = -1
    for cursor, step in enumerate(timeline.played):
        view = timeline.game.view(step.state, None)
        if view.turns_played != turns_played or view.turn is None:
            turns_played = view.turns_played
            starts.append(cursor)
    return starts


def round_of(turn: int, players: int) -> int:
    """The round that a turn is in, both counted from 1. A round is a turn for each seat."""
    return (turn - 1) // players + 1


def turning_turn(chances: Chances) -> tuple[int, int] | None:
    """The turn, from 1, that did most for the winner, and the winner. Alone, a fall counts as a rise does."""
    winner, solo = chances[-1].index(max(chances[-1])), len(chances[-1]) == 1
    swings = {turn: chances[turn][winner] - chances[turn - 1][winner] for turn in range(1, len(chances))}
    if not swings:
        return None
    return max(swings, key=lambda turn: abs(swings[turn]) if solo else swings[turn]), winner
