from itertools import product

import pytest

from tabletui.core.games.caboose.components import HIGHEST_NUMBER, MOST_WHEELS, Card
from tabletui.core.grid import EAST, NORTH, SIDES, SOUTH, WEST, opposite
from tabletui.tui.games.caboose import art
from tabletui.tui.games.caboose.cards import card_picture


@pytest.mark.parametrize("size", [*art.SIZES, art.FAR])
def test_rails_meet_those_of_the_next_card_whichever_way_a_card_lies(size):
    gauges = set()
    for heading, turn, broken in product(SIDES, (-1, 0, 1), (False, True)):
        leaving = (heading + turn) % 4
        rows = card_picture(Card(1, turn != 0, broken), (heading, leaving), size).rows
        columns = list(zip(*rows, strict=True))
        for side, edge in {NORTH: rows[0], SOUTH: rows[-1], WEST: columns[0], EAST: columns[-1]}.items():
            rails = tuple(place for place, pixel in enumerate(edge) if pixel == art.RAIL)
            if side in (opposite(heading), leaving):
                gauges.add(rails)
            elif not broken:
                assert not rails
    assert [len(gauge) for gauge in gauges] == [2]


def test_every_face_and_number_that_a_components_file_allows_has_its_own_picture():
    assert [len(set(art.DICE[size])) for size in art.SIZES] == [MOST_WHEELS + 1] * len(art.SIZES)
    assert len(set(art.DIGITS)) == HIGHEST_NUMBER
