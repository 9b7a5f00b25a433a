"""The categories on a boodle sheet."""

KITS = ("wings", "shells", "oranges")
CLASSES = ("birds", "reptiles", "space", "insects", "mammals", "snails")
SEVEN_CLASSES = (*CLASSES, "syllables")

KIT_CATEGORIES = (*KITS, "kit_three_and_three")
CABOODLE_CATEGORIES = (*CLASSES, "spelled", "spelled_with_jester", "six_of_seven", "caboodle_three_and_three")
CATEGORIES = KIT_CATEGORIES + CABOODLE_CATEGORIES

VARIANTS = {"full": CATEGORIES, "kits": KIT_CATEGORIES, "caboodles": CABOODLE_CATEGORIES}

TITLES = {name: name.title() for name in KITS + CLASSES} | {
    "kit_three_and_three": "Kit 3 & 3",
    "spelled": "Kit & Caboodle",
    "spelled_with_jester": "Name + Jester",
    "six_of_seven": "6 of 7",
    "caboodle_three_and_three": "Caboodle 3 & 3",
}

# The points in each of a variant's categories, or None while it is open.
BoodleSheet = tuple[int | None, ...]


def total(sheet: BoodleSheet) -> int:
    return sum(filter(None, sheet))
