"""The choices at clean-up. Each discards some cards, and ends the turn."""

from collections import Counter
from itertools import combinations

from ..components import Components
from ..moves import Discard, Done
from ..rules import prices
from ..state import Cards, View
from ..words.names import cards
from .rows import Menu, Option, only


def clean_up(parts: Components, view: View) -> Menu:
    """A row for each hand that could be kept, from none of it to all.

    The sensible one keeps one Deliver card, if there is one, since no other card scores by itself.
    """
    sizes = range(min(len(view.hand), prices.hand_size(parts, view.position.mover)) + 1)
    hands = list(dict.fromkeys(kept for size in sizes for kept in combinations(view.hand, size)))
    default = hands.index(("deliver",)) if ("deliver",) in hands else 0
    return Menu([only(keeping(view, kept)) for kept in hands], default)


def keeping(view: View, kept: Cards) -> Option:
    if kept == view.hand:
        return Option(("Keep all" if kept else "End the turn",), (Done(),))
    if not kept:
        return Option(("Discard all",), (Discard(),))
    discards = map(Discard, (Counter(view.hand) - Counter(kept)).elements())
    is_one_of_several = len(kept) == 1 and view.hand.count(kept[0]) > 1
    return Option((f"Keep {'1 ' if is_one_of_several else ''}{cards(kept)}",), (*discards, Done()))
