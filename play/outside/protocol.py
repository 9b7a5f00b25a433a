"""The messages that an outside bot is sent, and its answer. `docs/outside-bots.md` promises them."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, cast

import msgspec
from msgspec import Struct

from ...core.components import read_components
from ...core.registry import Box
from ...core.timeline import Step

PROTOCOL = 1  # rises when a field of a message or of a view goes, or changes its meaning
SECONDS_A_MOVE = 5
LONGEST_LINE = 64 * 1024  # bytes, of what a bot prints

_SCALARS = frozenset({str, int, float, bool, type(None)})


class Seating(Struct, frozen=True):
    """The game that a bot sits down to, and its place there."""

    box: Box
    variant: str
    players: int
    seat: int


class Answer(Struct, frozen=True):
    move: str


def start_message(seating: Seating) -> bytes:
    return _line(
        type="start",
        protocol=PROTOCOL,
        game=seating.box.game.about.id,
        variant=seating.variant,
        players=seating.players,
        seat=seating.seat,
        components=_components(seating.box),
    )


def move_message(seating: Seating, view: object, news: Iterable[Step], moves: Iterable[str]) -> bytes:
    """The request for a move. It has the new steps' events, as this seat may see them, and no names."""
    names = [f"Seat {seat}" for seat in range(seating.players)]
    events = [event.seen_by(seating.seat).sentence(names) for step in news for event in step.events]
    return _line(
        type="move",
        view=spelled_out(view),
        events=list(filter(None, events)),
        moves=list(moves),
        seconds=SECONDS_A_MOVE,
    )


def end_message(scores: Sequence[int], winners: Sequence[int]) -> bytes:
    return _line(type="end", scores=scores, winners=winners)


def answered_move(line: bytes) -> str | None:
    """The move in a bot's answer, or None if the line is no answer."""
    try:
        return msgspec.json.decode(line, type=Answer).move
    except (msgspec.MsgspecError, UnicodeDecodeError, RecursionError):
        return None


def spelled_out(value: Any) -> Any:
    """Make every record an object with all its fields, however briefly a saved game stores it."""
    if isinstance(value, Struct):
        fields = _fields(value, value.__struct_fields__)
        tag = value.__struct_config__.tag
        return fields if tag is None else {"type": tag, **fields}
    if names := getattr(value, "_fields", None):  # a named tuple
        return _fields(value, names)
    if isinstance(value, tuple | list | frozenset | set):
        return [item if type(item) in _SCALARS else spelled_out(item) for item in cast(list[object], value)]
    if isinstance(value, dict):
        entries = cast(dict[object, object], value).items()
        return {key if isinstance(key, str) else str(key): spelled_out(item) for key, item in entries}
    return value


def _fields(record: object, names: Iterable[str]) -> dict[str, Any]:
    # Most fields are scalars, and not calling for those halves the time.
    return {
        name: field if type(field := getattr(record, name)) in _SCALARS else spelled_out(field)
        for name in names
    }


@lru_cache(maxsize=4)
def _components(box: Box) -> msgspec.Raw:
    components = read_components(box.text, box.game.about.id, box.game.components_type)
    return msgspec.Raw(msgspec.json.encode(spelled_out(components)))


def _line(**message: object) -> bytes:
    return msgspec.json.encode(message, enc_hook=str) + b"\n"
