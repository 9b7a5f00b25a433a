"""Cuts the bytes that a terminal sends into keys, clicks and pastes, however a link has split them.

Textual's parser replays a sequence that it does not know as keys, and dies on some that it does.
"""

import re
from collections.abc import Iterator, Sequence

from textual import events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from .keyboard import Modifier, keys_in, plain_key
from .mouse import mouse_events_in

ESC = b"\x1b"
CHARACTER = (
    rb"[\x00-\x1a\x1c-\x7f]|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}"
)
PART_OF_A_CHARACTER = rb"[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2}"
# A terminal's answer to some other program's question: an OSC, DCS or APC string.
REPLY = rb"(?:\][0-9]|P[0-9>!$+=]|_G)[^\x00-\x1f]*"
WHOLE = re.compile(
    rb"\x1b(?P<sequence>\[M[^\x1b]{3}|\[\[[A-E]|\[\d\d?\$|\[(?![M\[])[ -?]*[@-~]|O[\d;]*[@-~])"
    rb"|\x1b(?:%s(?:\x07|\x1b\\)?|\[M[^\x1b]*|\[[ -?]+)"  # a reply, or a sequence that broke off
    rb"|(?P<alt>\x1b)?(?P<character>%s)|(?P<escape>\x1b)|[\x80-\xff]" % (REPLY, CHARACTER)
)
UNFINISHED = re.compile(
    rb"(?:\x1b(?:\[M[^\x1b]{0,2}|\[\[|\[(?!\d\d?\$)[ -?]*|O[\d;]*|[\]P_]|%s\x1b?)?|\x1b?(?:%s))\Z"
    % (REPLY, PART_OF_A_CHARACTER)
)
LATE_TAIL = re.compile(rb"\[|O[A-DFHP-S]")
PASTE_START, PASTE_END = b"[200~", b"\x1b[201~"
SYNCHRONISED_OUTPUT = re.compile(rb"\[\?2026;[1-3]\$y")
MOST_HELD = 4096  # bytes of one paste or sequence

# In seconds.
ESCAPE_WAIT = 0.1  # after which an ESC is the Escape key, and no longer Alt
TAIL_WAIT = 1.5  # for the rest of a sequence
PASTE_WAIT = 5.0


class InputDecoder:
    def __init__(self) -> None:
        self._held = b""
        self._pasted: bytes | None = None
        self._heard_at = self._escaped_at = -TAIL_WAIT

    @property
    def is_waiting(self) -> bool:
        """Whether it holds the start of something, which time alone may settle."""
        return bool(self._held) or self._pasted is not None

    def feed(self, data: bytes, now: float) -> Iterator[Message]:
        """While it is waiting, call this with nothing, too, as time passes."""
        yield from self._give_up_waiting(data, now)
        if not data:
            return
        if now - self._escaped_at < TAIL_WAIT and LATE_TAIL.match(data):
            data = ESC + data
        data, self._held = self._held + data, b""
        self._heard_at, self._escaped_at = now, -TAIL_WAIT
        at = 0
        while at < len(data):
            if self._pasted is not None:
                pasted, end, data = data[at:].partition(PASTE_END)
                at = 0
                yield from self._paste(pasted, ended=bool(end))
            elif UNFINISHED.match(data, at):
                self._held = data[at : at + MOST_HELD]
                return
            else:
                found = WHOLE.match(data, at)
                assert found, "the pattern takes any byte"
                at = found.end()
                if found["sequence"] == PASTE_START:
                    self._pasted = b""
                yield from _events_of(found)

    def _give_up_waiting(self, data: bytes, now: float) -> Iterator[Message]:
        waited = now - self._heard_at
        if self._pasted is not None:
            if waited >= PASTE_WAIT:
                self._held = b""
                yield from self._paste(b"", ended=True)
        elif self._held == ESC:
            if waited >= ESCAPE_WAIT and not LATE_TAIL.match(data):
                self._held, self._escaped_at = b"", now
                yield from plain_key("\x1b")
        elif self._held and waited >= TAIL_WAIT:
            if re.fullmatch(rb"\x1b[ -~]", self._held):
                letter, self._held = chr(self._held[1]), b""
                yield from plain_key(letter, Modifier.ALT)
            elif data and not _continues(self._held, data):
                self._held = b""

    def _paste(self, more: bytes, *, ended: bool) -> Iterator[Message]:
        if not ended and PASTE_END.startswith(tail := more[more.rfind(ESC) :]):
            more, self._held = more.removesuffix(tail), tail
        self._pasted = ((self._pasted or b"") + more)[:MOST_HELD]
        if ended:
            text, self._pasted = self._pasted.decode("utf-8", "ignore"), None
            yield events.Paste(re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", "", text.replace("\r", "\n")))


def _continues(held: bytes, data: bytes) -> bool:
    """Whether bytes that came very late are the rest of a known sequence, and not new keys."""
    found = WHOLE.match(held + data)
    return found is not None and found.end() > len(held) and bool(_events_of(found))


def _events_of(found: re.Match[bytes]) -> Sequence[Message]:
    if sequence := found["sequence"]:
        if SYNCHRONISED_OUTPUT.fullmatch(sequence):
            return [TerminalSupportsSynchronizedOutput()]
        return mouse_events_in(sequence) or keys_in(sequence.decode("ascii", "replace"))
    if character := (found["character"] or found["escape"] or b"").decode("utf-8", "ignore"):
        return plain_key(character, Modifier.ALT if found["alt"] else Modifier.NONE)
    return []
