"""More about a choice, for a player who dwells on it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....grid import Cell
from ....wording import count
from ..components import ROLES, Components, Role
from ..moves import Buy, Choose, Engine, Lift, Move, Throw, Track
from ..rules import prices
from ..state import Position, View, Working
from .openings import full_icons, hauls_within
from .plans import foreseen
from .previews import whereabouts


class TrackNotes(NamedTuple):
    tokens: str
    ready: str = ""  # if the cell then has all that it needs
    left: str = ""  # if more may be laid


def card_notes(parts: Components, moves: Sequence[Move]) -> Iterator[str]:
    """What the Upgrade that these moves buy or throw out does, or what removing a card does."""
    for move in moves:
        if isinstance(move, Buy | Throw):
            yield parts.upgrade[move.upgrade].effects.text
        elif isinstance(move, Engine) and move.remove:
            yield f"One {move.remove.title()} card leaves the game, and you draw a card."


def boost_note(parts: Components, position: Position, move: Choose) -> str:
    icons = count(prices.icons(parts, position.mover, move.role, move.boost), "icon")
    return f"{icons}, playing {count(move.boost, 'card') if move.boost else 'no card'} from your hand."


def track_notes(
    parts: Components, position: Position, work: Working, cell: Cell, moves: Sequence[Move]
) -> TrackNotes:
    there, needed = position.mover.tokens.count(cell), position.map.tokens_needed(cell)
    where = whereabouts(position, cell)
    if isinstance(moves[0], Lift):
        return TrackNotes(f"All your track is laid. You have {count(there, 'token')} {where}.")
    laid = moves.count(Track(cell))
    left = prices.placements(parts, position.mover, work.icons) - work.done - laid
    return TrackNotes(
        f"That makes {there + laid} of the {needed} needed {where}.",
        "Your next Build can place a city there, for no money." if there + laid >= needed else "",
        f"You may then lay {count(left, 'more token')}." if left else "",
    )


@lru_cache(maxsize=32)
def roles_after(parts: Components, view: View, moves: tuple[Move, ...]) -> tuple[str, ...]:
    """The most that each Role could do after an Action, so that the whole turn can be planned."""
    after = foreseen(parts, view, moves)
    roles: list[Role] = [role for role, left in zip(ROLES, after.position.stacks, strict=True) if left]
    return tuple(filter(None, (_at_most(parts, after, role) for role in roles)))


def _at_most(parts: Components, view: View, role: Role) -> str:
    position, mover = view.position, view.position.mover
    icons = prices.icons(parts, mover, role, view.hand.count(role))
    match role:
        case "build":
            return (
                "a city" if prices.buildable(position) else f"{prices.placements(parts, mover, icons)} track"
            )
        case "deliver":
            within = hauls_within(parts, position, full_icons(parts, view))
            return f"deliver {within[0].vp} VP" if within else ""
        case "fund":
            return f"${icons}"
        case "upgrade":
            costs = [prices.upgrade_price(parts, mover, name, icons) for name in position.upgrade_pool]
            return "an Upgrade" if any(cost <= mover.money for cost in costs) else ""
