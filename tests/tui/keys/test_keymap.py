import pytest

from tabletui.tui.games.looks import board_bindings
from tabletui.tui.keys.bindings import usual_bindings
from tabletui.tui.keys.keymap import checked_keymap
from tabletui.tui.terminal.decoder import InputDecoder

USUAL = usual_bindings(board_bindings())


@pytest.mark.parametrize(
    ("chosen", "mistake"),
    [
        ({"undo": "ctrl+p"}, "keys.undo: 'ctrl+p' is the key of command_palette"),
        ({"unod": "g"}, "keys.unod: no key has this id; the nearest is 'undo'"),
        ({"undo": "hyper"}, "keys.undo: 'hyper' is not a key"),
        ({"undo": ""}, "keys.undo: '' is not a key"),
        ({"undo": "ctrl+h"}, "keys.undo: 'ctrl+h' cannot be used, since terminals send it as backspace"),
        ({"undo": "ctrl+i"}, "keys.undo: 'ctrl+i' cannot be used"),
        ({"undo": "Ctrl+M"}, "keys.undo: 'ctrl+m' cannot be used"),
        ({"undo": "shift+1"}, "keys.undo: 'shift+1' is not a key"),
        ({"undo": "ctrl+1"}, "keys.undo: 'ctrl+1' is not a key"),
        ({"undo": "shift+enter"}, "keys.undo: 'shift+enter' is not a key"),
    ],
)
def test_a_choice_that_cannot_work_is_named_and_the_rest_apply(chosen, mistake):
    keymap, mistakes = checked_keymap(chosen | {"hint": "F7"}, USUAL)
    assert (keymap, [each[: len(mistake)] for each in mistakes]) == ({"hint": "f7"}, [mistake])


@pytest.mark.parametrize(
    "chosen",
    [
        {"undo": "z", "rails.zoom": "Z"},
        {"undo": "i", "hint": "u"},
        {"caboose.pass": "z"},
        {"undo": "ctrl+p", "command_palette": "f9"},
        {"resign": "R", "undo": "alt+u,comma", "caboodle.keep": "ctrl+shift+up"},
    ],
)
def test_keys_may_be_swapped_and_used_again_in_another_game(chosen):
    assert checked_keymap(chosen, USUAL) == (chosen, [])


@pytest.mark.parametrize(
    ("chosen", "left"),
    [
        ({"undo": "ctrl+z,u"}, {"suspend": "unbound_suspend"}),
        ({"undo": "z"}, {"rails.zoom": "unbound_rails.zoom"}),
        ({"undo": "U"}, {"redo": "unbound_redo"}),
        ({"caboose.pass": "?"}, {"help": "f1"}),
        ({"menu": "c"}, {"copy": "unbound_copy"}),
        ({"review": "m"}, {"menu": "unbound_menu"}),
        ({"branch": "z"}, {"rails.zoom": "unbound_rails.zoom"}),
        ({"rails.north": "p"}, {"branch": "unbound_branch"}),
        ({"yes": "n"}, {"no": "unbound_no"}),
        ({"setup": "1"}, {"play_caboose": "unbound_play_caboose"}),
    ],
)
def test_a_players_own_key_beats_any_default(chosen, left):
    assert checked_keymap(chosen, USUAL) == (chosen | left, [])


def test_one_key_for_two_actions_is_refused_to_both():
    keymap, mistakes = checked_keymap({"undo": "shift+g", "hint": "G"}, USUAL)
    assert keymap == {}
    assert mistakes == [
        "keys.undo: 'G' is the key of hint; give that another key",
        "keys.hint: 'G' is the key of undo; give that another key",
    ]


def test_the_search_of_all_actions_keeps_its_key_when_its_new_one_is_refused():
    keymap, mistakes = checked_keymap({"undo": "ctrl+p", "command_palette": "f9", "hint": "f9"}, USUAL)
    assert (keymap, len(mistakes)) == ({}, 3)


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("shift+g", b"G"),
        ("alt+g", b"\x1bg"),
        ("ctrl+space", b"\0"),
        ("shift+ctrl+f2", b"\x1b[1;6Q"),
        ("+", b"+"),
    ],
)
def test_a_key_that_is_accepted_is_spelt_as_the_decoder_spells_it(written, sent):
    (event,) = InputDecoder().feed(sent, 0)
    assert checked_keymap({"undo": written}, USUAL) == ({"undo": event.key}, [])
