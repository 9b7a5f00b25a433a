"""Players' names, cut to fit and still told apart."""

import re
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size

from ..terminal.cells import cells_of

NUMBERED = re.compile(r"(.+) (\d+|\S)")
BOT = re.compile(r"(\w+) bot(?: (\w))?")
STAND_IN = " (bot)"
ROOMY_NAME = 6  # cells, from which a name can spare some for a space or a mark


def short_name(name: str, width: int, among: Sequence[str] = ()) -> str:
    """Fit a name, with … where it is cut. It will not look like any other of the names that it is among."""
    if cell_len(name) <= width:
        return name
    ambiguous = {form for other in among if other != name for form in _short_forms(other, width)}
    for form in _short_forms(name, width):
        if form not in ambiguous:
            return form
    # They differ only in the middle, so go by their order.
    return _cut(name, width, str([*among, name].index(name) + 1))


def name_as_heading(name: str, width: int, among: Sequence[str] = ()) -> str:
    """As `short_name`, but abbreviate a default name: "Normal bot A" becomes "Bot A", and then "NA"."""
    ambiguous = {form for other in among if other != name for form in _abbreviations(other)}
    for form in _abbreviations(name):
        if cell_len(form) <= width and form not in ambiguous:
            return form
    return short_name(name, width, among)


def _abbreviations(name: str) -> list[str]:
    if unnamed := re.fullmatch(r"Player (\d+)", name):
        return [name, f"P{unnamed[1]}"]
    if not (bot := BOT.fullmatch(name)):
        return [name]
    level, letter = bot.groups()
    if letter:
        return [name, f"Bot {letter}", level[0] + letter]
    return [name, level, f"{level[0]}B"]


def _short_forms(name: str, width: int) -> Iterator[str]:
    """Ways to fit a name, from the best. Each keeps more of its end than the last."""
    if cell_len(name) <= width:
        yield name
        return
    if name.endswith(STAND_IN):
        name = name.removesuffix(STAND_IN)
        if width - len(STAND_IN) >= ROOMY_NAME:
            yield from (form + STAND_IN for form in _short_forms(name, width - len(STAND_IN)))
            return
    elif bot := BOT.fullmatch(name):
        name = " ".join(filter(None, bot.groups()))
        if cell_len(name) <= width:
            yield name
    if (numbered := NUMBERED.fullmatch(name)) and cell_len(numbered[2]) <= width - 2:
        name, number = numbered.groups()
        ending = f" {number}" if width >= ROOMY_NAME else number
    else:
        ending = ""
    yield _cut(name, width, ending)
    for kept in range(1, width - 1 - cell_len(ending)):
        yield _cut(name, width, "".join(cells_of(name)[-kept:]).lstrip() + ending)


def _cut(name: str, width: int, ending: str) -> str:
    """The start of a name, then … and an ending. With no room for all three, the … goes first."""
    if start := set_cell_size(name, max(0, width - 1 - cell_len(ending))).rstrip():
        return f"{start}…{ending}"
    return set_cell_size(ending or name, max(0, width)).rstrip()
