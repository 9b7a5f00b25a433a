import pytest

from tabletui.tui.games.looks import board_bindings
from tabletui.tui.keys.bindings import usual_bindings
from tabletui.tui.keys.keymap import checked_keymap
from tabletui.tui.terminal.decoder import InputDecoder

USUAL = usual_bindings(board_bindings())


@pytest.mark.parametrize(
    ("chosen", "mistake"),
    [
        ({"undo": "z"}, "keys.undo: 'z' is the key of rails.zoom"),
        ({"caboose.pass": "?"}, "keys.caboose.pass: '?' is the key of help"),
        ({"unod": "g"}, "keys.unod: no key has this id; the nearest is 'undo'"),
        ({"undo": "hyper"}, "keys.undo: 'hyper' is not a key"),
        ({"undo": ""}, "keys.undo: '' is not a key"),
        ({"undo": "ctrl+h"}, "keys.undo: 'ctrl+h' cannot be used, since terminals send it as backspace"),
        ({"undo": "ctrl+i"}, "keys.undo: 'ctrl+i' cannot be used"),
        ({"undo": "Ctrl+M"}, "keys.undo: 'ctrl+m' cannot be used"),
        ({"undo": "shift+1"}, "keys.undo: 'shift+1' is not a key"),
        ({"undo": "ctrl+1"}, "keys.undo: 'ctrl+1' is not a key"),
        ({"undo": "shift+enter"}, "keys.undo: 'shift+enter' is not a key"),
        ({"undo": "shift+u"}, "keys.undo: 'U' is the key of redo"),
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
        {"resign": "R", "undo": "alt+u,comma", "caboodle.keep": "ctrl+shift+up"},
    ],
)
def test_keys_may_be_swapped_and_used_again_in_another_game(chosen):
    assert checked_keymap(chosen, USUAL) == (chosen, [])


def test_a_newer_key_gives_way_to_a_choice_that_an_older_release_allowed():
    keymap, mistakes = checked_keymap({"undo": "ctrl+z,u", "hint": "ctrl+g"}, USUAL)
    assert (keymap["undo"], keymap["hint"], mistakes) == ("ctrl+z,u", "ctrl+g", [])
    assert (keymap["suspend"], keymap["resign"]) == ("unbound_suspend", "unbound_resign")


def test_a_refused_choice_leaves_its_usual_key_taken():
    keymap, mistakes = checked_keymap({"undo": "i", "hint": "ctrl+i"}, USUAL)
    assert (keymap, len(mistakes)) == ({}, 2)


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


@pytest.mark.parametrize(("chosen", "key", "newer"), [("menu", "c", "copy"), ("setup", "1", "play_caboose")])
def test_a_newer_key_gives_way_outside_a_game_too(chosen, key, newer):
    assert checked_keymap({chosen: key}, USUAL) == ({chosen: key, newer: f"unbound_{newer}"}, [])
