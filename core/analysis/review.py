"""Why a finished game went as it did, for every seat: its chances, its luck, and its errors.

Every figure is a chance to win, from 0 to 1. In a solo game it is points, and more is better.
"""

from collections.abc import Collection, Generator, Sequence

from msgspec import Struct

from ..game import BadInput, mover_view
from ..timeline import Timeline
from .chances_by_turn import chances_at, in_points, turning_turn
from .decisions import Decision, Gain, weighed
from .win_chance import win_judge

# In a solo game, a loss of fewer points is too small to learn from.
WORTH_A_MENTION = 0.25


class Misstep(Struct, frozen=True):
    """A mistake that stands above the judge's noise. Its words are made when it is read."""

    step: int  # the move's number. Step 0 is the setup
    turn: int  # from 1, counting every seat's turns
    played: str  # as an export spells it, and so is `better`
    better: str
    gain: Gain  # of the better move
    kind: str
    margin: float  # how far the better move is above all others

    @property
    def cost(self) -> float:
        return self.gain.worth

    @property
    def cursor(self) -> int:
        """The position in which the decision was made."""
        return self.step - 1


class SeatReview(Struct, frozen=True):
    """The first chance + luck − errors + gifts is the last chance."""

    accuracy: float  # 100 gives nothing away, and 0 gives away as much as moves at random would
    luck: float
    errors: float
    gifts: float  # what rivals' errors gave
    win_chances: tuple[float, ...]  # before each turn, and then the result
    mistakes: tuple[Misstep, ...]  # costliest first
    decisions: int


class TurningPoint(Struct, frozen=True):
    """The turn that did most for the winner, or in a solo game that moved the score most."""

    turn: int  # it took `win_chances[turn - 1]` to `win_chances[turn]`
    cursor: int  # the position at its start
    mover: int
    favoured: int
    swing: float
    by_error: bool  # otherwise it was mostly luck


class GameReview(Struct, frozen=True):
    seats: tuple[SeatReview, ...]
    turning_point: TurningPoint | None  # none if the game was given up in its first turn
    turn_starts: tuple[int, ...]  # the position that each of the `win_chances` belongs to
    noise: float  # smaller losses count as errors, but are not listed
    estimate: bool  # the judge was not fitted to these components

    @property
    def in_points(self) -> bool:
        return len(self.seats) == 1


class _Choice(Struct, frozen=True):
    turn: int
    seat: int
    cost: float
    stake: float
    mistake: Misstep | None


def review_game(
    timeline: Timeline, seed: str, fingerprint: str, winners: Collection[int] | None = None
) -> Generator[float | GameReview, None, None]:
    """Yield progress from 0 to 1, then the review. Each decision is judged from its maker's view.

    Give the `winners` if somebody may have resigned. The chance that they gave up counts as an error.
    """
    if timeline.turn is not None and winners is None:
        raise BadInput("only a finished game can be reviewed")
    game, steps, judge = timeline.game, timeline.played, win_judge(timeline.game)
    players = len(game.standing(game.view(timeline.state, None)).scores)
    noise = WORTH_A_MENTION if players == 1 else judge.fit.noise
    starts: list[int] = []
    chances: list[Sequence[float]] = []
    choices: list[_Choice] = []
    turns_played = -1
    for cursor, step in enumerate(steps):
        done = cursor / len(steps)
        yield done
        view = mover_view(game, step.state)
        if view.turns_played != turns_played or view.turn is None:
            turns_played = view.turns_played
            starts.append(cursor)
            chances.append(chances_at(timeline.at(cursor), seed))
        if cursor < timeline.cursor and len(game.moves(view)) > 1:
            decision = yield from weighed(game, view, done)
            choices.append(_choice(timeline.at(cursor), len(starts), decision, noise))
    turning_point = _turning_point(timeline, starts, chances, choices)
    result = chances[-1] if winners is None else _result(timeline, winners)
    forfeits = [real - played for real, played in zip(result, chances[-1], strict=True)]
    if timeline.turn is None:
        chances[-1] = result
    else:
        starts.append(timeline.cursor)
        chances.append(result)
    yield GameReview(
        tuple(_seat_review(seat, chances, choices, forfeits[seat]) for seat in range(players)),
        turning_point,
        tuple(starts),
        noise,
        estimate=not judge.is_fitted_to(fingerprint, players),
    )


def _result(timeline: Timeline, winners: Collection[int]) -> Sequence[float]:
    game = timeline.game
    scores = game.standing(game.view(timeline.state, None)).scores
    if len(scores) == 1:
        return [in_points(game, scores[0].total)]
    return [1 / len(winners) if seat in winners else 0.0 for seat in range(len(scores))]


def _choice(timeline: Timeline, turn: int, decision: Decision, noise: float) -> _Choice:
    step = timeline.steps[timeline.cursor + 1]
    move, mistake = timeline.game.parse(step.move), None
    if (cost := decision.cost(move)) > noise:
        if decision.best_plan().moves[0] == move:  # the favourite was a longer way to the same thing
            cost = 0.0
        else:
            mistake = Misstep(
                step=timeline.cursor + 1,
                turn=turn,
                played=step.move,
                better=str(decision.best),
                gain=decision.gain_over(move),
                kind=decision.kind_of_mistake(move),
                margin=decision.margin,
            )
    return _Choice(turn, step.seat or 0, cost, decision.stake, mistake)


def _seat_review(
    seat: int, chances: list[Sequence[float]], choices: list[_Choice], forfeit: float
) -> SeatReview:
    """Whatever the players' choices do not account for is the doing of the dice and the cards."""
    own = [choice for choice in choices if choice.seat == seat]
    errors, stakes = sum([choice.cost for choice in own], 0.0), sum(choice.stake for choice in own)
    gifts = sum([_gift(choice, seat, chances) for choice in choices if choice.seat != seat], 0.0)
    mistakes = [choice.mistake for choice in own if choice.mistake]
    accuracy = 100 * max(0.0, 1 - errors / stakes) if stakes else 100.0
    errors, gifts = errors + max(0, -forfeit), gifts + max(0, forfeit)
    return SeatReview(
        accuracy=accuracy,
        luck=chances[-1][seat] - chances[0][seat] + errors - gifts,
        errors=errors,
        gifts=gifts,
        win_chances=tuple(each[seat] for each in chances),
        mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.cost)),
        decisions=len(own),
    )


def _gift(choice: _Choice, seat: int, chances: list[Sequence[float]]) -> float:
    """What one player throws away, the others share as they shared the rest."""
    before = chances[choice.turn - 1]
    rivals = [chance for other, chance in enumerate(before) if other != choice.seat]
    return choice.cost * (before[seat] / sum(rivals) if sum(rivals) else 1 / len(rivals))


def _turning_point(
    timeline: Timeline, starts: list[int], chances: list[Sequence[float]], choices: list[_Choice]
) -> TurningPoint | None:
    if not (found := turning_turn(chances)):
        return None
    turn, winner = found
    swing = chances[turn][winner] - chances[turn - 1][winner]
    made = [choice for choice in choices if choice.turn == turn]
    by_choice = sum(-each.cost if each.seat == winner else _gift(each, winner, chances) for each in made)
    by_error = abs(by_choice) > abs(swing - by_choice) and by_choice * swing > 0
    cursor = starts[turn - 1]
    return TurningPoint(turn, cursor, timeline.at(cursor).turn or 0, winner, swing, by_error)
