"""The cursor at clean-up. Cards are marked, and one key then discards them and ends the turn."""

from collections.abc import Sequence
from itertools import takewhile
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from ....core.description import Choice, Pick
from ....core.games.rails.choices.clean_up import discards
from ....core.games.rails.components import Components
from ....core.games.rails.moves import Discard, Move
from ....core.games.rails.state import Cards, View
from ....core.grid import STEPS


class CleanUp(Struct, frozen=True):
    hand: Cards
    pick: Pick
    dropped: frozenset[int]  # by their place in the hand
    card: int = 0

    @classmethod
    def first(cls, parts: Components, view: View) -> "CleanUp":
        pick = discards(parts, view)
        return cls(view.hand, pick, pick.usual)

    @property
    def choice(self) -> Choice:
        return self.pick.choice(self.dropped)

    @property
    def moves(self) -> tuple[Move, ...]:
        """None while too many cards are kept."""
        if self.hand and len(self.dropped) == len(self.hand):
            return (Discard(),)
        return cast(tuple[Move, ...], self.choice.moves)

    def toggled(self, card: int) -> "CleanUp":
        return replace(self, dropped=self.dropped ^ {card}, card=card)

    def on_plan(self, plan: Sequence[Move]) -> "CleanUp":
        dropped: set[int] = set()
        for move in takewhile(lambda move: isinstance(move, Discard), plan):
            if move == Discard():
                return replace(self, dropped=frozenset(range(len(self.hand))))
            copies = [place for place, role in enumerate(self.hand) if Discard(role) == move]
            dropped.update([place for place in copies if place not in dropped][:1])
        return replace(self, dropped=frozenset(dropped))

    def moved(self, side: int) -> "CleanUp":
        across, _ = STEPS[side]
        return self.stepped(across) if across else self.toggled(self.card)

    def stepped(self, by: int) -> "CleanUp":
        return replace(self, card=(self.card + by) % len(self.hand))
