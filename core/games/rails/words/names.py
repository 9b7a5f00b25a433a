"""What a player calls Routes, cards, cubes and sums."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ....description import Phrase, Token
from ....wording import listed
from ..components import Colour, Components
from ..state import Cards, View

COMPASS = ("north", "east", "south", "west")


def route_names(parts: Components, view: View) -> dict[int, str]:
    """A name for each of the seat's Routes, such as "1 VP Route" or "second 3 VP Route"."""
    worths = [parts.routes[index].vp for index in view.own_routes]
    names: dict[int, str] = {}
    for place, (index, vp) in enumerate(zip(view.own_routes, worths, strict=True)):
        names[index] = f"{vp} VP Route"
        if worths.count(vp) > 1:
            names[index] = f"{'second' if vp in worths[:place] else 'first'} {names[index]}"
    return names


def counted(things: Iterable[str]) -> str:
    """Cards or cubes, as "2 Build, Deliver and Fund". If there are none, it is empty."""
    kinds = [f"{number} {name}" if number > 1 else name for name, number in Counter(things).items()]
    return listed(kinds) if kinds else ""


def cards(held: Cards) -> str:
    return counted(role.title() for role in sorted(held)) or "no cards"


def stations(numbers: Sequence[int]) -> str:
    return ", ".join(f"{side} {number}" for side, number in zip(COMPASS, numbers, strict=True))


def joined(phrases: Iterable[Phrase], between: str = ", ") -> Phrase:
    return tuple(part for phrase in phrases for part in (between, *phrase))[1:]


def money(dollars: int) -> Token:
    return Token("money", f"${dollars}")


def points(vp: int) -> Token:
    return Token("points", f"{vp} VP")


def cube(colour: Colour) -> Token:
    return Token("cube", colour)
