"""One player's way in, under every face.

Each method checks that this player may do the thing, commits it, and tells whoever must know. A face draws
what it is given and calls methods: it holds no rule.

A part is imported when it is first used, which keeps the start quick.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from .games import Games
from .identity import Identity
from .people.profiles import Profiles
from .progress.daily import Daily
from .table.table import Table

if TYPE_CHECKING:
    from .people.account import Account
    from .progress.puzzles import Puzzles
    from .progress.records import Records
    from .progress.reviews import Reviews
    from .shared.agenda import Agenda
    from .shared.chat import Chat
    from .shared.lobby import Lobby
    from .table.runner import TableRunner


class Client(Identity):
    def table(self, game_id: int) -> Table:
        """One of the player's games, or a shared table that they may watch."""
        return Table.open(self.store, self.player, game_id)

    def runner(self, table: Table, pace: Callable[[], float], script: Sequence[str] = ()) -> "TableRunner":
        """What keeps a table going while this player has it open."""
        from .table.clock import Clock
        from .table.runner import TableRunner

        return TableRunner(
            table, Clock(), self.cache, pace, self.link, self.key_times, script, self.bots, self.thinkers
        )

    def rename(self, name: str) -> None:
        (self.account if self.link else self.profiles).rename(name)

    def name_of(self, player: int) -> str:
        return self.store.players.name(player)

    @cached_property
    def games(self) -> Games:
        return Games(self, self.account if self.link else None)

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles(self)

    @cached_property
    def daily(self) -> Daily:
        return Daily(self)

    @cached_property
    def puzzles(self) -> "Puzzles":
        from .progress.puzzles import Puzzles

        return Puzzles(self)

    @cached_property
    def reviews(self) -> "Reviews":
        from .progress.reviews import Reviews

        return Reviews(self)

    @cached_property
    def records(self) -> "Records":
        from .progress.records import Records

        return Records(self)

    # The rest are only on a server.

    @cached_property
    def account(self) -> "Account":
        from .people.account import Account

        return Account(self)

    @cached_property
    def lobby(self) -> "Lobby":
        from .shared.lobby import Lobby

        return Lobby(self, self.account, self.games)

    @cached_property
    def agenda(self) -> "Agenda":
        from .shared.agenda import Agenda

        return Agenda(self)

    def chat(self, table: Table | None = None) -> "Chat":
        """A table's chat, or else the lobby's."""
        from .shared.chat import Chat

        return Chat(self, table)
