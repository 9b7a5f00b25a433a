"""Dice and shuffles, as a keyed hash of the seed and of what is rolled.

There is no running generator: the same question always gets the same answer, on every Python.
That is why undo cannot roll again.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chance(Struct, frozen=True):
    seed: str

    def _digest(self, what: tuple[str | int, ...]) -> bytes:
        # The seed's length comes first, so that no seed and question can pose as another pair.
        text = "|".join((str(len(self.seed)), self.seed, *map(str, what)))
        return blake2b(text.encode(), digest_size=16).digest()

    def below(self, limit: int, *what: str | int) -> int:
        """Return a number from 0 up to `limit`. With 128 bits the remainder's bias is nil."""
        return int.from_bytes(self._digest(what)) % limit

    def fraction(self, *what: str | int) -> float:
        return self.below(2**53, *what) / 2**53

    def pick(self, items: Sequence[T], *what: str | int) -> T:
        return items[self.below(len(items), *what)]

    def shuffled(self, items: Iterable[T], *what: str | int) -> tuple[T, ...]:
        places = sorted(enumerate(items), key=lambda place: self._digest((*what, place[0])))
        return tuple(item for _, item in places)

    def fork(self, *what: str | int) -> "Chance":
        """Return an unrelated chance, from which this one cannot be worked out."""
        return Chance(self._digest(("fork", *what)).hex())
