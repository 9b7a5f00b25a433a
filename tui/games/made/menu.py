"""The list that the cursor is in: a position's choices, a group of them, or the items of a pick."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ....core.base import Move
from ....core.description import Choice, Choices, Group, Item, Phrase, Pick
from ....core.following import moves_followed, planned_pick


class Row(NamedTuple):
    label: Phrase
    entry: Choice | Pick | Group | int  # a number is the place of an item to pick
    subject: Hashable = None

    @property
    def is_barred(self) -> bool:
        return isinstance(self.entry, Choice) and not self.entry.moves


class Menu:
    picked: frozenset[int] = frozenset()

    def __init__(self, question: Phrase, choices: Choices = ()) -> None:
        self.question, self.cursor = question, 0
        self._rows = [
            Row(each.label, each, None if isinstance(each, Pick) else each.subject) for each in choices
        ]

    @property
    def rows(self) -> Sequence[Row]:
        return self._rows

    @property
    def current(self) -> Row:
        return self.rows[self.cursor]

    def planned(self, plan: Sequence[Move]) -> int | None:
        """The row that goes furthest along a plan, if any begins it."""
        lengths = [0 if isinstance(row.entry, int) else moves_followed(row.entry, plan) for row in self.rows]
        return lengths.index(max(lengths)) if any(lengths) else None


class PickMenu(Menu):
    """Its first row is what the picked items come to."""

    def __init__(self, pick: Pick, plan: Sequence[Move]) -> None:
        super().__init__(pick.question)
        planned = planned_pick(pick, plan)
        self._pick, self.picked = pick, pick.usual if planned is None else planned

    @property
    def items(self) -> Sequence[Item]:
        return self._pick.items

    @property
    def rows(self) -> Sequence[Row]:
        choice = self._pick.choice(self.picked)
        return [
            Row(choice.label, choice),
            *(Row(item.name, place, item.id) for place, item in enumerate(self.items)),
        ]


def opened(entry: Group | Pick, plan: Sequence[Move]) -> Menu:
    menu = PickMenu(entry, plan) if isinstance(entry, Pick) else Menu(entry.question, entry.choices())
    menu.cursor = menu.planned(plan) or 0
    return menu
