"""All that the app is handed. It reads no path or environment itself."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from msgspec import Struct, field
from msgspec.structs import replace

from ..core.registry import GAMES
from ..saves.database import StoreError
from ..saves.players import LOCAL, Memory
from ..saves.settings import SettingsFile
from ..saves.store import Store

PLAIN_TERMINALS = re.compile(r"linux|dumb|vt\d+|ansi|cons25|sun")
PACES = {"slow": 1.5, "normal": 0.8, "fast": 0.35, "instant": 0.0}  # seconds a step
QUICKEST_OVER_SSH = 0.5  # which keeps a bot's turn under 20 KB a second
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


class KeyTimes(Struct):
    """When the key that is being answered was pressed, and the one before it, by `time.monotonic`."""

    latest: float = 0.0
    previous: float = 0.0


class OnlinePlayer(Struct, frozen=True):
    player: int
    name: str
    table: int | None = None
    revision: int = 0
    shared: bool = False  # whether that table is
    gathering: bool = False  # whether it has open seats, to which anyone online may be invited
    pace: str = "normal"  # at which they would like its bots to play


class Arrival(Struct, frozen=True):
    """How a visitor came to a server."""

    key: str = ""  # its fingerprint, if they have one
    address: str = "127.0.0.1"
    ssh_command: str = ""  # with which a friend can come too
    newcomer: bool = False  # they came as nobody whom the server knew
    taken_name: str = ""  # the name that they asked for, if it was somebody else's


class Allowance(Struct, frozen=True):
    """What a server has room for."""

    open_tables: int = 20  # a player's unfinished games
    players: int | None = None  # who are remembered; later ones may only watch
    store_mb: int | None = None  # beyond which no new game is begun
    free_mb: int = 100  # of the disk, below which there are no new games or players


class ServerLink(Protocol):
    """What an SSH session and its server tell each other."""

    arrival: Arrival
    allowance: Allowance
    me: OnlinePlayer
    online: tuple[OnlinePlayer, ...]

    def listen(self, on_news: Callable[[str | None, bool], None]) -> None:
        """Call `on_news` at each piece of news: with any farewell, and whether it is for this player."""

    def tell(self, table: int | None, players: Iterable[int]) -> None:
        """Have those at this table, or at none, and these players wherever they are, look at the store."""

    def send_away(self, player: int, farewell: str, keys: Iterable[str] | None = None) -> None:
        """End a player's other sessions: all, or those that came with these keys. "" stands for no key."""

    def update(self, **changes: object) -> None:
        """Tell the server what has changed in this player's `OnlinePlayer`."""


class Session(Struct):
    player: int
    store: Store
    settings: SettingsFile
    cache: Path
    crash_log: Path
    terminal: Terminal = Terminal()
    unsaved_because: str = ""  # why `store` is only in memory, if it is
    link: ServerLink | None = None
    daily_secret: str = ""  # a server's, which makes its daily games its own
    new_pass: str = ""  # one that was made in this session. The store has only its hash
    has_seen_the_pass: bool = True
    keymap: dict[str, str] = {}  # those of the settings' keys that can be used
    key_times: KeyTimes = field(default_factory=KeyTimes)

    @property
    def memory(self) -> Memory:
        return self.store.players.memory(self.player)

    @property
    def last_game(self) -> str:
        """The game that was last set up, or else the first."""
        return game if (game := self.memory.game) in GAMES else next(iter(GAMES))

    def remember(self, **changes: object) -> None:
        """Keep a choice for next time. That is never worth an error."""
        with suppress(StoreError):
            self.store.players.remember(self.player, replace(self.memory, **changes))

    def tell(self, table: int | None, *players: int) -> None:
        if self.link:
            self.link.tell(table, players)

    def players_at(self, table: int) -> set[int]:
        """Who on the server has this table open, counting this player."""
        online = self.link.online if self.link else ()
        return {self.player, *(each.player for each in online if each.table == table)}

    @property
    def name(self) -> str:
        in_settings = self.settings.values.name if self.is_named_in_settings else ""
        return in_settings or self.store.players.name(self.player)

    @property
    def is_named_in_settings(self) -> bool:
        """A machine's profiles share its settings, in which the name is the first profile's."""
        return self.link is None and self.player == LOCAL

    @property
    def ascii(self) -> bool:
        return self.terminal.shows_ascii(self.settings.values.glyphs)

    @property
    def pictures(self) -> bool:
        """Whether pixel art can be drawn. Where it cannot, line drawings stand in."""
        return not (self.ascii or self.terminal.few_colours or self.terminal.no_colour)

    @property
    def odds(self) -> bool:
        return self.settings.values.odds == "on"

    @property
    def frames(self) -> int:
        """The most frames that an animation may have."""
        motion = self.settings.values.motion
        if motion == "auto":
            usual = "brief" if self.terminal.remote else "full"
            motion = {"none": "off", "basic": "brief"}.get(self.terminal.animations, usual)
        return FRAMES[motion]

    @property
    def pace(self) -> float:
        pace = PACES[self.settings.values.pace]
        return max(pace, QUICKEST_OVER_SSH) if pace and self.terminal.remote else pace
