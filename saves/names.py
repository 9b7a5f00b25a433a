"""People's names: which are allowed, and how two alike are told apart."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ..core.game import BadInput

LONGEST_NAME = 20  # in letters as people count them, which Unicode calls grapheme clusters
CODE_POINTS_A_LETTER = 10  # room for the longest emoji, and none for an endless pile of accents
MOST_CODE_POINTS = LONGEST_NAME * CODE_POINTS_A_LETTER

CONTROLS = ("Cc", "Cf", "Cs", "Zl", "Zp")
# Format characters that spelling needs: the joiners, Mongolian's vowel separator, and a region's flag.
SPELLING = re.compile("[\u200c\u200d\u180e]|\U0001f3f4[\U000e0030-\U000e007a]{3,7}\U000e007f")
LOOKALIKES = str.maketrans(
    "АВЕЅІЈКМНОРСТХУаеѕіјорсху"  # Cyrillic
    "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧον"  # Greek
    "I10",
    "ABESlJKMHOPCTXYaesijopcxyABEZHlKMNOPTYXovllO",
)


def checked_name(text: str) -> str:
    """Return the name in its normal form, or raise `BadInput`."""
    if _has_controls(text):
        raise BadInput("a name cannot hold control characters")
    name = _normalised(text)
    if not 0 < len(name) <= MOST_CODE_POINTS or len(_letters(name)) > LONGEST_NAME:
        raise BadInput(f"a name has 1 to {LONGEST_NAME} characters")
    if is_blank(name):
        raise BadInput("a name needs a character that can be seen")
    return name


def shortened_name(text: str, longest: int = LONGEST_NAME) -> str:
    """Cut text to a name's length, between two letters. It may still be no name: `checked_name` says."""
    name = ""
    for letter in _letters(_normalised(text))[:longest]:
        if len(name + letter) > longest * CODE_POINTS_A_LETTER:
            break
        name += letter
    return name.rstrip()


def is_blank(text: str) -> bool:
    """Whether text draws nothing, and does nothing to a terminal."""
    marks_alone = all(unicodedata.category(letter) in ("Mn", "Me", "Zs") for letter in _visible(text))
    return marks_alone and not _has_controls(text)


def is_taken(name: str, others: Iterable[str]) -> bool:
    return any(_looks(name) & _looks(other) for other in others)


def free_name(name: str, others: Iterable[str]) -> str:
    """The name, with a number if it looks like one of the others."""
    taken = {look for other in others for look in _looks(other)}
    return _numbered(name, taken) if _looks(name) & taken else name


def distinct_names(names: Iterable[str]) -> list[str]:
    """Number each name that looks like an earlier one: Al, al 2, AL 3."""
    names = list(names)
    given = {look for name in names for look in _looks(name)}
    taken: set[str] = set()
    distinct: list[str] = []
    for name in names:
        if _looks(name) & taken:
            name = _numbered(name, given | taken)
        taken |= _looks(name)
        distinct.append(name)
    return distinct


def _numbered(name: str, taken: set[str]) -> str:
    number = 2
    while True:
        suffix = f" {number}"
        numbered = (shortened_name(name, LONGEST_NAME - len(suffix)) + suffix).lstrip()
        if not _looks(numbered) & taken:
            return numbered
        number += 1


@lru_cache(maxsize=1024)
def _looks(name: str) -> frozenset[str]:
    """Two names are alike if they share one of these."""
    plain = " ".join(unicodedata.normalize("NFKC", _visible(name)).split())
    return frozenset({plain.casefold(), plain.translate(LOOKALIKES).casefold()})


def _normalised(text: str) -> str:
    # A no-break space would not survive a file: see `read_text`.
    return unicodedata.normalize("NFC", text).replace("\xa0", " ").strip()


def _has_controls(text: str) -> bool:
    return any(unicodedata.category(letter) in CONTROLS for letter in SPELLING.sub("", text))


# Importing `regex` would slow every start, so these two do without it for ASCII.


def _letters(text: str) -> list[str]:
    if text.isascii():
        return list(text)
    import regex

    return regex.findall(r"\X", text)


def _visible(text: str) -> str:
    if text.isascii():
        return text
    import regex

    return regex.sub(r"[\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]", "", text)
