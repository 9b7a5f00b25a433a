"""Holds a client's input to a steady rate. The excess is dropped, and what is left is well formed."""

import math
import re

from ..limits import Limits

PASTE_START, PASTE_END = b"\x1b[200~", b"\x1b[201~"
# An escape sequence or a UTF-8 character, or as much of one as has arrived.
UNIT = re.compile(
    rb"""
      \x1b\[M[^\x1b]{0,3}                 # an old-style mouse report
    | \x1b\[[\[0-?]{0,64}[ -/]?[@-~]?     # a control sequence
    | \x1bO?[^\x1b]?[\x80-\xbf]{0,3}      # a function key, or a key with Alt
    | [^\x1b][\x80-\xbf]{0,3}
    """,
    re.VERBOSE,
)
# Plain text is taken a run at a time, for speed. A run is never the last piece of a packet.
PIECE = re.compile(rb"[^\x1b]{2,64}(?=[^\x80-\xbf])|" + UNIT.pattern, re.VERBOSE)
LARGEST_KEYSTROKE = 32  # bytes; a larger packet was not typed
KEPT_FOR_KEYS = 256  # bytes that a paste may not use, so that the keys after it get through
BURST_GAP = 0.5  # seconds of quiet that end a burst of input
PASTE_GAP = 3.0  # seconds of quiet that end a flood, or a paste whose end mark never came


class InputLimiter:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._budget, self._refilled_at = 0.0, -math.inf
        self._last_unit, self._last_kept = b"", True
        self._in_paste = self._dropping = False
        self._excess_began = self._excess_at = -math.inf

    @property
    def flooded(self) -> bool:
        return self._excess_at - self._excess_began > self._limits.flood_seconds

    def feed(self, data: bytes, now: float, unread: int = 0) -> bytes:
        """Return the bytes to pass on. `unread` counts those passed on that still wait for the app."""
        refill = (now - self._refilled_at) * self._limits.input_bytes_a_second
        self._budget, self._refilled_at = min(self._budget + refill, self._limits.input_burst - unread), now
        if self._dropping:
            self._resume_if_over(data, now)
        kept = bytearray()
        # A unit that was split between packets is kept whole, or dropped whole.
        if self._last_unit and (found := UNIT.match(self._last_unit + data)):
            length = found.end() - len(self._last_unit)
            if length:
                kept += self._take(found[0], data[:length], self._last_kept)
            data = data[length:]
        for piece in PIECE.findall(data):
            if not self._dropping and len(piece) > self._room():
                self._dropping = True
                self._note_excess(now)
                if self._in_paste:
                    kept += PASTE_END
            kept += self._take(piece, piece, not self._dropping)
        return bytes(kept)

    def _room(self) -> float:
        return self._budget - KEPT_FOR_KEYS if self._in_paste else self._budget

    def _take(self, unit: bytes, new_bytes: bytes, keep: bool) -> bytes:
        self._last_unit, self._last_kept = unit, keep
        if unit == PASTE_START:
            self._in_paste = True
        elif unit == PASTE_END and self._in_paste:
            self._in_paste = self._dropping = False
        if not keep:
            return b""
        self._budget -= len(new_bytes)
        return new_bytes

    def _resume_if_over(self, data: bytes, now: float) -> None:
        """Drop the whole tail of a burst, even as the budget refills: its letters would act as keys."""
        quiet, typed = now - self._excess_at, len(data) <= LARGEST_KEYSTROKE
        paste_abandoned = quiet > PASTE_GAP and typed and PASTE_END not in data
        if paste_abandoned or (quiet > BURST_GAP and not self._in_paste):
            self._in_paste = self._dropping = False
        elif not typed:
            self._note_excess(now)

    def _note_excess(self, now: float) -> None:
        if now - self._excess_at > PASTE_GAP:
            self._excess_began = now
        self._excess_at = now
