"""A game as text that a person can read and edit: a header, then one move a line."""

import re
from collections.abc import Generator
from contextlib import contextmanager

from msgspec.structs import replace

from ...core.game import BadInput, Setup
from ...core.registry import Box, first_box, open_box, released_boxes
from ...core.timeline import Timeline
from ...core.tuples import put
from ..names import is_blank
from ..saved_game import SavedGame
from ..seats import HUMAN, YOU, Seat, parse_seat, seated

FORMAT = "1"
KEYS = ("tabletui", "game", "variant", "seed", "components", "hands", "assisted", "resigned", "won")
HEADER_LINE = re.compile(r"([a-z]+)\s*(\d?)\s*:\s*(.*)", re.IGNORECASE)
MOVE_LINE = re.compile(r"(?:(\d)\s*:)?\s*(.*)")
QUOTE = "|"

Line = tuple[int, str]  # its number, and what it says


def export(saved: SavedGame, box: Box, timeline: Timeline) -> str:
    lines = [
        f"tabletui: {FORMAT}",
        f"game: {saved.game}",
        f"variant: {saved.variant}",
        f"seed: {saved.seed}",
        f"components: {box.fingerprint}",
        *(
            f"seat {number}: {seat.kind}: {seat.name if seat.is_person else seat.program}".removesuffix(": ")
            for number, seat in enumerate(saved.seats, start=1)
        ),
    ]
    if saved.open_hands:
        lines.append("hands: open")
    if saved.assisted or any(seat.assisted for seat in saved.seats):
        lines.append("assisted: yes")
    if resigned := [str(number) for number, seat in enumerate(saved.seats, start=1) if seat.resigned]:
        lines.append(f"resigned: {' '.join(resigned)}")
    if (last := saved.outlaster) is not None:
        lines.append(f"won: {last + 1}")
    if box.custom:
        lines += ["", *(f"{QUOTE} {line}".rstrip() for line in box.text.strip().split("\n"))]
    lines += ["", *(f"{step.seat + 1}: {step.move}" for step in timeline.played if step.seat is not None)]
    return "\n".join(lines) + "\n"


def read(text: str, player: int, name: str) -> tuple[SavedGame, Box, Timeline]:
    """Replay a transcript, checking every move."""
    header, quoted, moves = _sorted_lines(text)

    def field(key: str, default: str | None = None) -> Line:
        if key not in header and default is None:
            raise BadInput(f"the header has no '{key}:' line; is this a game from 'tabletui export'?")
        number, value = header.get(key, (0, default or ""))
        return number, value.partition("#")[0].strip().lower()

    with _at(field("tabletui")) as version:
        if version != FORMAT:
            raise BadInput(f"format {version!r} is not known here; upgrade tabletui")
    with _at(field("game")) as game_id:
        # A text that names no components must mean the same in every version.
        box = first_box(game_id)
    if quoted:
        # Blank lines in front keep the parser's line numbers true to the whole file.
        lines = dict(quoted)
        box = open_box(game_id, "\n".join(lines.get(number, "") for number in range(1, quoted[-1][0] + 1)))
    else:
        with _at(field("components", box.fingerprint)) as fingerprint:
            if fingerprint not in released_boxes(game_id):
                raise BadInput("these components are not in the file, nor in this version of tabletui")
            box = released_boxes(game_id)[fingerprint]
    with _at(field("seed")) as seed:
        if not re.fullmatch(r"-?[0-9a-z]{1,100}", seed):
            raise BadInput("a seed is up to 100 letters and digits")
    seats = _seats(header, player, name)
    people = {str(index + 1): index for index, seat in enumerate(seats) if seat.is_person}
    for mark in ("resigned", "won"):
        with _at(field(mark, "")) as numbers:
            for number in numbers.replace(",", " ").split():
                if number not in people:
                    raise BadInput(f"no person sits in seat {number!r}")
                seats = put(seats, people[number], replace(seats[people[number]], **{mark: True}))
    setup = Setup(len(seats), seed, field("variant", box.game.about.variants[0])[1])
    box.check(setup)
    with _at(field("assisted", "no")) as assisted:
        if assisted not in ("yes", "no"):
            raise BadInput("'assisted' is yes or no")
    with _at(field("hands", "hidden")) as hands:
        if hands not in ("open", "hidden"):
            raise BadInput("'hands' is open or hidden")
    saved = SavedGame(game_id, setup.variant, seed, box.fingerprint, "imported", seats)
    saved = replace(saved, assisted=assisted == "yes", open_hands=hands == "open")
    return saved, box, _replayed(Timeline.begin(box.game, setup), moves)


def _sorted_lines(text: str) -> tuple[dict[str, Line], list[Line], list[Line]]:
    header: dict[str, Line] = {}
    quoted: list[Line] = []
    moves: list[Line] = []
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        if line.startswith(QUOTE):
            quoted.append((number, line.removeprefix(QUOTE).removeprefix(" ")))
        elif found := HEADER_LINE.fullmatch(line):
            key = f"{found[1].lower()} {found[2]}".strip()
            if key not in KEYS and not re.fullmatch(r"seat [1-9]", key):
                raise BadInput(
                    f"line {number}: unknown header {key[:20]!r}; they are {', '.join(KEYS)} and seat N"
                )
            if key in header:
                raise BadInput(f"line {number}: '{key}' was given on line {header[key][0]} already")
            header[key] = number, found[3]
        elif line and not line.startswith(("#", "```")):
            moves.append((number, line))
    return header, quoted, moves


def _seats(header: dict[str, Line], player: int, name: str) -> tuple[Seat, ...]:
    seats: list[Seat] = []
    for number in range(1, sum(key.startswith("seat") for key in header) + 1):
        if f"seat {number}" not in header:
            raise BadInput(f"the header has no 'seat {number}:' line")
        with _at(header[f"seat {number}"]) as text:
            kind, _, named = text.partition(":")
            # Version 0.1.0 allowed names that cannot be seen. Such a seat gets the usual name.
            seat = parse_seat(kind if named and is_blank(named) else text)
        # At a shared table everybody is `you`. Here, the others sit at the first one's keyboard.
        if seat.kind == YOU and any(other.kind == YOU for other in seats):
            seat = replace(seat, kind=HUMAN)
        seats.append(seat)
    return seated(seats, player, name)


def _replayed(timeline: Timeline, moves: list[Line]) -> Timeline:
    for line in moves:
        with _at(line) as text:
            found = MOVE_LINE.match(text)
            assert found
            turn = timeline.turn
            if found[1] and turn is not None and int(found[1]) != turn + 1:
                raise BadInput(f"it is seat {turn + 1}'s turn, not seat {found[1]}'s")
            timeline = timeline.play(timeline.game.parse(found[2].partition("#")[0]))
    return timeline


@contextmanager
def _at(line: Line) -> Generator[str]:
    """Name the line in any complaint about it."""
    try:
        yield line[1]
    except BadInput as error:
        raise BadInput(f"line {line[0]}: {line[1][:40]!r}: {error}") from None
