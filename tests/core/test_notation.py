from enum import Enum
from typing import Literal, NamedTuple

import pytest

from tabletui import Move, Struct
from tabletui.core.notation import read


class Colour(Enum):
    RED = 1
    BLUE = 2


class Spot(NamedTuple):
    x: int
    y: int


class Card(Struct, frozen=True):
    suit: Literal["Cups", "Coins"]
    face_up: bool


class Pass(Move, frozen=True):
    pass


class LayCard(Move, frozen=True):
    card: Card
    spot: Spot
    colour: Colour | None
    word: str
    paying: tuple[tuple[int, int], ...]


@pytest.mark.parametrize(
    ("move", "text"),
    [
        (Pass(), "pass"),
        (LayCard(Card("Cups", True), Spot(-1, 2), None, "a", ()), "lay-card cups true -1 2 none a"),
        (
            LayCard(Card("Coins", False), Spot(0, 0), Colour.BLUE, "b2", ((1, 2), (3, 4))),
            "lay-card coins false 0 0 blue b2 1 2 3 4",
        ),
    ],
)
def test_a_move_is_its_name_and_its_fields(move, text):
    assert str(move) == text
    assert read(f"  {text.upper()} ", (Pass, LayCard)) == move


@pytest.mark.parametrize(
    "text", ["", "fold", "pass 1", "lay-card", "lay-card hats true 0 0 red a", "lay-card cups true 0 x red a"]
)
def test_other_text_is_refused(text):
    with pytest.raises(ValueError):
        read(text, (Pass, LayCard))
