"""What there is to know about each die and category."""

from collections.abc import Iterator

from ....core.games.caboodle.components import JESTER
from ....core.games.caboodle.game import Caboodle
from ....core.games.caboodle.sheet import KIT_CATEGORIES, TITLES
from ....core.games.caboodle.state import Position
from ....core.wording import listed
from ...widgets.board import Fact

PATTERNS = {
    "kit_three_and_three": "3 of one Kit and 3 of another",
    "spelled": "all of KIT & CA-BOO-DLE",
    "spelled_with_jester": "the whole name, and the jester",
    "six_of_seven": "six different classes",
    "caboodle_three_and_three": "3 of one class and 3 of another",
}


def needs(game: Caboodle, category: str) -> str:
    worth = game.scorer.worth(category)
    if category in PATTERNS:
        return f"{worth} for {PATTERNS[category]}"
    return f"{worth} for each {listed(game.components.sets()[category], 'or')}"


def how_it_counts(game: Caboodle, category: str, dice: tuple[str, ...]) -> str:
    """Say which dice make a pattern of two sets, or else what the category needs."""
    grouping = game.scorer.grouping(category, dice)
    if len(grouping) != 2:
        return needs(game, category)
    return " and ".join(
        f"{name} ({' '.join(str(place + 1) for place in places)})" for name, places in grouping.items()
    )


def sets_of(game: Caboodle, face: str) -> tuple[str, ...]:
    return ("wild",) if face == JESTER else tuple(game.scorer.sets_of(face))


def facts(game: Caboodle, position: Position) -> Iterator[Fact]:
    for place, die in enumerate(game.components.dice):
        face = position.dice[place] if position.dice else ""
        paragraphs = [f"The faces of this die are {listed(die)}."]
        if face == JESTER:
            paragraphs.insert(0, "The jester is wild in every set.")
        elif face:
            paragraphs.insert(0, f"This counts in {listed(sets_of(game, face))}.")
        yield Fact(place, f"Die {place + 1}: {face or 'not rolled'}", paragraphs)
    for category in position.categories:
        kind = "Kits sort by a trait." if category in KIT_CATEGORIES else "Caboodles sort by class."
        wild = f"{kind} The jester is wild, and one die fills one place."
        paragraphs = [f"Scores {needs(game, category)}.", wild]
        if position.rolls:
            paragraphs.append(f"These dice are worth {game.scorer.score(category, position.dice)} here.")
        yield Fact(category, TITLES[category], paragraphs)
