"""A review in words, for every face. They are made when they are read, from the game's stored steps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from ...core.analysis.decisions import Gain, advised, as_played
from ...core.analysis.plans import Plan
from ...core.analysis.review import GameReview, Misstep, TurningPoint
from ...core.log import folded, turns
from ...core.timeline import Timeline
from ...core.wording import count
from ..table.table import Table
from .review_figures import balance_of, cost_of, gain_in_words
from .reviews import swing

ESTIMATE = "The judge was not fitted to these components, so every figure is only an estimate."
FAIRLY = "Each choice is judged on what could be seen."


class ToldMistake(NamedTuple):
    heading: str
    played: str  # what was really done, from the mistake on
    better: Plan  # the moves to star, and their words
    advice: str  # a sentence of those words, and of what the moves would have gained


def told_mistake(timeline: Timeline, mistake: Misstep) -> ToldMistake:
    played = as_played(timeline, mistake.cursor).words
    better = advised(timeline.at(mistake.cursor), mistake.better)
    if played == better.words:  # they differ in a detail, such as how a city is turned
        played = f"{played} ({mistake.played})"
        better = Plan(better.moves, f"{better.words} ({better.moves[0]})")
    cost = cost_of(mistake.gain)
    heading = f" cost {cost} points" if cost.in_points else f": chance to win −{cost}"
    return ToldMistake(f"Turn {mistake.turn}{heading}", played, better, advice(better, mistake.gain))


def advice(plan: Plan, gain: Gain) -> str:
    return f"{plan.words}; that was worth {gain_in_words(gain)}."


def turning_point_in_words(review: GameReview, point: TurningPoint, names: Sequence[str]) -> str:
    """A clause, such as "luck took your chance to win from 22% to 55%"."""
    before, after = review.seats[point.favoured].win_chances[point.turn - 1 : point.turn + 1]
    effect = swing(names[point.favoured], before, after, in_points=review.in_points)
    return f"{'an error' if point.by_error else 'luck'} {effect}"


def turn_in_words(table: Table, number: int) -> str:
    turn = list(turns(table.timeline))[number]
    # Hands are open at the end, but not what each player drew along the way.
    seen = tuple(event for event in turn.events if event.secret_of is None)
    return folded(table.game.retell(seen) if turn.finished else seen, turn.seat, table.saved.names)


def review_lines(table: Table, review: GameReview, most_mistakes: int) -> Iterator[tuple[int, str]]:
    """The whole review. Each line comes with its depth: a seat's is 0, a mistake's 1, and its moves' 2."""
    names = table.saved.names
    yield 0, f"{table.game.about.title}, game {table.saved.id}"
    if review.estimate:
        yield 0, ESTIMATE
    if point := review.turning_point:
        mover = "" if review.in_points else f" ({names[point.mover]})"
        effect = turning_point_in_words(review, point, names)
        yield 0, f"Turning point: in turn {point.turn}{mover}, {effect}."
    for number, seat in enumerate(review.seats):
        yield 0, ""
        yield 0, f"{names[number]}: accuracy {seat.accuracy:.0f} over {count(seat.decisions, 'decision')}"
        yield 1, _sum_in_words(review, number)
        for mistake in seat.mistakes[:most_mistakes]:
            told = told_mistake(table.timeline, mistake)
            yield 1, f"Turn {mistake.turn} cost {cost_of(mistake.gain)}: {mistake.kind}"
            yield 2, f"Played: {told.played}."
            yield 2, f"Better: {told.advice}"
        if not seat.mistakes:
            yield 1, "No mistake stands above the judge's noise."
        if (more := len(seat.mistakes) - most_mistakes) > 0:
            yield 1, f"And {count(more, 'smaller mistake')}."


def review_as_json(table: Table, review: GameReview) -> dict[str, object]:
    """Its figures are not rounded."""

    def described(mistake: Misstep) -> dict[str, object]:
        told = told_mistake(table.timeline, mistake)
        return {
            "step": mistake.step,
            "turn": mistake.turn,
            "played": mistake.played,
            "played_text": told.played,
            "better": str(told.better.moves[0]),
            "better_text": told.better.words,
            "cost": mistake.cost,
            "kind": mistake.kind,
            "margin": mistake.margin,
        }

    seats = [
        {"name": name} | asdict(seat) | {"mistakes": [described(mistake) for mistake in seat.mistakes]}
        for name, seat in zip(table.saved.names, review.seats, strict=True)
    ]
    return {**asdict(review), "seats": seats}


def _sum_in_words(review: GameReview, seat: int) -> str:
    start, luck, errors, gifts, end = balance_of(review, seat)
    given = "" if gifts is None else f" + gifts {gifts}"
    return f"Start {start} {'-' if luck.units < 0 else '+'} luck {abs(luck)} - errors {errors}{given} = {end}"
