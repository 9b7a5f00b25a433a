"""The default judge of who will win, for a game that supplies none."""

import re
from collections.abc import Generator, Iterator
from functools import cache
from itertools import count
from math import sqrt
from statistics import fmean, variance
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..base import Move
from ..chance import Chance
from ..game import AnyGame, Setup, mover_view
from ..judges import Claim, Judges, Scale, Verdict
from ..tuples import put

# Trial games are played until this many moves have been made.
TRIAL_MOVES = 2000
# A normal curve is closest to a logistic one that is this many times narrower.
LOGISTIC = 1.7


class Trial(Struct, frozen=True):
    """What a few quick games show."""

    turns: float
    scale: Scale


class DefaultMaster:
    """It follows the deep judge, and turns its points into chances."""

    def __init__(self, game: AnyGame, judges: Judges[Any, Any]) -> None:
        self._game, self._judges = game, judges
        self._trial = cache(self._trial)

    def rough_scale(self, players: int) -> Scale:
        return self._trial(players).scale

    def claim(self, view: Any, chance: Chance) -> Claim:
        score = self._judges.outlook(view, chance)
        turns = self._trial(len(self._game.standing(view).scores)).turns
        return Claim(-score if self._game.about.lowest_wins else score, max(1, turns - view.turns_played))

    def weigh(self, view: Any, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        game = self._game
        verdicts = yield from last_word(self._judges, view, chance)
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

    def explain(self, view: Any, move: Move, chance: Chance, scale: Scale) -> str:
        return self._judges.explain(view, move)

    def kind_of_mistake(self, view: Any, played: Move, better: Move) -> str:
        if type(played) is type(better):
            return f"the wrong {_name(played)}"
        return f"{_name(played)} in place of {_name(better)}"

    def _trial(self, players: int) -> Trial:
        game, turns, gaps, moves = self._game, list[int](), list[float](), 0
        for number in count():
            state, _ = game.start(Setup(players, f"trial {number}", game.about.variants[0]))
            while (view := mover_view(game, state)).turn is not None:
                values, chance = self._judges.quick(view), Chance(f"trial {moves}")
                state, _ = game.play(state, max(chance.shuffled(values), key=values.__getitem__))
                moves += 1
            turns.append(max(1, view.turns_played))
            gaps.append(2 * variance([score.total for score in game.standing(view).scores]))
            if moves >= TRIAL_MOVES:
                break
        swing = sqrt(max(1, fmean(gaps)) / fmean(turns)) / LOGISTIC
        return Trial(fmean(turns), Scale(0, swing))


def last_word(
    judges: Judges[Any, Any], view: Any, chance: Chance
) -> Generator[list[Verdict], None, list[Verdict]]:
    """Yield nothing while the deep judge thinks, and return its final opinion."""
    verdicts: list[Verdict] = []
    for verdicts in judges.deep(view, chance):  # noqa: B007
        yield []
    return verdicts


def _name(move: Move) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", " ", type(move).__name__).lower()
