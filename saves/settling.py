"""Fixing a seat's result before the game ends, so that nothing done afterwards can dodge it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..core.chance import Chance
from ..core.timeline import Timeline
from ..core.tuples import put
from .saved_game import SavedGame
from .seats import Settlement

TURNS_TO_COUNT = 2  # each


def is_too_early(saved: SavedGame, timeline: Timeline) -> bool:
    """Whether a result that was fixed now would be void."""
    return timeline.game.view(timeline.state, None).turns_played < TURNS_TO_COUNT * len(saved.seats)


def at_stake(saved: SavedGame, seats: Sequence[int]) -> list[int]:
    return [n for n in seats if saved.is_at_stake(saved.seats[n])]


def settled(saved: SavedGame, timeline: Timeline, seats: Sequence[int]) -> SavedGame:
    """Fix these seats' results at the judge's chances. A solo game has nobody to lose to."""
    seats = at_stake(saved, seats)
    if not seats or len(saved.seats) == 1:
        return saved
    if is_too_early(saved, timeline):
        return _with(saved, dict.fromkeys(seats, Settlement("void")))
    viewer = saved.turn if saved.turn is not None and saved.turn in seats else seats[0]
    from ..core.analysis.adjudication import adjudicate  # which the menu need not wait for

    ahead, left = adjudicate(timeline, viewer, Chance(saved.seed).fork("settlement", timeline.cursor))

    def settlement(seat: int) -> Settlement:
        if saved.seats[seat].resigned:
            return _resignation(saved, seat)
        chances = {n: 1.0 if saved.seats[n].resigned else ahead[seat][n] for n in _open_rivals(saved, seat)}
        return Settlement("outlasted" if saved.seats[seat].won else "judged", chances, left)

    return _with(saved, {seat: settlement(seat) for seat in seats})


def resigned(saved: SavedGame, timeline: Timeline, seat: int) -> SavedGame:
    """The seat loses, unless its result is fixed already. If one person is left, they have won."""
    early = is_too_early(saved, timeline)
    if saved.is_at_stake(saved.seats[seat]) and not saved.seats[seat].won:
        saved = _with(saved, {seat: Settlement("void") if early else _resignation(saved, seat)})
    quitter = replace(saved.seats[seat], resigned=True, stand_in=False)
    saved = replace(saved, seats=put(saved.seats, seat, quitter))
    if len(saved.playing) != 1:
        return saved
    (last,) = saved.playing
    if not early:
        saved = replace(saved, seats=put(saved.seats, last, replace(saved.seats[last], won=True)))
    return settled(saved, timeline, [last])


def _resignation(saved: SavedGame, seat: int) -> Settlement:
    return Settlement("resigned", dict.fromkeys(_open_rivals(saved, seat), 0.0))


def _open_rivals(saved: SavedGame, seat: int) -> list[int]:
    return [n for n, rival in enumerate(saved.seats) if n != seat and rival.settlement is None]


def _with(saved: SavedGame, settlements: dict[int, Settlement]) -> SavedGame:
    seats = (
        replace(seat, settlement=settlements.get(n, seat.settlement)) for n, seat in enumerate(saved.seats)
    )
    return replace(saved, seats=tuple(seats))
