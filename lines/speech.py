"""Making text fit to be read aloud."""

import re
from collections.abc import Iterator
from math import ceil

from ..core.wording import count

# What boards, old saves and rule books write as symbols, in the order in which it is replaced.
SYMBOLS = {
    r" ×2\b": " twice",
    r"(?<=\d) ×(\d+)": r", \1 times",  # or "a 2 3 times" would run together
    r" ×(\d+)": r" \1 times",
    r"(\d) ?× ?(\d)": r"\1 by \2",
    r" · ": ", ",
    r"…": ".",
    r"(?<=\d)–(?=\d)": " to ",
    r"(?<=\w)–(?=\w)": ", ",
    r"−|(?<![\w-])-(?=\$?\d)": "minus ",
    r"\bfor \$0\b(?![.,]\d)": "for nothing",
    r"\$1\b(?![.,]\d)": "1 dollar",
    r"\$(\d+(?:[.,]\d+)?)": r"\1 dollars",
    r" - ": " minus ",
    r"(?<=\w)\+(?=\w)": " plus ",
    r"(?<=[\w+])\+": " plus",
    r"\+ ?": "plus ",
    r" = ": " makes ",
    r"<(?=\d)": "under ",
    r">(?=\d)": "over ",
    r"(?<=, )&|&(?=[,.;:]| twice| and |,? \d+ times)|(?<= and )&": 'the "and"',  # a die's face, in a list
    r"(?<=\w)&(?=\w)": " and ",
    r"&": "and",
    r" ?\(★\)|★ ?": "",
    r" {2,}": " ",
}
TO_BE_COPIED = re.compile(r"(SHA256:\S+|\w+://\S+)")  # a key's fingerprint, or an address


def speakable(text: str) -> str:
    parts = TO_BE_COPIED.split(text)
    for symbol, words in SYMBOLS.items():
        parts[::2] = [re.sub(symbol, words, part) for part in parts[::2]]
    return "".join(parts).strip()


def duration(seconds: float) -> str:
    """A length of time, in its two largest units."""
    left, parts = max(1, ceil(seconds)), list[str]()
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, left = divmod(left, length)
        if number or parts:
            parts.append(count(number, unit) if number else "")
    return " ".join(filter(None, parts[:2]))


def prose(markdown: str) -> Iterator[str]:
    """A rule book's paragraphs, items and table rows, a line each. Its diagrams are left out."""
    text = re.sub(r"```.*?```|[*`]|^#+ ", "", markdown, flags=re.DOTALL | re.MULTILINE)
    for paragraph in re.split(r"\n\s*\n", text):
        if paragraph.lstrip().startswith("|"):
            rows = [
                [cell.strip() for cell in row.strip(" |").split("|")]
                for row in paragraph.strip().splitlines()
            ]
            for first, *cells in rows[2:]:
                entries = (f"{head}: {cell}" for head, cell in zip(rows[0][1:], cells, strict=False) if cell)
                yield f"{first}. {'. '.join(entries)}."
        else:
            for item in re.split(r"(?:^|\n)\s*(?:-|\d+\.) ", paragraph):
                yield " ".join(item.split())
