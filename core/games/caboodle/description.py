"""The dice and the sheets of Kit & Caboodle, in words."""

from functools import lru_cache

from ...description import Cards, Description, Facts, Item, Phrase, Sheet, Token, sentences, totals
from ...wording import count, listed
from .components import DICE, JESTER
from .scoring import Dice, Scorer
from .sheet import KIT_CATEGORIES, KITS, SEVEN_CLASSES, TITLES, total
from .state import ROLLS, View

FEW_OPEN = 3  # so few categories are named with each roll
PATTERNS = {
    "kit_three_and_three": "3 of one Kit and 3 of another",
    "spelled": "all of KIT & CA-BOO-DLE",
    "spelled_with_jester": "the whole name, and the jester",
    "six_of_seven": "six different classes",
    "caboodle_three_and_three": "3 of one class and 3 of another",
}


def describe(scorer: Scorer, view: View) -> Description:
    position = view.position
    seat = position.turn if view.seat is None else view.seat
    dice = tuple(
        _die(scorer, place, position.dice[place] if position.dice else None) for place in range(DICE)
    )
    rows = {
        name: _category(scorer, name, scorer.score(name, position.dice) if position.rolls else None)
        for name in position.categories
    }
    entries = tuple(
        tuple("" if points is None else str(points) for points in row)
        for row in zip(*position.sheets, strict=True)
    )
    columns = tuple((each,) for each in range(len(position.sheets)))
    panels = (
        Cards("dice", "Last turn's dice" if position.dice and not position.rolls else "Dice", dice),
        Sheet("sheet", "Boodle sheet", tuple(rows.values()), columns, entries),
        Facts("open", "Open categories", tuple(rows[name] for name in position.open_categories(seat))),
    )
    return Description(_summary(view, seat), _question(view), panels)


def needs(scorer: Scorer, category: str) -> str:
    """What a category pays, and for what: "3 for each moon or planet"."""
    if category in PATTERNS:
        return f"{scorer.worth(category)} for {PATTERNS[category]}"
    return f"{scorer.worth(category)} for each {listed(scorer.components.sets()[category], 'or')}"


def how_it_counts(scorer: Scorer, category: str, dice: Dice) -> str:
    """Say which dice make a pattern of two sets, or else what the category needs."""
    grouping = scorer.grouping(category, dice)
    if len(grouping) != 2:
        return needs(scorer, category)
    return " and ".join(
        f"{name} ({' '.join(str(place + 1) for place in places)})" for name, places in grouping.items()
    )


def sets_of(scorer: Scorer, face: str) -> tuple[str, ...]:
    return ("wild",) if face == JESTER else tuple(scorer.sets_of(face))


def face_name(face: str) -> str:
    """The syllable "and" is quoted, or it would pass for the word."""
    return '"and"' if face == "and" else face


def sprite_of(scorer: Scorer, face: str) -> str:
    """The components say which pictures are orange, since that scores."""
    return f"orange {face}" if face in scorer.components.kits.oranges else face


def _summary(view: View, seat: int) -> Phrase:
    position = view.position
    scores = totals([total(sheet) for sheet in position.sheets])
    if view.turn is None:
        return sentences("The game is over.", scores)
    said: list[Phrase | str] = [f"Round {position.round} of {len(position.categories)}.", scores]
    if position.rolls:
        said.append(f"Roll {position.rolls} of {ROLLS} shows {', '.join(map(face_name, position.dice))}.")
    still_open = ", ".join(TITLES[name] for name in position.open_categories(seat))
    return sentences(*said, ("Open for ", seat, f": {still_open or 'nothing'}."))


def _question(view: View) -> Phrase:
    """The dice are not repeated, since the roll has only just been told."""
    position = view.position
    if view.turn is None:
        return ()
    if not position.rolls:
        return ("Last round!" if position.round == len(position.categories) else f"Round {position.round}.",)
    if position.rolls == ROLLS:
        return ("Score where?",)
    left, still_open = count(ROLLS - position.rolls, "roll"), position.open_categories(view.turn)
    if len(still_open) <= FEW_OPEN:
        return (f"{left} left, for {listed((TITLES[name] for name in still_open), 'or')}.",)
    return (f"{left} left.",)


@lru_cache(maxsize=128)
def _die(scorer: Scorer, place: int, face: str | None) -> Item:
    faces = (f"The faces of this die are {listed(map(face_name, scorer.components.dice[place]))}.",)
    if face is None:
        return Item(place, (f"Die {place + 1}: not rolled",), details=(faces,), sprite="blank")
    sets = listed(sets_of(scorer, face))
    counts = "The jester is wild in every set." if face == JESTER else f"This counts in {sets}."
    brief = sets if face == JESTER else f"in {sets}"
    name, sprite = (f"Die {place + 1}: {face_name(face)}",), sprite_of(scorer, face)
    return Item(place, name, (brief,), ((counts,), faces), sprite, caption=((face,),))


@lru_cache(maxsize=256)
def _category(scorer: Scorer, category: str, worth: int | None) -> Item:
    """`worth` is what the dice would score there, once they are rolled."""
    pays = needs(scorer, category)
    if category == "spelled":  # the sheet's lettering is for the eye
        pays = f"{scorer.worth(category)} for all five parts of the name"
    kind = "Kits sort by a trait." if category in KIT_CATEGORIES else "Caboodles sort by class."
    details = [f"Scores {pays}.", f"{kind} The jester is wild, and one die fills one place."]
    match category:
        case "kit_three_and_three":
            details.append(f"The Kits are {listed(KITS)}.")
        case "six_of_seven" | "caboodle_three_and_three":
            details.append(f"The classes are {listed(SEVEN_CLASSES)}.")
        case "spelled" | "spelled_with_jester":
            parts = listed(map(face_name, scorer.components.caboodles.syllables))
            details.append(f"The parts of the name are {parts}.")
        case _:
            pass
    if worth is not None:
        details.append(f"These dice are worth {worth} here.")
    caption: tuple[Phrase, ...] = ()
    if category not in PATTERNS:
        pictures = (Token("sprite", sprite_of(scorer, face)) for face in scorer.components.sets()[category])
        caption = ((*pictures, f" {scorer.worth(category)} each"),)
    return Item(category, (TITLES[category],), (pays,), tuple((each,) for each in details), caption=caption)
