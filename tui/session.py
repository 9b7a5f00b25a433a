"""All that the app is handed. It reads no path or environment itself."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from msgspec import Struct

from ..play import crash
from ..play.client import Client
from ..play.table.pace import seconds_a_step

if TYPE_CHECKING:  # plain lines load this module too, and must not wait for Textual
    from textual.dom import DOMNode

PLAIN_TERMINALS = re.compile(r"linux|dumb|vt\d+|ansi|cons25|sun")
FRAMES = {"full": 12, "brief": 1, "off": 0}


class Terminal(Struct, frozen=True):
    """What the terminal can do."""

    ascii: bool = False
    insists_on_ascii: bool = False  # by a flag, which outranks the settings
    few_colours: bool = False
    no_colour: bool = False
    remote: bool = False
    animations: str = "full"  # Textual's convention: full, basic or none
    # When a turn begins, keys that would make a move wait for this many seconds of quiet.
    settle: float = 0.2

    @classmethod
    def described_by(cls, environ: Mapping[str, str], *, insists_on_ascii: bool = False) -> "Terminal":
        locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or "UTF-8"
        return cls(
            ascii="utf8" not in locale.lower().replace("-", "")
            or bool(PLAIN_TERMINALS.fullmatch(environ.get("TERM", ""))),
            insists_on_ascii=insists_on_ascii,
            few_colours=environ.get("COLORTERM") not in ("truecolor", "24bit")
            and not environ.get("TERM", "256color").endswith(("256color", "kitty")),
            no_colour=bool(environ.get("NO_COLOR")),
            remote="SSH_CONNECTION" in environ or "SSH_TTY" in environ,
            animations=environ.get("TEXTUAL_ANIMATIONS", "full").lower(),
        )

    def shows_ascii(self, glyphs: str) -> bool:
        """Given the setting of that name."""
        return self.insists_on_ascii or glyphs == "ascii" or (glyphs == "auto" and self.ascii)


class Session(Struct):
    """A player, and the terminal at which they sit."""

    client: Client
    crash_log: Path
    terminal: Terminal = Terminal()
    host_is_busy: Callable[[], bool] = lambda: False  # as a crowded server is
    keymap: dict[str, str] = {}  # those of the settings' keys that can be used
    _last_error: tuple[str, str] = "", ""  # as it was raised, and as it was told

    def in_words(self, error: Exception) -> str:
        """As much of an error as this player may be told. One that keeps being shown is logged once."""
        if str(error) != self._last_error[0]:
            self._last_error = str(error), crash.in_words(error, self.client, self.crash_log)
        return self._last_error[1]

    @property
    def ascii(self) -> bool:
        return self.terminal.shows_ascii(self.client.settings.values.glyphs)

    @property
    def pictures(self) -> bool:
        """Whether pixel art can be drawn. Where it cannot, line drawings stand in."""
        return not (self.ascii or self.terminal.few_colours or self.terminal.no_colour)

    @property
    def odds(self) -> bool:
        return self.client.settings.values.odds == "on"

    @property
    def frames(self) -> int:
        """The most frames that an animation may have."""
        motion = self.client.settings.values.motion
        if motion == "auto":
            if self.host_is_busy():
                return 0  # a frame costs nearly as much as the move, and others' keys would wait for it
            usual = "brief" if self.terminal.remote else "full"
            motion = {"none": "off", "basic": "brief"}.get(self.terminal.animations, usual)
        return FRAMES[motion]

    @property
    def pace(self) -> float:
        return seconds_a_step(self.client.settings.values.pace, remote=self.terminal.remote)


class HasSession(Protocol):
    session: Session


def session_of(node: "DOMNode") -> Session:
    return cast(HasSession, node.app).session  # pyright: ignore[reportUnknownMemberType]
