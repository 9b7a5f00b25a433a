"""Clicks and the wheel, as xterm reports them."""

import re

from textual import events

SGR_REPORT = re.compile(rb"\[<(\d{1,3});(\d{1,4});(\d{1,4})([Mm])")
MODIFIERS = 4 | 8 | 16
BUTTONS = {0: 1, 1: 2, 2: 3}  # to Textual's numbers
OLD_RELEASE = 3  # of any button
WHEEL = {64: events.MouseScrollUp, 65: events.MouseScrollDown}


def mouse_events_in(sequence: bytes) -> list[events.MouseEvent]:
    """Read what follows an ESC. Movements are dropped, since nothing here hovers."""
    if found := SGR_REPORT.fullmatch(sequence):
        code, column, row = map(int, found.groups()[:3])
        released = found[4] == b"m"
    elif sequence.startswith(b"[M") and len(sequence) == 5:
        code, column, row = (byte - 32 for byte in sequence[2:])
        released = code & ~MODIFIERS == OLD_RELEASE
        if released:
            code = 0
    else:
        return []
    code &= ~MODIFIERS
    if column < 1 or row < 1 or code not in BUTTONS | WHEEL:
        return []
    kind = WHEEL.get(code) or (events.MouseUp if released else events.MouseDown)
    x, y = column - 1, row - 1
    return [kind(None, x, y, 0, 0, BUTTONS.get(code, 0), False, False, False, x, y)]
