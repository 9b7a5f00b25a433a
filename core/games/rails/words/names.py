"""What a player calls Routes, cards, cubes and sums."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ....description import Phrase, Token
from ....wording import listed
from ..components import City, Colour, Components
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
    """Most cities have three sides alike, and are told by the odd one: "west 9, others 4"."""
    (usual, sides), *_ = Counter(numbers).most_common()
    told = [
        f"{side} {number}"
        for side, number in zip(COMPASS, numbers, strict=True)
        if sides < 3 or number != usual
    ]
    if sides < 3:
        return ", ".join(told)
    return f"{told[0]}, others {usual}" if told else f"all {usual}"


def joined(phrases: Iterable[Phrase], between: str = ", ") -> Phrase:
    return tuple(part for phrase in phrases for part in (between, *phrase))[1:]


def money(dollars: int) -> Token:
    return Token("money", f"${dollars}")


def points(vp: int) -> Token:
    return Token("points", f"{vp} VP")


def sums(vp: int, dollars: int) -> list[Phrase]:
    """Some VP and some money, leaving out either if it is nothing."""
    return [(token(amount),) for token, amount in ((points, vp), (money, dollars)) if amount]


def city_card(city: City) -> Phrase:
    """What a city on offer wants, pays and brings, as a sentence."""
    brings = (", and brings ", *joined([(cube(each),) for each in city.cubes], " and ")) if city.cubes else ()
    return "Wants ", cube(city.demand), f" for {city.bonus}", *brings, "."


def cube(colour: Colour) -> Token:
    return Token("cube", colour)
