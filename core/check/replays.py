"""Comparing a game as two processes play it. They differ if it depends on the order of a set."""

from collections.abc import Sequence
from itertools import zip_longest

import msgspec
from msgspec import Struct

from ..events import Events
from ..game import AnyGame, Setup, mover_view
from .contract import Broken, Rule
from .games import Failure, random_game

ADVICE = "The order of a set, and `hash`, differ from run to run: sort a set before you go through it"


class Position(Struct, frozen=True):
    """One step of a game, in a form that can be sent to another process."""

    move: str
    state: bytes
    events: Events
    next_moves: tuple[str, ...]  # a bot picks by place, so their order matters


def positions(game: AnyGame, setup: Setup) -> list[Position]:
    return [
        Position(
            step.move,
            msgspec.json.encode(step.state),
            step.events,
            tuple(map(str, game.moves(mover_view(game, step.state)))),
        )
        for step in random_game(game, setup)
    ]


def compare(
    game: AnyGame, setup: Setup, ours: Sequence[Position], theirs: Sequence[Position]
) -> Failure | None:
    for cursor, (here, there) in enumerate(zip_longest(ours, theirs)):
        if what := _difference(game, here, there):
            broken = Broken(Rule.REPEATABLE, f"in another process, {what}. {ADVICE}")
            return Failure(broken, setup, [position.move for position in ours[1 : cursor + 1]])
    return None


def _difference(game: AnyGame, here: Position | None, there: Position | None) -> str:
    if here is None or there is None:
        return "this step could not be played"
    # Equal sets may be written in different orders, so the states are read back.
    ours, theirs = (msgspec.json.decode(each.state, type=game.state_type) for each in (here, there))
    for name in game.state_type.__struct_fields__:
        if getattr(ours, name) != getattr(theirs, name):
            return f"this step left the state's {name} different"
    if here.events != there.events:
        return "this step had other events"
    if here.next_moves != there.next_moves:
        return "the next moves were listed differently"
    return ""
