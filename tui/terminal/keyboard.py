"""Keys, as xterm and kitty's keyboard protocol spell them.

https://invisible-island.net/xterm/ctlseqs/ctlseqs.html
https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
import sys
import unicodedata
from enum import IntFlag

from textual import events
from textual.keys import _character_to_key  # pyright: ignore[reportPrivateUsage]


class Modifier(IntFlag):
    """Caps Lock and Num Lock are left out: they change a key's text, and never which key it is."""

    NONE = 0
    SHIFT = 1
    ALT = 2
    CTRL = 4
    SUPER = 8
    HYPER = 16
    META = 32


class KeyPress(events.Key):
    """`us_key` is the key in the same place on a US keyboard, if the terminal says."""

    def __init__(self, key: str, text: str | None = None, us_key: str | None = None) -> None:
        super().__init__(key, text)
        self.us_key = us_key


NAMED = {"\r": "enter", "\t": "tab", "\x1b": "escape", "\x7f": "backspace", "\x08": "backspace"}
BY_LETTER = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end",
    "P": "f1", "Q": "f2", "R": "f3", "S": "f4",
}  # fmt: skip
FUNCTION_KEYS = (*range(11, 16), *range(17, 22), 23, 24, 25, 26, 28, 29, *range(31, 35))
BY_NUMBER = {
    1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end",
    **{number: f"f{n}" for n, number in enumerate(FUNCTION_KEYS, 1)},
}  # fmt: skip
# What the keypad types, after ESC O.
KEYPAD = dict(zip("Mjklmnopqrstuvwxy", "\r*+,-./0123456789", strict=True)) | {"X": "="}
# kitty numbers the keys that have no character within Unicode's private use area.
PRIVATE_USE = range(57344, 63744)
KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=,", 57399))
KITTY_NAMED = {
    **{57376 + n: f"f{13 + n}" for n in range(23)},
    **dict(enumerate("left right up down pageup pagedown home end insert delete".split(), 57417)),  # noqa: SIM905
}
RXVT_MODIFIERS = {"$": Modifier.SHIFT, "^": Modifier.CTRL, "@": Modifier.CTRL | Modifier.SHIFT}
RELEASE = "3"

MODIFIERS = r"(?P<modifiers>\d{0,3})(?::(?P<event>[123]))?"
CURSOR_KEY = re.compile(rf"(?:\[|O)(?:1?;|(?<=O)|1?(?=[A-Z])){MODIFIERS}(?P<letter>[A-DFHP-SZ])")
NUMBERED_KEY = re.compile(rf"\[(?P<number>\d\d?)(?:;{MODIFIERS})?(?P<final>[~$^@])")
OTHER_KEY = re.compile(r"\[27;(?P<modifiers>\d{1,3});(?P<code>\d{1,7})~")  # xterm's modifyOtherKeys
KITTY_KEY = re.compile(
    r"\[(?P<code>\d{1,7})(?::(?P<shifted>\d{0,7})(?::(?P<us>\d{0,7}))?)?"
    rf"(?:;{MODIFIERS}(?:;(?P<text>(?:\d{{1,7}}(?::\d{{1,7}})*)?))?)?u"
)


def key_name(character: str) -> str:
    """Textual's name for the key that types this, such as "question_mark"."""
    return _character_to_key(character)


def plain_key(character: str, modifiers: Modifier = Modifier.NONE) -> list[KeyPress]:
    """The key that sends this one character. Ctrl and a letter send a control character."""
    if character < " " and character not in NAMED:
        return _typed(chr(ord(character) + 64).lower(), modifiers | Modifier.CTRL)
    return _typed(character, modifiers)


def keys_in(sequence: str) -> list[KeyPress]:
    """Read what follows an ESC. A release, a lone modifier or anything unknown is no key."""
    if found := KITTY_KEY.fullmatch(sequence):
        return [] if found["event"] == RELEASE else _kitty(found)
    if found := OTHER_KEY.fullmatch(sequence):
        return _typed(_character(found["code"]), _modifiers(found))
    if (found := NUMBERED_KEY.fullmatch(sequence)) and found["event"] != RELEASE:
        modifiers = RXVT_MODIFIERS.get(found["final"], _modifiers(found))
        return _named(BY_NUMBER.get(int(found["number"])), modifiers)
    if (found := CURSOR_KEY.fullmatch(sequence)) and found["event"] != RELEASE:
        if found["letter"] == "Z":
            return _named("tab", _modifiers(found) | Modifier.SHIFT)
        return _named(BY_LETTER[found["letter"]], _modifiers(found))
    if re.fullmatch(r"[\[O][a-d]", sequence):  # rxvt's arrows
        return _named(BY_LETTER[sequence[1].upper()], Modifier.CTRL if "O" in sequence else Modifier.SHIFT)
    if re.fullmatch(r"\[\[[A-E]", sequence):  # the Linux console's first function keys
        return _named(f"f{'ABCDE'.index(sequence[2]) + 1}", Modifier.NONE)
    if sequence.startswith("O") and sequence[1:] in KEYPAD:
        return plain_key(KEYPAD[sequence[1:]])
    return []


def _kitty(found: re.Match[str]) -> list[KeyPress]:
    code, modifiers = int(found["code"]), _modifiers(found)
    text = "".join(map(_character, (found["text"] or "").split(":")))
    if code in KITTY_NAMED:
        return _named(KITTY_NAMED[code], modifiers)
    if code == 0 or len(text) > 1:  # an input method's text, which no one key made
        return [key for letter in text if not _is_control(letter) for key in _typed(letter, Modifier.NONE)]
    if code in PRIVATE_USE:
        return _typed(KITTY_KEYPAD.get(code, ""), modifiers)
    key, us_key = _character(found["code"]), _character(found["us"] or "")
    if _is_control(text):
        text = ""
    if text and not modifiers & Modifier.CTRL:
        modifiers &= ~Modifier.ALT  # it chose the text, as Option does on a Mac
    if text and text.lower() != key:
        key = text  # a sign above a digit, or a letter with an accent from a dead key
    elif modifiers & Modifier.SHIFT:
        key = _character(found["shifted"] or "") or key
    return _typed(key, modifiers, text, us_key)


def _typed(character: str, modifiers: Modifier, text: str = "", us_key: str = "") -> list[KeyPress]:
    if character in NAMED:
        return _named(NAMED[character], modifiers)
    if not character or _is_control(character):
        return []
    if modifiers & ~Modifier.SHIFT:
        us_name = _with(modifiers, key_name(us_key)) if us_key else None
        return [KeyPress(_with(modifiers, key_name(character.lower()[0])), None, us_name)]
    if modifiers and character.isalpha():
        character, us_key = character.upper()[0], us_key.upper()
    elif modifiers:
        us_key = ""
    return [KeyPress(key_name(character), text or character, key_name(us_key) if us_key else None)]


def _named(name: str | None, modifiers: Modifier) -> list[KeyPress]:
    return [KeyPress(_with(modifiers, name))] if name else []


def _with(modifiers: Modifier, name: str) -> str:
    """Textual spells a key's modifiers in the order of the alphabet."""
    return "+".join([*sorted(str(modifier.name).lower() for modifier in modifiers), name])


def _modifiers(found: re.Match[str]) -> Modifier:
    return Modifier(max(0, int(found["modifiers"] or 1) - 1) & 63)


def _character(number: str) -> str:
    return chr(int(number)) if number and 0 < int(number) <= sys.maxunicode else ""


def _is_control(text: str) -> bool:
    return any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text)
