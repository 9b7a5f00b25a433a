"""What tapping an item offers, in every built-in game."""

import pytest

from support.games import played
from tabletui.core.description import Group
from tabletui.core.registry import GAMES


def choices_under(entry):
    if isinstance(entry, Group):
        return [choice for each in entry.choices() for choice in choices_under(each)]
    return [entry]


@pytest.mark.parametrize("game_id", GAMES)
def test_each_tap_is_of_an_item_on_the_table_and_can_be_played_or_says_why_not(game_id):
    whole, offered = played(game_id), 0
    game = whole.game
    for cursor in range(0, whole.cursor, 1 + whole.cursor // 12):
        there = whole.at(cursor)
        view = game.view(there.state, there.turn)
        assert game.taps(game.view(there.state, None)) == {}
        taps = game.taps(view)
        assert set(taps) <= {item.id for panel in game.describe(view).panels for item in panel.items}
        for choice in (choice for tap in taps.values() for choice in choices_under(tap)[::5]):
            assert choice.moves or choice.objection
            after = there
            for move in choice.moves:
                after = after.play(move)
            offered += after.cursor > cursor
    assert offered > 10
