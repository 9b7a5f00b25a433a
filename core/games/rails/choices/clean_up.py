"""The choices at clean-up. Each discards some cards, and ends the turn."""

from functools import partial

from msgspec.structs import replace

from ....description import Choice, Item, Pick
from ....wording import count
from ..components import Components
from ..moves import Discard, Done
from ..rules import prices
from ..state import View
from ..words.previews import drawn


def discards(parts: Components, view: View) -> Pick:
    """The cards to discard. To begin with, those are only the spare copies of a hand that is too large."""
    hand, limit = view.hand, prices.hand_size(parts, view.position.mover)
    spare_last = sorted(range(len(hand)), key=lambda place: hand[:place].count(hand[place]))
    items = tuple(Item(place, (role.title(),), sprite=role) for place, role in enumerate(hand))
    question = ("Which do you discard?",)
    return Pick(
        ("Discard some",), question, items, frozenset(spare_last[limit:]), partial(_ending, parts, view)
    )


def discards_only(parts: Components, view: View) -> Pick:
    """The same cards, for a player who wants to be asked again before the turn ends."""

    def choice(dropped: frozenset[int]) -> Choice:
        moves = tuple(Discard(view.hand[place]) for place in sorted(dropped))
        return Choice(
            (f"Discard {count(len(moves), 'card')}",), moves, objection="" if moves else "Pick a card."
        )

    return replace(discards(parts, view), label=("Discard some, and look again",), choice=choice)


def _ending(parts: Components, view: View, dropped: frozenset[int]) -> Choice:
    kept, limit = len(view.hand) - len(dropped), prices.hand_size(parts, view.position.mover)
    label = (f"Keep {count(kept, 'card')}, and draw {drawn(parts, view, kept)}",)
    if kept > limit:
        return Choice(label, objection=f"You may keep only {limit} cards.")
    return Choice(label, (*(Discard(view.hand[place]) for place in sorted(dropped)), Done()))
