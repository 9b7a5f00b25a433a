"""A review in words, for every face. They are made when they are read, from the game's stored steps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from ...core.analysis.chances_by_turn import round_of
from ...core.analysis.decisions import Gain, as_played, seen_through_turn
from ...core.analysis.reasons import why_better
from ...core.analysis.review import GameReview, Mistake, TurningPoint
from ...core.analysis.win_chance import win_judge
from ...core.description import said
from ...core.judges import Plan
from ...core.log import folded, turns
from ...core.timeline import Timeline
from ...core.wording import count
from ...saves.seats import USUAL_NAME
from ..table.table import Table
from .review_figures import Figure, balance_of, cost_of, errors_of, gain_in_words
from .reviews import swing

ESTIMATE = "The judge was not fitted to this game or these components, so every figure is only an estimate."
FAIRLY = "Each choice is judged on what could be seen."
SLIPS = "Smaller slips: the judge is not sure enough of any one of them to call it a mistake."


class ToldMistake(NamedTuple):
    heading: str
    played: str  # what was really done, from the mistake on
    better: Plan  # the moves to star, their words, and the reason for them
    advice: str  # all that, and what the moves would have gained


def told_mistake(timeline: Timeline, mistake: Mistake, names: Sequence[str] = ()) -> ToldMistake:
    game, made = timeline.game, as_played(timeline, mistake.cursor)
    seen = seen_through_turn(timeline, mistake.cursor)
    view, played = seen[0], made.words
    better = win_judge(game).plan(view, tuple(map(game.parse, (mistake.better, *mistake.better_then))))
    if played == better.words:  # they differ in a detail, such as how a city is turned
        pairs = [pair for pair in zip(made.moves, better.moves, strict=False) if pair[0] != pair[1]]
        for own, best in pairs[:1]:
            played, better = f"{played} ({own})", better._replace(words=f"{better.words} ({best})")
    # A reason calls the mover "you", so nobody else may go by that name in it.
    if any(name == USUAL_NAME and seat != view.seat for seat, name in enumerate(names)):
        names = ()
    reason = why_better(game, view, better.moves, made.moves, ("It", "The move played"), seen, names)
    better, cost = better._replace(reason=reason), cost_of(mistake.gain)
    when = f"Round {round_of(mistake.turn, len(game.standing(view).scores))}"
    heading = f"{when} cost {cost.in_words}" if cost.in_points else f"{when}: chance to win down {cost}"
    return ToldMistake(heading, played, better, advice(better, mistake.gain))


def advice(plan: Plan, gain: Gain) -> str:
    if plan.reason:
        return f"{plan.words}. {plan.reason} That was worth {gain_in_words(gain)}."
    return f"{plan.words}; that was worth {gain_in_words(gain)}."


def turning_point_in_words(review: GameReview, point: TurningPoint, names: Sequence[str]) -> str:
    """A clause, such as "luck took your chance to win from 22% to 55%"."""
    before, after = review.seats[point.favoured].win_chances[point.turn - 1 : point.turn + 1]
    effect = swing(names[point.favoured], before, after, in_points=review.in_points)
    return f"{'an error' if point.by_error else review.luck} {effect}"


def cause_of(table: Table, review: GameReview, point: TurningPoint) -> str:
    """What was wrong in the turning point's turn, or what was lucky."""
    timeline, game, names = table.timeline, table.game, table.saved.names
    if point.by_error:
        for mistake in [each for each in review.seats[point.mover].mistakes if each.turn == point.turn][:1]:
            better = told_mistake(timeline, mistake, names).better
            return f"Better was to {better.words[0].lower()}{better.words[1:]}. {better.reason}".rstrip()
        return "It came of smaller slips, and not of one clear mistake."
    made, seen = as_played(timeline, point.cursor), seen_through_turn(timeline, point.cursor)
    ends = [
        game.view(timeline.steps[point.cursor + len(made.moves)].state, seat) for seat in range(len(names))
    ]
    return " ".join(
        said(words, names) for words in win_judge(game).master.luck(seen, tuple(made.moves), ends)
    )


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
        yield 0, f"Turning point: in round {round_of(point.turn, len(names))}{mover}, {effect}."
        yield 2, f"{turn_in_words(table, point.turn)} {cause_of(table, review, point)}".rstrip()
    for number, seat in enumerate(review.seats):
        yield 0, ""
        yield 0, f"{names[number]}: accuracy {seat.accuracy:.0f} over {count(seat.decisions, 'decision')}"
        yield 1, _sum_in_words(review, number)
        for mistake in seat.mistakes[:most_mistakes]:
            told = told_mistake(table.timeline, mistake, names)
            cost = cost_of(mistake.gain).in_words
            yield 1, f"Round {round_of(mistake.turn, len(names))} cost {cost}: {mistake.kind}"
            yield 2, f"Played: {told.played}."
            yield 2, f"Better: {told.advice}"
        if not seat.mistakes:
            yield 1, "No mistake stands above the judge's noise."
        if more := seat.mistakes[most_mistakes:]:
            together = Figure(sum(cost_of(each.gain).units for each in more), review.in_points)
            yield 1, f"{count(len(more), 'more mistake')} cost {together.in_words}."
        _, slips, resigning = errors_of(table.timeline, review, number)
        if slips.units:
            yield 1, f"Smaller slips cost {slips.in_words}."
        if resigning.units:
            yield 1, f"Resigning cost {resigning.in_words}."


def review_as_json(table: Table, review: GameReview) -> dict[str, object]:
    """The review for scripts. Its figures are not rounded."""

    def described(mistake: Mistake) -> dict[str, object]:
        told = told_mistake(table.timeline, mistake, table.saved.names)
        played, better = [mistake.played, *mistake.played_then], list(map(str, told.better.moves))
        # Two choices may begin alike. The single moves that are named are those at which they part.
        alike = next(
            (n for n, (one, other) in enumerate(zip(played, better, strict=False)) if one != other), 0
        )
        return {
            "step": mistake.step + alike,
            "turn": mistake.turn,
            "round": round_of(mistake.turn, len(review.seats)),
            "played": played[alike],
            "played_moves": played,
            "played_text": told.played,
            "better": better[alike],
            "better_moves": better,
            "better_text": told.better.words,
            "reason": told.better.reason,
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
    sign = "-" if luck.units < 0 else "+"
    return f"Start {start} {sign} {review.luck} {abs(luck)} - errors {errors}{given} = {end}"
