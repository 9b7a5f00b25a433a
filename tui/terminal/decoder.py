"""Turns the bytes that a terminal sends into events."""

import codecs
import re
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

SEQUENCE = re.compile(rb"(\x1b(?:\[M[\s\S]{3}|\[\[[A-E]|\[[0-?]*[ -/]*[@-~]|O[@-~])?)")
UNFINISHED = re.compile(rb"\x1b(?:\[M[\s\S]{0,2}|\[\[|\[[0-?]{0,64}[ -/]?|O)?\Z")
LATE_TAIL = re.compile(rb"\[|O(?:[A-DFHP-S]|\Z)")
PASTE_MARKS = ("\x1b[200~", "\x1b[201~")
ESCAPE_WAIT = 0.1
TAIL_WAIT = 1.5


class InputDecoder:
    """Turns bytes into events, handing Textual's parser only whole sequences that it knows."""

    def __init__(self) -> None:
        self._parser = XTermParser()
        # Textual decodes strictly, so that one bad byte ends the app.
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._held = b""
        self._held_at = self._escaped_at = -TAIL_WAIT

    def feed(self, data: bytes, now: float) -> Iterator[Message]:
        """Call this with nothing, too, as time passes."""
        if not data:
            # Textual gives up on a split sequence after 0.1 s, and its letters then act as keys.
            if self._held == b"\x1b" and now - self._held_at >= ESCAPE_WAIT:
                self._held, self._escaped_at = b"", now
                yield events.Key("escape", "\x1b")
            elif now - self._held_at >= TAIL_WAIT:
                self._held = b""
            return
        if now - self._escaped_at < TAIL_WAIT and LATE_TAIL.match(data):
            data = b"\x1b" + data
        data, self._escaped_at = self._held + data, -TAIL_WAIT
        cut = found.start() if (found := UNFINISHED.search(data)) else len(data)
        self._held, self._held_at = data[cut:], now
        for piece in SEQUENCE.split(data[:cut]):
            if piece == b"\x1b":
                yield events.Key("escape", "\x1b")
            elif text := _known(piece) if piece.startswith(b"\x1b") else self._decode(piece):
                yield from self._parser.feed(text)


def _known(sequence: bytes) -> str:
    """Textual replays a sequence that it does not know as keys, so drop those."""
    if sequence.startswith(b"\x1b[M") and len(sequence) == 6:
        # An old-style mouse report is raw bytes, which are not UTF-8 beyond column 95.
        button, x, y = (max(0, byte - 32) for byte in sequence[3:])
        return f"\x1b[<0;{x};{y}m" if button == 3 else f"\x1b[<{button};{x};{y}M"
    text = sequence.decode("ascii")
    if text.startswith(("\x1b[48;", "\x1b[?2048;")):
        return ""  # a size sent among the keys would get round a server's limit on windows
    return text if text in PASTE_MARKS or (len(text) <= 32 and any(XTermParser().feed(text))) else ""
