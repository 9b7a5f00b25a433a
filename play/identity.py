"""Who is playing, and where their things are kept. It says nothing of their terminal."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ..core.game import BadInput
from ..core.registry import GAMES
from ..saves.database import StoreError
from ..saves.players import LOCAL, Memory
from ..saves.store import Store
from ..saves.texts.settings import SettingsFile
from .link import ServerLink, players_at
from .outside.folder import NO_BOTS, BotFolder
from .table.thinking import KeyTimes

if TYPE_CHECKING:
    from .table.thinkers import Thinkers


@dataclass(eq=False, repr=False)
class Identity:
    player: int
    store: Store  # for `play/` and the commands. A face never touches it
    settings: SettingsFile
    cache: Path
    link: ServerLink | None = None
    unsaved_because: str = ""  # why `store` is only in memory, if it is
    daily_secret: str = ""  # a server's, which makes its daily games its own
    bots: BotFolder = NO_BOTS
    key_times: KeyTimes = field(default_factory=KeyTimes)  # so that thinking stands aside for keys
    thinkers: "Thinkers | None" = None  # if bots are to think in other processes

    @property
    def server(self) -> ServerLink:
        if self.link is None:
            raise BadInput("that needs a server; 'tabletui serve' starts one")
        return self.link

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
        return {self.player, *players_at(self.link, table)}

    @property
    def name(self) -> str:
        in_settings = self.settings.values.name if self.is_named_in_settings else ""
        return in_settings or self.store.players.name(self.player)

    def wants_lines(self, term: str) -> bool:
        """Whether to play in plain lines without being asked to, on a terminal of this kind."""
        return self.settings.values.plain == "on" or term == "dumb"

    @property
    def is_named_in_settings(self) -> bool:
        """Whether the settings hold this player's name. Of a machine's profiles, only the first's do."""
        return self.link is None and self.player == LOCAL
