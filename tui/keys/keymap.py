"""Checks the keys that a player has chosen. A player's own key beats any default."""

import re

from textual.binding import Binding
from textual.keys import key_to_character

from ...core.wording import guess
from ..terminal.keyboard import BY_NUMBER, KITTY_NAMED
from .bindings import EVERYWHERE, IN_A_GAME, NO_KEY, ON_ONE_SCREEN

TAKE_ANY_MODIFIER = {*BY_NUMBER.values(), *KITTY_NAMED.values()}
OTHER_KEYS = {
    *("enter", "tab", "escape", "backspace", "shift+tab", "alt+enter", "alt+backspace"),
    *("ctrl+at", "ctrl+backslash", "ctrl+right_square_bracket", "ctrl+circumflex_accent", "ctrl+underscore"),
}
SPELLINGS = {"return": "enter", "ctrl+@": "ctrl+at", "ctrl+space": "ctrl+at"}
NAMES = {",": "comma", " ": "space", "+": "plus"}  # which cannot stand for themselves in a list
SENT_AS = {"ctrl+h": "backspace", "ctrl+i": "tab", "ctrl+m": "enter", "ctrl+[": "escape"}


def checked_keymap(chosen: dict[str, str], usual: dict[str, Binding]) -> tuple[dict[str, str], list[str]]:
    """Return the keys of each action that differs from usual, and what is wrong with any refused choice."""
    wanted = {name: [_spelt(key) for key in keys.split(",")] for name, keys in chosen.items()}
    defaults = {name: [_spelt(key) for key in binding.key.split(",")] for name, binding in usual.items()}
    wrong = {name: why for name, keys in wanted.items() if (why := _mistake(name, keys, usual))}
    own = {name: keys for name, keys in wanted.items() if name not in wrong}
    # An action that loses its key is left to the search of all actions, so that must keep one.
    while clashes := _clashes(own, {"command_palette": defaults["command_palette"]} | own):
        wrong |= clashes
        own = {name: keys for name, keys in own.items() if name not in clashes}
    mistakes = [f"keys.{name}: {why}" for name, why in wrong.items()]
    keymap = dict(own)
    for name in defaults.keys() - own:
        left = [key for key in defaults[name] if not _holder(key, name, own)]
        if left != defaults[name]:
            keymap[name] = left or [NO_KEY + name]
    return {name: ",".join(NAMES.get(key, key) for key in keys) for name, keys in keymap.items()}, mistakes


def _mistake(name: str, keys: list[str], usual: dict[str, Binding]) -> str | None:
    if name not in usual:
        return f"no key has this id; {guess(name, usual)}"
    for key in keys:
        if key in SENT_AS:
            return f"{key!r} cannot be used, since terminals send it as {SENT_AS[key]}"
        if not _can_be_pressed(key):
            return f'{key!r} is not a key that terminals send; try one like "g", "f2" or "ctrl+z"'
    return None


def _clashes(own: dict[str, list[str]], held: dict[str, list[str]]) -> dict[str, str]:
    """Find the player's choices of a key that another action on the same screen holds."""
    return {
        name: f"{key!r} is the key of {other}; give that another key"
        for name, keys in own.items()
        for key in keys
        if (other := _holder(key, name, held))
    }


def _spelt(key: str) -> str:
    """One spelling for each key, so that "?" and "question_mark" compare equal, as do "G" and "shift+g"."""
    if len(key := key.strip()) <= 1:
        return key
    *modifiers, name = key.lower().split("+")
    if modifiers == ["shift"] and len(name) == 1 and name.isalpha():
        return name.upper()
    key = "+".join([*sorted(modifiers), name])
    return SPELLINGS.get(key) or key_to_character(key) or key


def _can_be_pressed(key: str) -> bool:
    *modifiers, name = key.split("+")
    if name in TAKE_ANY_MODIFIER:
        return set(modifiers) <= {"alt", "ctrl", "shift"}
    if len(key) == 1:
        return key.isprintable()
    return key in OTHER_KEYS or bool(re.fullmatch(r"ctrl\+[a-z]|alt\+[a-z0-9]", key))


def _holder(key: str, name: str, keymap: dict[str, list[str]]) -> str | None:
    """Find another action that has this key on a screen where `name` works."""
    others = (other for other, keys in keymap.items() if other != name and key in keys)
    return next((other for other in others if _share_a_screen(name, other)), None)


def _share_a_screen(one: str, other: str) -> bool:
    games = {name.partition(".")[0] for name in (one, other) if "." in name}
    in_one_game = len(games) < 2 and all(name in IN_A_GAME or "." in name for name in (one, other))
    elsewhere = any(one in names and other in names for names in ON_ONE_SCREEN)
    return in_one_game or elsewhere or one in EVERYWHERE or other in EVERYWHERE
