"""Checks the keys that a player has chosen."""

import re

from textual.keys import Keys, key_to_character

from ...core.wording import guess
from .bindings import EVERYWHERE, IN_A_GAME

NAMED_KEYS = {key.value for key in Keys} | {"comma"}


def checked_keymap(chosen: dict[str, str], defaults: dict[str, str]) -> tuple[dict[str, str], list[str]]:
    """Return the choices that can be used, and what is wrong with the others."""
    # A letter's case matters, and a name's does not.
    wanted = {name: re.sub(r"\w{2,}", lambda word: word[0].lower(), keys) for name, keys in chosen.items()}
    mistakes = {name: _mistake(name, defaults, wanted) for name in wanted}
    keymap = {name: keys for name, keys in wanted.items() if not mistakes[name]}
    return keymap, [f"keys.{name}: {mistake}" for name, mistake in mistakes.items() if mistake]


def _mistake(name: str, defaults: dict[str, str], wanted: dict[str, str]) -> str | None:
    if name not in defaults:
        return f"no key has this id; {guess(name, defaults)}"
    for key in _each(wanted[name]):
        if not (len(key) == 1 or key in NAMED_KEYS or re.fullmatch(r"(ctrl|shift)\+[a-z0-9]", key)):
            return f'{key!r} is not a key; try one like "g", "f2" or "ctrl+z"'
        for other, usual in defaults.items():
            if other != name and _share_a_screen(name, other) and key in _each(wanted.get(other, usual)):
                return f"{key!r} is the key of {other}; give that another key too"
    return None


def _each(keys: str) -> list[str]:
    """Spell a key as its character where it has one, so that "?" and "question_mark" compare equal."""
    return [key_to_character(key.strip()) or key.strip() for key in keys.split(",")]


def _share_a_screen(one: str, other: str) -> bool:
    games = {name.partition(".")[0] for name in (one, other) if "." in name}
    in_one_game = len(games) < 2 and all(name in IN_A_GAME or "." in name for name in (one, other))
    return in_one_game or one in EVERYWHERE or other in EVERYWHERE
