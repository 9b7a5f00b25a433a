"""The judges of a game that writes none. Each bot is the same search, with more effort than the last."""

from collections.abc import Iterator
from functools import cache, cached_property, partial
from math import sqrt
from statistics import fmean
from typing import Any

from ..analysis.default_master import UNMEASURED_NOISE, DefaultMaster
from ..base import Move
from ..chance import Chance
from ..description import Choice, said
from ..game import AnyGame, Setup, mover_view
from ..judges import Claim, Scale, Verdict
from .search import Effort, Gap, Search, horizon
from .yardstick import LONGEST_PLAYOUT, Yardstick, random_move, random_playout

# A search soon gains little from more deals, so the bots must be far apart for one to beat another.
NORMAL = Effort(deals=8, steps=1_500)
EXPERT = Effort(deals=20, steps=15_000)
ADVICE = Effort(deals=400, steps=15_000)  # for hints, reviews and puzzles
MASTER = Effort(deals=400, steps=75_000)
SURVEY = Effort(deals=12, steps=1_500)  # of a few positions, to size slips and noise
OUTLOOK_DEALS = 12
SAMPLED_POSITIONS = 12
PERCENT = 100
LEAST_NOISE = 0.02  # below which the error of the yardstick matters more than that of the search
SLIP = 4.0  # times the usual gap between the best move and the worst


class SearchJudges:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.yardstick = cache(partial(Yardstick, game))

    def yardstick_for(self, view: Any) -> Yardstick:
        return self.yardstick(len(self._game.standing(view).scores))

    def search(self, view: Any, chance: Chance) -> Search:
        return Search(self._game, self.yardstick_for(view), view, chance)

    def master(self) -> "SearchMaster":
        return SearchMaster(self._game, self)

    @property
    def slip(self) -> float:
        return SLIP * PERCENT * fmean([_sure_loss(gap) for gap in self.usual_gaps] or [1])

    @cached_property
    def usual_gaps(self) -> list[Gap]:
        """How far the worst move is behind the best, at the first few decisions of a random game."""
        game, gaps = self._game, list[Gap]()
        state, _ = game.start(Setup(game.about.players[0], "slip", game.about.variants[0]))
        for step in range(LONGEST_PLAYOUT):
            if (view := mover_view(game, state)).turn is None or len(gaps) == SAMPLED_POSITIONS:
                break
            if len(moves := game.moves(view)) > 1:
                gaps.append(max(self._gaps(view, SURVEY).values(), key=_sure_loss))
            state, _ = game.play(state, random_move(moves, 0, 0, step))
        return gaps

    def quick(self, view: Any) -> dict[Move, float]:
        """Moves that it cannot tell from the best are valued alike, so that its games vary."""
        if len(moves := self._game.moves(view)) == 1:
            return {moves[0]: 0.0}
        return {move: -PERCENT * _sure_loss(gap) for move, gap in self._gaps(view, NORMAL).items()}

    def _gaps(self, view: Any, effort: Effort) -> dict[Move, Gap]:
        search = self.search(view, Chance("quick"))
        for _ in search.run(effort):
            pass
        return search.gaps()

    def deep(self, view: Any, chance: Chance, effort: Effort = EXPERT) -> Iterator[list[Verdict]]:
        search = self.search(view, chance)
        first: list[Verdict] = []
        for _ in search.run(effort):
            yield (first := first or search.verdicts())
        yield search.verdicts()

    def explain(self, view: Any, move: Move) -> str:
        names = [f"Seat {seat + 1}" for seat in range(len(self._game.standing(view).scores))]
        for choice in self._game.choices(view):
            if isinstance(choice, Choice) and choice.moves == (move,):
                effect = (": ", *choice.effect) if choice.effect else ()
                return said((*choice.label, *effect), names)
        return str(move).capitalize()

    def outlook(self, view: Any, chance: Chance) -> float:
        """The score once the points that are in play have been won. It does not look as far as the end."""
        seat: int = view.seat
        game, scores = self._game, list[int]()
        stop = horizon(game, self.yardstick_for(view), view, chance)
        for deal in range(OUTLOOK_DEALS):
            now = view
            for now in random_playout(game, game.imagine(view, chance.fork("outlook", deal)), deal):
                if now.turns_played >= stop:
                    break
            scores.append(game.standing(now).scores[seat].total)
        return fmean(scores)


class SearchMaster(DefaultMaster):
    def __init__(self, game: AnyGame, judges: SearchJudges) -> None:
        super().__init__(game, judges)
        self._searching = judges

    def rough_scale(self, players: int) -> Scale:
        return self._searching.yardstick(players).scale

    def rough_noise(self) -> float:
        """Three standard errors of a review's search, which does about ten times the survey's work."""
        error = fmean([gap.error for gap in self._searching.usual_gaps] or [1])
        return min(UNMEASURED_NOISE, max(LEAST_NOISE, 3 * error * sqrt(SURVEY.steps / ADVICE.steps)))

    def claim(self, view: Any, chance: Chance) -> Claim:
        yardstick, score = self._searching.yardstick_for(view), self._searching.outlook(view, chance)
        turns_left = yardstick.turns_left(view, yardstick.strengths(self._game.standing(view)))
        return Claim(-score if self._game.about.lowest_wins else score, turns_left)

    def advise(self, view: Any, chance: Chance) -> Iterator[list[Verdict]]:
        return self._searching.deep(view, chance, ADVICE)

    def weigh(self, view: Any, chance: Chance, scale: Scale) -> Iterator[list[Verdict]]:
        search = self._searching.search(view, chance)
        for effort in (ADVICE, MASTER):
            for _ in search.run(effort):
                yield []
            yield search.verdicts()


def _sure_loss(gap: Gap) -> float:
    return max(0, gap.mean - gap.error / 2)
