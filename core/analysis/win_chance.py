"""The judge of the chance to win. `training/fit_wins.py` fits a game's `wins.json` by self-play."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec
from msgspec import Struct

from ..chance import Chance
from ..game import AnyGame
from ..judges import Claim, Judges, Line, Master, Plan, Scale, Verdict
from .default_master import UNMEASURED_NOISE, DefaultMaster, last_word


class Fit(Struct, frozen=True):
    components: str = ""  # the fingerprint of those that it was fitted to
    scales: dict[int, Scale] = {}  # by the number of players
    noise: float = UNMEASURED_NOISE  # a smaller loss may be the judge's error and not the player's


def fit_file(game: AnyGame) -> Path:
    return game.data_folder() / "wins.json"


class WinJudge:
    def __init__(self, game: AnyGame, judges: Judges[Any, Any]) -> None:
        self._game = game
        self._default = DefaultMaster(game, judges)
        self.master: Master = game.master(judges) or self._default
        if isinstance(self.master, DefaultMaster):  # one that searches has rough figures of its own
            self._default = self.master
        file = fit_file(game)
        if file.exists():
            self.fit = msgspec.json.decode(file.read_bytes(), type=Fit)
        else:
            self.fit = Fit(noise=self._default.rough_noise())

    def is_fitted_to(self, fingerprint: str, players: int) -> bool:
        """Whether its chances are more than an estimate. A solo game is judged in points, with no scale."""
        return fingerprint == self.fit.components and players in (1, *self.fit.scales)

    def claims(self, views: Sequence[Any], chance: Chance) -> list[Claim]:
        return [self.master.claim(view, chance.fork(view.seat)) for view in views]

    def chances(self, views: Sequence[Any], chance: Chance) -> list[float]:
        """Each seat's chance at the start of a turn, or its share of the win, given each seat's view."""
        if winners := self._game.standing(views[0]).winners:
            return [1 / len(winners) if seat in winners else 0.0 for seat in range(len(views))]
        claims = self.claims(views, chance)
        turns_left = fmean(claim.turns_left for claim in claims)
        return self._scale(len(views)).chances([claim.strength for claim in claims], turns_left)

    def advise(self, view: Any, chance: Chance) -> Iterator[list[Verdict]]:
        """As `Judges.deep`, for a hint."""
        return self._default.advise(view, chance)

    def weigh(self, view: Any) -> Iterator[list[Verdict]]:
        """As `Master.weigh`. Someone who plays alone plays for points, by the deep judge's last word."""
        if (players := self._players(view)) == 1:
            return self._alone(view, _turns_chance(view))
        return self.master.weigh(view, _turns_chance(view), self._scale(players))

    def first_look(self, view: Any, played: Line) -> Iterator[list[Verdict]]:
        if (players := self._players(view)) == 1:
            return self._alone(view, _turns_chance(view))
        return self.master.first_look(view, played, _turns_chance(view), self._scale(players))

    def second_look(self, view: Any, better: Line, played: Line) -> Iterator[list[Verdict]]:
        chance = _turns_chance(view).fork("second look")
        if (players := self._players(view)) == 1:
            return self._alone(view, chance)
        return self.master.second_look(view, better, played, chance, self._scale(players))

    def plan(self, view: Any, begun: Line) -> Plan:
        """The best way on from these moves. It is for advice: `Master.recount` tells what was done."""
        if (players := self._players(view)) == 1:
            return Plan(*self._game.plan(view, begun[0]))
        return self.master.plan(view, begun, _turns_chance(view), self._scale(players))

    def _alone(self, view: Any, chance: Chance) -> Iterator[list[Verdict]]:
        yield (yield from last_word(self.advise(view, chance)))

    def _players(self, view: Any) -> int:
        return len(self._game.standing(view).scores)

    def _scale(self, players: int) -> Scale:
        return self.fit.scales.get(players) or self._default.rough_scale(players)


def _turns_chance(view: Any) -> Chance:
    """All the steps of a turn imagine the same deals, so they keep to one plan, and can share their work."""
    return Chance("imagined").fork(view.turns_played)


@lru_cache(maxsize=8)
def win_judge(game: AnyGame) -> WinJudge:
    return WinJudge(game, game.judges)
