"""Who sits where."""

import math
import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from typing import Final, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ..core.bots.levels import LEVELS, Level
from ..core.game import BadInput
from ..core.wording import listed
from .names import checked_name, distinct_names, shortened_name

SeatKind = Literal["you", "human", "open", "bot"] | Level

YOU: Final = "you"  # a player with records of their own
HUMAN: Final = "human"  # somebody else at that player's keyboard
OPEN: Final = "open"  # at a shared table, waiting for a player
OUTSIDE: Final = "bot"  # a program in the bots folder
OPEN_NAME = "Open seat"
USUAL_NAME = "You"  # of a player who has not given one
KINDS: tuple[SeatKind, ...] = (YOU, HUMAN, *LEVELS)
UNKNOWN_NAME = "Somebody"  # of a visitor who has been forgotten
# Screens use these for seats and strangers, so no player on a server may have one.
RESERVED_NAMES = (
    *(USUAL_NAME, OPEN_NAME, UNKNOWN_NAME),
    *(f"{level.title()} bot {letter}".strip() for level in LEVELS for letter in " ABCDEF"),
)


class Settlement(Struct, frozen=True):
    """A seat's result, fixed before the game's end. Whatever happens at the table afterwards is for fun."""

    why: Literal["judged", "resigned", "outlasted", "void"]
    # The chance of finishing ahead of each seat whose own result was still open.
    ahead: dict[int, float] = {}
    left: float = 0.0  # the share of the game that was still to play

    @property
    def is_a_loss(self) -> bool:
        return self.why == "resigned" or (self.why == "judged" and min(self.ahead.values(), default=1) < 0.5)


def settlement_from(stored: str | None) -> Settlement | None:
    """Read a stored settlement. One that is damaged is void, so that it hides no other game."""
    try:
        return msgspec.json.decode(stored, type=Settlement) if stored else None
    except (msgspec.MsgspecError, TypeError):
        return Settlement("void")


class Seat(Struct, frozen=True):
    kind: SeatKind
    name: str = ""
    player: int | None = None  # whose list of games this seat puts the game in
    resigned: bool = False
    score: int = 0
    won: bool = False  # before the end, only by outlasting every other person
    stand_in: bool = False  # a bot plays until its person returns
    kept_for: int | None = None  # the player who is invited to this open seat
    profile: bool = False  # a human seat whose `player` is the person in it, and not their host
    assisted: bool = False  # this person took a hint, and the others at the keyboard did not
    stood_in: bool = False  # a stand-in made some of its moves
    settlement: Settlement | None = None
    program: str = ""  # an outside bot's file name
    fault: str = ""  # what that bot did, for which `normal` plays the rest of its game

    @property
    def is_person(self) -> bool:
        return self.kind in (YOU, HUMAN)

    @property
    def has_records(self) -> bool:
        """Whether the result is its player's own."""
        return self.kind == YOU or self.profile

    @property
    def bot(self) -> Level | None:
        """The level that plays this seat, if no person does, or that would stand in for its program."""
        if self.resigned or self.stand_in or self.kind == OUTSIDE:
            return "normal"
        return self.kind if self.kind in LEVELS else None

    @property
    def runs_a_program(self) -> bool:
        return self.kind == OUTSIDE and not self.fault

    @property
    def which_bot(self) -> str:
        """Its level or its file name, as in "the normal bot"."""
        return self.program or self.kind

    def __post_init__(self) -> None:
        if self.kind not in (*KINDS, OPEN, OUTSIDE):
            raise ValueError(f"there is no kind of seat {self.kind!r}")

    def __str__(self) -> str:
        if self.kind == OUTSIDE:
            return f"{OUTSIDE}:{self.program}"
        return f"{HUMAN}:{self.name}" if self.kind == HUMAN else self.kind


def is_a_bots_name(name: str) -> bool:
    """Whether a file of this name could be a seat. It is no path, and is safe to show and to export."""
    return re.fullmatch(r"\w[\w .+-]{0,59}(?<! )", name) is not None


def parse_seat(text: str) -> Seat:
    """Read `you`, `human`, `human:NAME`, a bot's level, or `bot:FILE`."""
    kind, named, name = text.partition(":")
    kind = kind.strip().lower()
    if kind == OUTSIDE and named:
        if not is_a_bots_name(name := name.strip()):
            raise BadInput(
                f"{name!r} cannot name a bot; give the name of a file in the bots folder, with no path"
            )
        return Seat(OUTSIDE, program=name)
    if kind not in KINDS or (named and kind not in (YOU, HUMAN)):
        choices = listed((YOU, HUMAN, "human:NAME", *LEVELS), "or")
        raise BadInput(f"there is no seat {text.strip()!r}; choose {choices}, or a file in the bots folder")
    return Seat(kind, checked_name(name) if named else "")


def told_apart(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Give no two seats one name. A bot keeps its own, and so does the player whom the store knew first."""

    def seniority(index: int) -> tuple[bool, bool, float]:
        seat = seats[index]
        return seat.is_person, seat.kind == HUMAN, seat.player or math.inf

    taken = sorted((index for index, seat in enumerate(seats) if seat.kind != OPEN), key=seniority)
    # Open seats share one name, which nobody else may have.
    _, *names = distinct_names([OPEN_NAME, *(seats[index].name for index in taken)])
    name_at = dict(zip(taken, names, strict=True))
    return tuple(replace(seat, name=name_at.get(index, seat.name)) for index, seat in enumerate(seats))


def share_a_keyboard(seats: Sequence[Seat]) -> bool:
    people = [seat.kind for seat in seats if seat.is_person]
    return len(people) > 1 and HUMAN in people


def is_proper(name: str) -> bool:
    """Whether a name says who is meant, among several people at one keyboard."""
    return name.casefold() not in ("", USUAL_NAME.casefold())


def proper_name(text: str) -> str:
    if not is_proper(name := checked_name(text)):
        raise BadInput("several people share this keyboard, so choose another name")
    return name


def name_for_seat(index: int) -> str:
    return f"Player {index + 1}"


def without_you(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
    """Where people share a keyboard, call none of them "You"."""
    if all(is_proper(seat.name) for seat in seats) or not share_a_keyboard(seats):
        return seats
    return told_apart(
        tuple(
            seat if is_proper(seat.name) else replace(seat, name=name_for_seat(n))
            for n, seat in enumerate(seats)
        )
    )


def seated(seats: Iterable[Seat], player: int, name: str) -> tuple[Seat, ...]:
    """Put a player's game in their list, and give every seat a name."""
    seats = tuple(seats)
    kinds = [seat.kind for seat in seats]
    if kinds.count(YOU) > 1:
        raise BadInput("only one seat can be 'you'; use human or human:NAME for more people")

    def usual_name(index: int, kind: SeatKind) -> str:
        if kind in LEVELS:
            letter = f" {ascii_uppercase[kinds[:index].count(kind) % 26]}" if kinds.count(kind) > 1 else ""
            return f"{kind.title()} bot{letter}"
        if kind == OUTSIDE:
            return shortened_name(seats[index].program)
        return {YOU: name, OPEN: OPEN_NAME}.get(kind, name_for_seat(index))

    return tuple(
        replace(seat, name=seat.name or usual_name(index, seat.kind), player=player)
        for index, seat in enumerate(seats)
    )
