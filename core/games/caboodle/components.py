"""The pictures, the dice and the points."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict

from ...components import Part, Word, require

DICE = 6
FACES = 6
SYLLABLES = 5
JESTER = "jester"

Pictures = Annotated[tuple[Word, ...], Meta(min_length=1, max_length=DICE * FACES)]
Die = Annotated[tuple[Word, ...], Meta(min_length=FACES, max_length=FACES)]
Worth = Annotated[int, Meta(ge=0, le=500)]


class Kits(Part, frozen=True):
    wings: Pictures
    shells: Pictures
    oranges: Pictures


class Caboodles(Part, frozen=True):
    birds: Pictures
    reptiles: Pictures
    space: Pictures
    insects: Pictures
    mammals: Pictures
    snails: Pictures
    syllables: Pictures


class Points(Part, frozen=True):
    kit_each: Worth
    caboodle_each: Worth
    kit_three_and_three: Worth
    six_of_seven: Worth
    caboodle_three_and_three: Worth
    spelled: Worth
    spelled_with_jester: Worth


class Components(Part, frozen=True):
    dice: Annotated[tuple[Die, ...], Meta(min_length=DICE, max_length=DICE)]
    kits: Kits
    caboodles: Caboodles
    points: Points

    def __post_init__(self) -> None:
        syllables = self.caboodles.syllables
        distinct = len(set(syllables)) == len(syllables) == SYLLABLES
        require(distinct, "caboodles.syllables", f"the name has {SYLLABLES} different parts")
        for name, members in self.sets().items():
            require(JESTER not in members, name, "leave the jester out: it is wild in every set already")
        for number, die in enumerate(self.dice):
            for face in die:
                require(face in self.pictures(), f"dice[{number}]", f"{face!r} is in no kit or caboodle")

    def sets(self) -> dict[str, Pictures]:
        return asdict(self.kits) | asdict(self.caboodles)

    def pictures(self) -> tuple[str, ...]:
        return (*dict.fromkeys(face for members in self.sets().values() for face in members), JESTER)
