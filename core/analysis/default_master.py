"""The default judge of who will win, for a game that supplies none."""

import itertools
import re
from collections.abc import Generator, Iterator, Sequence
from functools import cache
from math import sqrt
from statistics import fmean, variance
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ..base import Move
from ..chance import Chance
from ..game import AnyGame, Setup, mover_view
from ..judges import Claim, Judges, Line, Master, Plan, Reason, Scale, Verdict, ranked
from ..tuples import put
from ..wording import count

T = TypeVar("T")

# Trial games are played until this many moves have been made.
TRIAL_MOVES = 2000
# A normal curve is closest to a logistic one that is this many times narrower.
LOGISTIC = 1.7
# For a game whose noise nobody has measured. It is on the high side, so that no good move is blamed.
UNMEASURED_NOISE = 0.05


class Trial(Struct, frozen=True):
    """What a few quick games show."""

    turns: float
    scale: Scale


class DefaultMaster(Master):
    """It follows the deep judge, and turns its points into chances."""

    def __init__(self, game: AnyGame, judges: Judges[Any, Any]) -> None:
        super().__init__(judges)
        self._game = game
        self._trial = cache(self._trial)

    def rough_scale(self, players: int) -> Scale:
        return self._trial(players).scale

    def rough_noise(self) -> float:
        return UNMEASURED_NOISE

    def claim(self, view: Any, chance: Chance) -> Claim:
        score = self.judges.outlook(view, chance)
        turns = self._trial(len(self._game.standing(view).scores)).turns
        return Claim(-score if self._game.about.lowest_wins else score, max(1, turns - view.turns_played))

    def advise(self, view: Any, chance: Chance) -> Iterator[list[Verdict]]:
        """As `Judges.deep`, for hints and solo games. It may think harder than `expert` does."""
        return self.judges.deep(view, chance)

    def weigh(self, view: Any, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        game = self._game
        verdicts = yield from last_word(self.advise(view, chance))
        if any(verdict.win is None for verdict in verdicts):
            state, seats = game.imagine(view, chance), range(len(game.standing(view).scores))
            claims = [self.claim(game.view(state, seat), chance) for seat in seats]
            mover: int = view.turn
            strengths, own = tuple(claim.strength for claim in claims), claims[mover]
            best = max(verdict.points for verdict in verdicts)

            def win(verdict: Verdict) -> float:
                after = put(strengths, mover, own.strength + verdict.points - best)
                return scale.chances(after, own.turns_left)[mover]

            verdicts = [replace(verdict, win=win(verdict)) for verdict in verdicts]
        yield verdicts

    def first_look(self, view: Any, played: Line, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        """A choice of several moves costs what each of them does. To mend any one of them is a choice too."""
        game = self._game
        verdicts = yield from first_opinion(self.weigh(view, chance, scale), [])
        own, state = next(each for each in verdicts if each.move == played[0]), game.imagine(view, chance)
        for made in range(1, len(played)):
            state, _ = game.play(state, played[made - 1])
            if played[made] not in game.moves(now := game.view(state, view.seat)):
                break
            later = ranked((yield from first_opinion(self.weigh(now, chance, scale), [])))
            best, taken = later[0], next(each for each in later if each.move == played[made])
            verdicts = [each for each in verdicts if each is not own]
            if best is not taken:
                verdicts.append(replace(own, then=(*played[1:made], best.move)))
            win = max(0.0, (own.win or 0) + (taken.win or 0) - (best.win or 0))
            own = Verdict(own.move, own.points + taken.points - best.points, win, then=played[1 : made + 1])
            verdicts.append(own)
        yield verdicts

    def plan(self, view: Any, begun: Line, chance: Chance, scale: Scale) -> Plan:
        moves, words = self._game.plan(view, begun[0])
        if not begun[1:] or tuple(moves[: len(begun)]) == begun:
            return Plan(moves, words)
        return Plan(begun, ", then ".join(map(str, begun)).capitalize())

    def kind_of_mistake(self, view: Any, played: Line, better: Line) -> str:
        made, best = next(
            (pair for pair in zip(played, better, strict=False) if pair[0] != pair[1]), played[:1] * 2
        )
        if type(made) is type(best):
            return f"the wrong {_name(made)}"
        return f"{_name(made)} in place of {_name(best)}"

    def reasons(self, view: Any, better: Line, worse: Line, seen: Sequence[Any]) -> list[Reason]:
        """All that can be said of any game: the points that are sure to come at once."""
        game, scores = self._game, list[int]()
        seat: int = view.seat
        for move in (better[0], worse[0]):
            state, events = game.play(game.imagine(view, Chance("unseen")), move)
            seen_then = view if any(event.reveals for event in events) else game.view(state, seat)
            scores.append(game.standing(seen_then).scores[seat].total)
        ahead = scores[1] - scores[0] if game.about.lowest_wins else scores[0] - scores[1]
        if ahead <= 0:
            return []
        return [Reason(True, (f"is sure of a score that is {count(ahead, 'point')} better",))]

    def _trial(self, players: int) -> Trial:
        game, turns, gaps, moves = self._game, list[int](), list[float](), 0
        for number in itertools.count():
            state, _ = game.start(Setup(players, f"trial {number}", game.about.variants[0]))
            while (view := mover_view(game, state)).turn is not None:
                values, chance = self.judges.quick(view), Chance(f"trial {moves}")
                state, _ = game.play(state, max(chance.shuffled(values), key=values.__getitem__))
                moves += 1
            turns.append(max(1, view.turns_played))
            gaps.append(2 * variance([score.total for score in game.standing(view).scores]))
            if moves >= TRIAL_MOVES:
                break
        swing = sqrt(max(1, fmean(gaps)) / fmean(turns)) / LOGISTIC
        return Trial(fmean(turns), Scale(0, swing))


def first_opinion(thoughts: Iterator[list[Verdict]], meanwhile: T) -> Generator[T, None, list[Verdict]]:
    """Yield `meanwhile` while a master thinks, and return its first opinion."""
    while not (verdicts := next(thoughts)):
        yield meanwhile
    return verdicts


def last_word(thoughts: Iterator[list[Verdict]]) -> Generator[list[Verdict], None, list[Verdict]]:
    """Yield nothing while the deep judge thinks, and return its final opinion."""
    verdicts: list[Verdict] = []
    for verdicts in thoughts:  # noqa: B007
        yield []
    return verdicts


def _name(move: Move) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", " ", type(move).__name__).lower()
