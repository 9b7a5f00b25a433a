"""Reading all that can be read of a TOML file with mistakes in it."""

import re
import tomllib
from collections.abc import Container
from contextlib import suppress
from typing import Any, cast

from ...core.game import BadInput

Table = dict[str, Any]

MOST_BAD_LINES = 100
LONGEST_VALUE = 30  # lines
HEADER = re.compile(r"\s*(?:\[+|(?=[^=#]*\]))\s*([A-Za-z0-9_-]+(?:\.[A-Za-z0-9_-]+){0,3})")
NOT_UTF8 = re.compile("[\udc80-\udcff]")  # as `surrogateescape` marks such a byte


def parsed(text: str) -> Table:
    """Parse TOML, or raise `BadInput` with the reason."""
    if NOT_UTF8.search(text):
        raise BadInput("this is not UTF-8 text; save the file as UTF-8")
    try:
        return tomllib.loads(text + "\n")
    except RecursionError:
        raise BadInput("it is nested too deeply") from None
    except ValueError as error:
        raise BadInput(str(error).lower()) from None


def salvaged(text: str, top_level: Container[str]) -> tuple[Table, list[str]]:
    """Return what the sound lines say, and a complaint about each of the others.

    Below a broken header, the keys named in `top_level` are taken to be outside its table.
    """
    try:
        return parsed(text), []
    except BadInput as error:
        table, problems = _line_by_line(text.split("\n"), top_level)
        # A table that is declared twice is wrong only in the file as a whole.
        return table, problems or [str(error)]


def _line_by_line(lines: list[str], top_level: Container[str]) -> tuple[Table, list[str]]:
    table: Table = {}
    problems: list[str] = []
    header, header_is_broken = "", False
    index = 0
    while index < len(lines):
        line, length = lines[index], 1
        try:
            said, length = _statement(lines[index : index + LONGEST_VALUE])
            if line.lstrip().startswith("["):
                header, header_is_broken = line, False
            elif header_is_broken and all(key.lower() in top_level for key in said):
                _merge(table, said)
            elif said:
                _merge(table, parsed("\n".join([header, *lines[index : index + length]])))
        except BadInput as error:
            problems.append(f"line {index + 1}: {str(error).partition(' (at ')[0]}")
            if meant := HEADER.match(line):
                header, header_is_broken = f"[{meant[1]}]", True
            if len(problems) == MOST_BAD_LINES:
                return table, [problems[0], f"too many mistakes: nothing after line {index + 1} is read"]
        index += length
    return table, problems


def _statement(lines: list[str]) -> tuple[Table, int]:
    """Parse the first line, and as many more as its value needs. Return that, and the count of lines."""
    try:
        return parsed(lines[0]), 1
    except BadInput:
        for length in range(2, len(lines) + 1):
            with suppress(BadInput):
                return parsed("\n".join(lines[:length])), length
        raise


def _merge(table: Table, more: Table) -> None:
    for key, value in more.items():
        if key not in table:
            table[key] = value
        elif isinstance(value, dict) and isinstance(table[key], dict):
            _merge(table[key], cast(Table, value))
        else:
            raise BadInput(f"{key!r} is set already")
