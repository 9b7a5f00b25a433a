"""Where a person is asked. Moves are small, so that one choice is often several of them."""

from ..components import Components
from ..moves import (
    Accept,
    Act,
    Choose,
    Deliver,
    Discard,
    Done,
    Lift,
    Move,
    Place,
    Site,
    Throw,
    Track,
    Use,
)
from ..state import Placing, View
from .legal import legal_moves


def unasked(parts: Components, view: View) -> Move | None:
    """The mover's next move, if nobody need be asked for it."""
    position = view.position
    if isinstance(position.task, Placing):
        return None  # a city is there for good, so even the only one is shown first
    moves = legal_moves(parts, position, view.hand)
    if position.phase == "clean-up" and position.round == position.last_round:
        return moves[0]  # the hand will never be played
    return moves[0] if len(moves) == 1 else None


def goes_with(move: Move, following: Move) -> bool:
    """Whether two moves in a row are parts of one choice."""
    match move, following:
        case Act() | Use() | Choose(), _:
            return not isinstance(following, Throw)
        case (Site(), Place()) | (Deliver(), Accept()) | (Lift(), Track()):
            return True
        case Track(), Track():
            return move == following
        case Discard(role), Discard() | Done():
            return role is not None
        case _:
            return False
