"""Who would finish ahead of whom, in a game that is stopped part of the way through."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from ..chance import Chance
from ..game import AnyGame, mover_view
from ..timeline import Timeline
from .chances_by_turn import in_points
from .win_chance import win_judge

DEALS = 8  # imagined
OUT_OF_THE_RACE = 0.02  # two seats with less chance than this between them are compared by score


class Adjudication(NamedTuple):
    ahead: Sequence[Sequence[float]]  # [seat][rival]: the chance to finish ahead, if both play equally well
    left: float  # the share of the game that is still to play


def adjudicate(timeline: Timeline, viewer: int, chance: Chance) -> Adjudication:
    """Judge by what one seat can see, so that the answer tells that seat no secret."""
    game, view = timeline.game, timeline.game.view(timeline.state, viewer)
    found: list[Adjudication] = []
    for deal in range(DEALS):
        luck = chance.fork("deal", deal)
        found.append(_between_turns(game, _turn_played_out(game, game.imagine(view, luck)), luck))
    seats = range(len(found[0].ahead))
    ahead = [[fmean(each.ahead[seat][rival] for each in found) for rival in seats] for seat in seats]
    return Adjudication(ahead, fmean(each.left for each in found))


def _turn_played_out(game: AnyGame, state: Any) -> Any:
    """Finish the turn, since the judge looks only between turns, and dice already rolled must count."""
    turn = game.view(state, None).turns_played
    while (view := mover_view(game, state)).turn is not None and view.turns_played == turn:
        values = game.judges.quick(view)
        state, _ = game.play(state, max(values, key=values.__getitem__))
    return state


def _between_turns(game: AnyGame, state: Any, chance: Chance) -> Adjudication:
    standing = game.standing(game.view(state, None))
    if standing.over:
        ranks = [score.rank for score in standing.scores]
        return Adjudication([[_compared(own, other) for other in ranks] for own in ranks], 0)
    judge, seats = win_judge(game), range(len(standing.scores))
    views = [game.view(state, seat) for seat in seats]
    wins = judge.chances(views, chance)

    def ahead(seat: int, rival: int) -> float:
        if seat == rival:
            return 0.5
        if wins[seat] + wins[rival] >= OUT_OF_THE_RACE:
            return wins[seat] / (wins[seat] + wins[rival])
        return _compared(*(in_points(game, game.judges.outlook(views[n], chance)) for n in (seat, rival)))

    turns_left = judge.master.claim(views[0], chance).turns_left
    left = turns_left / (turns_left + views[0].turns_played)
    return Adjudication([[ahead(seat, rival) for rival in seats] for seat in seats], left)


def _compared(own: Any, other: Any) -> float:
    if own == other:
        return 0.5
    return float(own > other)
