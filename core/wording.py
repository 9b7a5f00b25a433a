"""Small pieces of English."""

from collections import Counter
from collections.abc import Iterable


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(most)} {last} {final}" if most else final


def times(name: object, number: int) -> str:
    return f"{name} ×{number}" if number > 1 else str(name)


def counted(items: Iterable[object]) -> str:
    """List things, the commonest first: "bird ×3, egg and moon"."""
    return listed(times(item, number) for item, number in Counter(items).most_common())


def guess(word: str, choices: Iterable[str]) -> str:
    """Point someone who mistyped to the choice that is most like what they typed."""
    from difflib import get_close_matches

    return f"the nearest is {get_close_matches(word, list(choices), n=1, cutoff=0)[0]!r}"


def percent(chance: float) -> str:
    """Round a chance, but never to a certainty that it is not."""
    if 1e-9 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-6:
        return ">99%"
    return f"{chance:.0%}"


def percent_in_words(chance: float) -> str:
    return percent(chance).replace("<", "under ").replace(">", "over ")


def printable(text: str) -> str:
    """Put a question mark for each character that a terminal might obey, such as an escape."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def stopped(text: str) -> str:
    """Give words a full stop, unless they end a sentence already."""
    return text if text.endswith((".", "?", "!")) else f"{text}."


def sentence(text: str, names: Iterable[str] = ()) -> str:
    """Give a clause, such as an error's words, a capital and a stop. These names keep their own spelling."""
    return stopped(text if text.startswith(tuple(names)) else text[:1].upper() + text[1:])
