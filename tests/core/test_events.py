from tabletui.core.description import said
from tabletui.core.events import Event, fold


def test_a_repeated_deed_is_counted_unless_it_ends_in_a_list():
    def told(words):
        return said(fold((Event("move", (0, words)),) * 2, 0), ["Al"])

    assert told(" laid a 2.") == "Al laid a 2 ×2."
    assert told(" rolled snail, turtle.") == "Al rolled snail, turtle; rolled snail, turtle."
