import pytest

from tabletui.tui.games.registry import board_bindings
from tabletui.tui.keys.bindings import usual_keys
from tabletui.tui.keys.keymap import checked_keymap

USUAL = usual_keys(board_bindings())


@pytest.mark.parametrize(
    ("chosen", "mistake"),
    [
        ({"undo": "z"}, "keys.undo: 'z' is the key of rails.zoom"),
        ({"caboose.pass": "?"}, "keys.caboose.pass: '?' is the key of help"),
        ({"unod": "g"}, "keys.unod: no key has this id; the nearest is 'undo'"),
        ({"undo": "hyper"}, "keys.undo: 'hyper' is not a key"),
        ({"undo": ""}, "keys.undo: '' is not a key"),
    ],
)
def test_a_choice_that_cannot_work_is_named_and_the_rest_apply(chosen, mistake):
    keymap, mistakes = checked_keymap(chosen | {"hint": "F3"}, USUAL)
    assert (keymap, [each[: len(mistake)] for each in mistakes]) == ({"hint": "f3"}, [mistake])


@pytest.mark.parametrize(
    "chosen",
    [
        {"undo": "z", "rails.zoom": "Z"},
        {"undo": "i", "hint": "u"},
        {"caboose.pass": "z"},
        {"undo": "ctrl+z,u"},
    ],
)
def test_keys_may_be_swapped_and_used_again_in_another_game(chosen):
    assert checked_keymap(chosen, USUAL) == (chosen, [])
