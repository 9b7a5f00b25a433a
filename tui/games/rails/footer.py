"""The keys that the footer shows for the option under the cursor."""

from ...keys.bindings import FooterKey
from .clean_up import CleanUp
from .cursor import Cursor


def keys(cursor: Cursor | CleanUp) -> list[FooterKey]:
    arrows, select = "left up down right", ("select", "Do it")
    if isinstance(cursor, CleanUp):
        return [
            (number_keys(len(cursor.hand)), "Keep or drop"),
            ("select", "End turn"),
            ("rails.drop", "Drop all"),
        ]
    if cursor.option.place:
        return [(arrows, "Cell"), ("next", "City"), ("rails.turn", "Turn"), select]
    if cursor.on_the_map:
        return [(arrows, "Cell"), ("next", "How many"), select]
    if cursor.option.is_delivery:
        return [(arrows, "Choose"), select, ("rails.way", "Pick way")]
    return [(arrows, "Choose"), select]


def number_keys(last: int) -> str:
    return " ".join(f"rails.pick{number}" for number in range(1, last + 1))
