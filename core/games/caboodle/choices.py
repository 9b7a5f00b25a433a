"""What the mover can do in Kit & Caboodle. Few choices are listed, since they are heard after each roll."""

from functools import partial

from msgspec.structs import replace

from ...description import Choice, Choices, Group, Item, Pick, Taps
from ...wording import count, listed
from .components import DICE
from .description import face_name
from .moves import Roll, Score
from .rules import objection
from .scoring import Scorer
from .sheet import TITLES
from .state import ROLLS, Position, View

LISTED = 2  # so many ways to keep dice, and so many categories, are named before the rest
WORTH_A_TRY = 3  # parts of the name. With more, keeping them comes first


def choices(scorer: Scorer, view: View) -> Choices:
    position = view.position
    if view.turn is None or view.turn != view.seat:
        return []
    if not position.rolls:
        return [Choice(("Roll",), (Roll(),))]
    worths = offers(scorer, position)
    ranked = sorted(worths, key=lambda category: -worths[category])
    if position.rolls == ROLLS:
        no_roll = Choice(("Roll again",), objection=objection(position, Roll()) or "")
        named = max(1, sum(worths[category] > 0 for category in ranked[:LISTED]))
        return [*_scores(position, worths, ranked, named), no_roll]
    rolls = _rolls(scorer, position, worths, ranked)
    if _is_complete(scorer, position, ranked[0]):
        best, *others = _scores(position, worths, ranked, 1)
        return [best, *rolls, *others]
    return [*rolls, Group(("Score now",), ("Where?",), partial(_categories, position, worths, ranked))]


def taps(scorer: Scorer, view: View) -> Taps:
    """Tapping a line of the sheet scores there, whatever the choices suggest keeping for it."""
    worths = offers(scorer, view.position) if view.is_my_turn else {}
    return {
        name: Choice((f"Score {points}",), (Score(name),), subject=name) for name, points in worths.items()
    }


def offers(scorer: Scorer, position: Position) -> dict[str, int]:
    """What the dice are worth in each of the mover's open categories."""
    still_open = position.open_categories(position.turn) if position.rolls else ()
    return {category: scorer.score(category, position.dice) for category in still_open}


def counting(scorer: Scorer, position: Position, category: str) -> frozenset[int]:
    """The places of the dice that count in a category."""
    grouping = scorer.grouping(category, position.dice)
    return frozenset(place for places in grouping.values() for place in places)


def keeping(position: Position, places: frozenset[int]) -> Choice:
    """Keep these dice, and roll the others."""
    move = Roll(tuple(sorted(places)))
    kept = listed(face_name(position.dice[place]) for place in move.keep)
    label = f"Keep {kept}" if places else "Roll all six"
    if reason := objection(position, move):
        return Choice((label,), objection=reason)
    return Choice((label,), (move,))


def _is_complete(scorer: Scorer, position: Position, category: str) -> bool:
    """Whether no further roll could score more in this category."""
    counted = len(counting(scorer, position, category))
    return counted == DICE or (counted > 0 and category == "spelled")


def _rolls(
    scorer: Scorer, position: Position, worths: dict[str, int], ranked: list[str]
) -> list[Choice | Pick]:
    """Keep the dice that count in one of the highest categories, or pick them one by one."""
    keeps: dict[frozenset[int], Choice] = {}
    for category in ranked:
        places = counting(scorer, position, category)
        fewest = 2 if keeps else 1
        if fewest <= len(places) < DICE and places not in keeps and len(keeps) < LISTED:
            label = f"Keep {len(places)} for {TITLES[category]}"
            keeps[places] = Choice((label,), keeping(position, places).moves, subject=category)
    named = [*keeps.values()]
    if len(next(iter(keeps), ())) < max(map(len, keeps), default=0):
        # Fewer dice come first, which makes sense only to a player who hears what they are worth.
        named = [replace(each, effect=(count(worths[str(each.subject)], "point"),)) for each in named]
    named = _with_the_name(scorer, position, worths, named)
    dice = tuple(Item(place, (face_name(face),)) for place, face in enumerate(position.dice))
    question, kept = ("Which dice do you keep?",), frozenset(position.kept)
    pick = Pick(("Pick dice",), question, dice, kept, partial(keeping, position), "Roll the others")
    return [*named, pick]


def _with_the_name(
    scorer: Scorer, position: Position, worths: dict[str, int], keeps: list[Choice]
) -> list[Choice]:
    """Part of the name scores nothing, but is well worth keeping when little of it is missing."""
    places = frozenset(scorer.parts_of_the_name(position.dice))
    unmade = [name for name in ("spelled", "spelled_with_jester") if worths.get(name) == 0]
    if not (unmade and places) or (keeps and len(places) < WORTH_A_TRY):
        return keeps
    label = f"Keep {len(places)} towards {TITLES[unmade[0]]}"
    chase = Choice((label,), keeping(position, places).moves, subject=unmade[0])
    others = [each for each in keeps if each.moves != chase.moves]
    return [chase, *others] if len(places) > WORTH_A_TRY else [*others, chase]


def _scores(position: Position, worths: dict[str, int], ranked: list[str], named: int) -> Choices:
    """Name the first few categories, and leave the rest to a group, unless only one would be in it."""
    first, rest = (ranked, []) if len(ranked) <= named + 1 else (ranked[:named], ranked[named:])
    scores = [
        Choice((f"Score {worths[name] or 'zero'} in {TITLES[name]}",), (Score(name),), subject=name)
        for name in first
    ]
    elsewhere = Group(("Score elsewhere",), ("Where?",), partial(_categories, position, worths, rest))
    return [*scores, elsewhere] if rest else scores


def _categories(position: Position, worths: dict[str, int], still_open: list[str]) -> Choices:
    scores = [
        Choice((TITLES[name],), (Score(name),), (count(worths[name], "point"),), name) for name in still_open
    ]
    filled = [
        Choice((TITLES[name],), subject=name, objection="It is filled already.")
        for name in position.categories
        if name not in worths
    ]
    return scores + filled
