"""Keeps an error message short and harmless, whatever input it quotes."""

import os
import re
from collections.abc import Iterable

from ..core.wording import printable

# In characters.
SHOWN = 40  # of anything that is too long
LONGEST_QUOTE = 100
LONGEST_PATH = 1024  # a path is of use only when it is whole
LONGEST_LINE = 2000

QUOTED_OR_WORD = re.compile(r"""(?<!\w)(['"])((?:\\.|(?!\1)[^\\\n])*)\1|[^\s'"]+""")


def fit_to_print(message: str, arguments: Iterable[str]) -> str:
    # Only by the arguments can one tell where unquoted input with spaces in it ends.
    for argument in arguments:
        if argument != (short := _shortened(argument)):
            message = message.replace(argument, short).replace(" ".join(argument.split()), short)
    lines = QUOTED_OR_WORD.sub(_shortened_match, message).split("\n")
    # A message may quote a file, and a file may hold escape codes.
    return "\n".join(
        printable(line if len(line) <= LONGEST_LINE else f"{line[: 2 * SHOWN]}...") for line in lines
    )


def _shortened_match(found: re.Match[str]) -> str:
    if quote := found[1]:
        return quote + _shortened(found[2]) + quote
    return _shortened(found[0])


def _shortened(text: str) -> str:
    longest = LONGEST_PATH if os.sep in text else LONGEST_QUOTE
    return text if len(text) <= longest else f"{text[: SHOWN - 3]}..."
