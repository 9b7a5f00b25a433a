"""All that the app is handed. It reads no path or environment itself."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from ..saves.settings import SettingsFile
from ..saves.store import Store

if TYPE_CHECKING:
    from .ssh.link import Link

PLAIN_TERMINALS = re.compile(r"linux|dumb|vt\d+|ansi|cons25|sun")
PACES = {"slow": 1.5, "normal": 0.8, "fast": 0.35, "instant": 0.0}  # seconds a step
QUICKEST_OVER_SSH = 0.5  # which keeps a bot's turn under 20 KB a second
FRAMES = {"full": 6, "brief": 1, "off": 0}


class Terminal(Struct, frozen=True):
    """What the terminal can do."""

    ascii: bool = False
    insists_on_ascii: bool = False  # by a flag, which outranks the settings
    few_colours: bool = False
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
            remote="SSH_CONNECTION" in environ or "SSH_TTY" in environ,
            animations=environ.get("TEXTUAL_ANIMATIONS", "full").lower(),
        )


class Session(Struct):
    player: int
    store: Store
    settings: SettingsFile
    cache: Path
    crash_log: Path
    terminal: Terminal = Terminal()
    unsaved_because: str = ""  # why `store` is only in memory, if it is
    link: "Link | None" = None  # to the server, in an SSH session

    @property
    def name(self) -> str:
        return self.settings.values.name or self.store.players.name(self.player)

    @property
    def ascii(self) -> bool:
        glyphs = self.settings.values.glyphs
        return self.terminal.insists_on_ascii or (
            self.terminal.ascii if glyphs == "auto" else glyphs == "ascii"
        )

    @property
    def frames(self) -> int:
        """How many frames an animation gets."""
        motion = self.settings.values.motion
        if motion == "auto":
            usual = "brief" if self.terminal.remote else "full"
            motion = {"none": "off", "basic": "brief"}.get(self.terminal.animations, usual)
        return FRAMES[motion]

    @property
    def pace(self) -> float:
        pace = PACES[self.settings.values.pace]
        return max(pace, QUICKEST_OVER_SSH) if pace and self.terminal.remote else pace
