"""What six dice are worth in each category."""

from collections.abc import Sequence
from itertools import combinations

from .components import DICE, JESTER, SYLLABLES, Components
from .sheet import CATEGORIES, KITS, SEVEN_CLASSES

Dice = Sequence[str]
# The dice that count in a category, by position, under the name of what they count as.
Grouping = dict[str, tuple[int, ...]]


class Scorer:
    def __init__(self, components: Components) -> None:
        self.components = components
        self._points = components.points
        self._syllables = components.caboodles.syllables
        self._sets = {name: frozenset((*members, JESTER)) for name, members in components.sets().items()}
        self._classes = {
            face: [name for name in SEVEN_CLASSES if face in self._sets[name]]
            for face in components.pictures()
        }

    def scores(self, dice: Dice) -> dict[str, int]:
        return {category: self.score(category, dice) for category in CATEGORIES}

    def score(self, category: str, dice: Dice) -> int:
        grouping = self.grouping(category, dice)
        if category in self._sets:
            return self.worth(category) * len(grouping.get(category, ()))
        return self.worth(category) if grouping else 0

    def worth(self, category: str) -> int:
        """The points for each die of a set, or for the whole of a pattern."""
        if category in self._sets:
            return self._points.kit_each if category in KITS else self._points.caboodle_each
        return getattr(self._points, category)

    def sets_of(self, face: str) -> list[str]:
        return [name for name, members in self._sets.items() if face in members]

    def grouping(self, category: str, dice: Dice) -> Grouping:
        """Sort the dice into the category. Empty if none counts, or the pattern is not made."""
        match category:
            case "kit_three_and_three":
                return self._three_and_three(KITS, dice)
            case "caboodle_three_and_three":
                return self._three_and_three(SEVEN_CLASSES, dice)
            case "six_of_seven":
                return self._one_class_each(dice, {})
            case "spelled":
                return self._spelled(dice, SYLLABLES)
            case "spelled_with_jester":
                return self._spelled(dice, DICE)
            case _:
                members = self._members(category, dice)
                return {category: members} if members else {}

    def _members(self, name: str, dice: Dice) -> tuple[int, ...]:
        members = self._sets[name]
        return tuple([place for place, face in enumerate(dice) if face in members])

    def _three_and_three(self, names: Sequence[str], dice: Dice) -> Grouping:
        threes = {name: members for name in names if len(members := self._members(name, dice)) >= 3}
        for one, other in combinations(threes, 2):
            for three in combinations(threes[one], 3):
                rest = tuple(place for place in threes[other] if place not in three)
                if len(rest) == 3:
                    return {one: three, other: rest}
        return {}

    def _one_class_each(self, dice: Dice, given: Grouping) -> Grouping:
        """Give the next die a class that no other has, and backtrack if the rest cannot follow."""
        if (place := len(given)) == len(dice):
            return given
        for name in self._classes[dice[place]]:
            if name not in given and (grouping := self._one_class_each(dice, given | {name: (place,)})):
                return grouping
        return {}

    def parts_of_the_name(self, dice: Dice) -> list[int]:
        """The places of one die for each syllable that shows, and then of the jesters."""
        parts = [dice.index(part) for part in self._syllables if part in dice]
        return parts + [place for place, face in enumerate(dice) if face == JESTER]

    def _spelled(self, dice: Dice, needed: int) -> Grouping:
        parts = self.parts_of_the_name(dice)
        return {"the name": tuple(sorted(parts[:needed]))} if len(parts) >= needed else {}
