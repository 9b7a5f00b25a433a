"""The host's tools. They work on the store, so it makes no difference whether a server is running."""

from contextlib import suppress

from ..core.game import BadInput
from ..play.link import Addresses
from ..play.table.table import Table
from ..saves.database import COMMAND_PATIENCE, CannotWrite, StoreError
from ..saves.home import Home
from ..saves.hosted import journal, tables
from ..saves.hosted.folder import check_not_a_backup, has_an_older_store, server_home
from ..saves.hosted.people import moderation, roster
from ..saves.hosted.people.roster import Member
from ..saves.names import checked_name
from ..saves.players import SERVER
from ..saves.progress.ratings import take_in_a_batch
from ..saves.saved_game import SavedGame
from ..saves.store import NoSuchGame, Store
from ..saves.texts import transcript


class Host:
    def __init__(self, home: Home, *, may_be_new: bool = False) -> None:
        """Open the server's store. Where no server has run, none is made unless `may_be_new`."""
        check_not_a_backup(home)
        self.home = server_home(home)
        if has_an_older_store(self.home) and self._is_served():
            raise OSError(
                f"an older tabletui is serving {self.home.data}, and could not read its store after this.\n"
                "Restart the server with this version first."
            )
        if may_be_new:
            self.home.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._store = Store(
            self.home.store if may_be_new or self.home.store.exists() else None, COMMAND_PATIENCE
        )
        self._database = self._store.database

    def players(self) -> list[Member]:
        found = roster.everybody(self._database)
        if any(member.online for member in found) and not self._is_served():
            return [member._replace(online=False) for member in found]
        return found

    def player(self, name: str) -> Member:
        if (member := roster.named(self._database, name)) is None:
            raise BadInput(f"there is no player {name!r} in {self.home.data}; see 'tabletui host players'")
        return member

    def tables(self) -> list[SavedGame]:
        return tables.every(self._store)

    def table(self, code: str) -> SavedGame:
        if (saved := tables.by_code(self._store, code)) is None:
            raise BadInput(f"there is no table {code!r} in {self.home.data}; see 'tabletui host tables'")
        return saved

    def addresses(self) -> Addresses:
        return Addresses(*roster.addresses(self._database))

    def enrol(self, name: str) -> tuple[str, str]:
        """Return the player's name as the server spells it, and their new pass."""
        name = checked_name(name)
        if member := roster.named(self._database, name):
            name = member.name
        return name, moderation.enrol(self._database, name, member)

    def rename(self, member: Member, name: str) -> str:
        name = checked_name(name)
        moderation.rename(self._database, member, name)
        return name

    def ban(self, member: Member) -> None:
        moderation.ban(self._database, member)

    def unban(self, member: Member) -> None:
        moderation.unban(self._database, member)

    def remove(self, member: Member) -> None:
        """Delete a player. If this is interrupted they are left banned, and it can be run again."""
        store, player = self._store, member.player
        moderation.begin_removal(self._database, member)
        for saved in tables.of_player(store, player):
            self._resign(saved, player)
        for saved in store.games(player):
            with suppress(BadInput):  # a table that could not be resigned from, where the stand-in stays
                store.delete(saved.id, player)
        # While their own rating is still there to rate their rivals against.
        while take_in_a_batch(self._database):
            pass
        moderation.finish_removal(self._database, member)
        (self.home.config / f"{player}.toml").unlink(missing_ok=True)

    def _resign(self, saved: SavedGame, player: int) -> None:
        try:
            table = Table.open(self._store, player, saved.id)
        except CannotWrite:
            raise
        except (StoreError, NoSuchGame):
            return  # it is damaged, or its game is not installed
        if table.people and not table.saved.finished:
            table.resign(table.own_seat)

    def close(self, saved: SavedGame) -> None:
        moderation.close(self._database, saved)

    def export(self, saved: SavedGame) -> str:
        saved, box, timeline = self._store.load(saved.id, SERVER)
        if not saved.finished:
            with self._database.transaction(write=True) as sql:
                journal.note(sql, f"the host exported table {saved.code}, which is still in play")
        return transcript.export(saved, box, timeline)

    def _is_served(self) -> bool:
        from .machine.folder_lock import is_served

        return is_served(self.home)
