"""One choice, as the win judge sees it. Reviews and puzzles share this."""

from collections.abc import Generator, Iterator, Sequence
from statistics import fmean
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..game import AnyGame, mover_view
from ..judges import Line, Plan, Verdict, ranked
from ..timeline import Timeline
from .default_master import first_opinion
from .reasons import why_better
from .win_chance import win_judge

T = TypeVar("T")

# When this many choices come to the same thing, none stands out.
MOST_ALIKE = 8


class Gain(Struct, frozen=True):
    """What the best choice has over another."""

    worth: float  # in the chance to win, or in a solo game in points
    points: float
    chance: float | None  # to win, after the best choice. A solo game has none


def worth(verdict: Verdict) -> float:
    """The chance to win, or in a solo game the points."""
    return verdict.points if verdict.win is None else verdict.win


class Decision:
    """A choice that was made, beside the best that could have been."""

    def __init__(self, game: AnyGame, view: Any, played: Line, verdicts: list[Verdict]) -> None:
        self._judge, self._view, self.played = win_judge(game), view, played
        self._verdicts = ranked(verdicts)
        best = self._verdicts[0]
        self.best = best.moves
        self.gain = _gain(best, _verdict_on(self._verdicts, played))
        # What a choice at random would cost.
        self.stake = fmean(_gain(best, each).worth for each in self._verdicts)

    @property
    def cost(self) -> float:
        return self.gain.worth

    def look_again(self, meanwhile: T) -> Generator[T, None, None]:
        """Keep the lesser gain of two looks. The first chose the best, so its own errors flatter that one."""
        if tuple(self.best_plan().moves[: len(self.played)]) == self.played:
            self.gain = Gain(0.0, 0.0, self.gain.chance)  # the favourite was a longer way to the same thing
            return
        thoughts = self._judge.second_look(self._view, self.best, self.played)
        verdicts = ranked((yield from first_opinion(thoughts, meanwhile)))
        second = _gain(_verdict_on(verdicts, self.best), _verdict_on(verdicts, self.played))
        if second.worth < self.cost:
            self.gain = replace(second, chance=self.gain.chance)

    def margin(self) -> float:
        """How far the best choice is above every other that does not come to the same thing."""
        best, words = self._verdicts[0], self.best_plan().words
        if self._plan(self.played).words == words:
            return 0.0
        others = (each for each in self._verdicts[1:MOST_ALIKE] if self._plan(each.moves).words != words)
        return _gain(best, next(others, best)).worth

    def best_plan(self) -> Plan:
        return self._plan(self.best)

    def kind_of_mistake(self) -> str:
        return self._judge.master.kind_of_mistake(self._view, self.played, self.best)

    def _plan(self, begun: Line) -> Plan:
        return self._judge.plan(self._view, begun)


def _gain(best: Verdict, other: Verdict) -> Gain:
    return Gain(max(0.0, worth(best) - worth(other)), best.points - other.points, best.win)


def _verdict_on(order: Sequence[Verdict], line: Line) -> Verdict:
    """The best that begins with these moves, or else with as many of them as any does."""
    starts = (line[:length] for length in range(len(line), 0, -1))
    return next(each for start in starts for each in order if each.moves[: len(start)] == start)


def weighed(game: AnyGame, view: Any, played: Line, meanwhile: T) -> Generator[T, None, Decision]:
    """Judge a choice. Yield `meanwhile` every few milliseconds, so that the caller can pause or stop."""
    verdicts = yield from first_opinion(win_judge(game).first_look(view, played), meanwhile)
    return Decision(game, view, played, verdicts)


def choices_made(timeline: Timeline, start: int = 0) -> Iterator[tuple[int, Any, Line]]:
    """Each whole choice from this position on: where it began, its maker's view there, and its moves.

    The last may be half made. One in which there was nothing to choose is left out.
    """
    game, steps, master = timeline.game, timeline.played, win_judge(timeline.game).master
    views = {cursor: mover_view(game, steps[cursor].state) for cursor in range(start, len(steps))}
    moves = {cursor: game.parse(steps[cursor + 1].move) for cursor in range(start, timeline.cursor)}
    for cursor, move in moves.items():
        before, after = views[cursor], views[cursor + 1]
        goes_on = cursor + 1 in moves and (before.turn, before.turns_played) == (
            after.turn,
            after.turns_played,
        )
        if goes_on and (game.goes_with(move, moves[cursor + 1]) or not master.ends_choice(before, after)):
            continue
        made = range(start, cursor + 1)
        if any(len(game.moves(views[each])) > 1 for each in made):
            yield start, views[start], tuple(moves[each] for each in made)
        start = cursor + 1


def advised(timeline: Timeline, better: Sequence[str], worse: Sequence[str], called: str) -> Plan:
    """The plan that begins with the better moves, and why it beats the worse, which is `called` that."""
    game, judge = timeline.game, win_judge(timeline.game)
    view = game.view(timeline.state, timeline.turn)
    best, other = (judge.plan(view, tuple(map(game.parse, moves))) for moves in (better, worse))
    return best._replace(reason=why_better(game, view, best.moves, other.moves, ("It", called)))


def as_played(timeline: Timeline, cursor: int) -> Plan:
    """What the mover really did from this position to the end of the turn, read from the stored steps."""
    game, views = timeline.game, seen_through_turn(timeline, cursor)
    moves = [game.parse(step.move) for step in timeline.steps[cursor + 1 : cursor + len(views)]]
    return Plan(moves, win_judge(game).master.recount(views, moves))


def seen_through_turn(timeline: Timeline, cursor: int) -> list[Any]:
    """The mover's view at this position, and after each move from there to the end of the turn."""
    game, steps = timeline.game, timeline.played[cursor:]
    views = [game.view(steps[0].state, steps[1].seat)]
    for step in steps[1:]:
        if (views[-1].turn, views[-1].turns_played) != (views[0].turn, views[0].turns_played):
            break
        views.append(game.view(step.state, step.seat))
    return views
