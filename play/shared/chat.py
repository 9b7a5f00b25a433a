"""Talk in the lobby or at a table, and muting."""

from ...saves.hosted import chat
from ...saves.hosted.chat import Message
from ...saves.hosted.people import roster
from ..identity import Identity
from ..table.table import Table


class Chat:
    def __init__(self, me: Identity, table: Table | None) -> None:
        """With no table, this is the lobby's."""
        self._me, self._link, self._database = me, me.server, me.store.database
        self._table, self._room = table, table.saved.id if table else chat.LOBBY

    def messages(self) -> list[Message]:
        """Oldest first, without those of anyone who is muted."""
        self._link.note_reading(self._room)
        muted = self.muted()
        return [each for each in chat.messages(self._database, self._room) if each.player not in muted]

    def say(self, text: str) -> None:
        me = self._me
        with self._database.transaction() as sql:
            roster.check_welcome(sql, me.player)
        chat.say(self._database, self._room, me.player, me.name, text)
        self._link.tell_room(self._room)

    def others(self) -> dict[int, str]:
        """Whoever else is here or has spoken, by id."""
        here = (each for each in self._link.online if each.table == self._room or not self._table)
        names = {each.player: each.name for each in (*here, *chat.messages(self._database, self._room))}
        return {player: names[player] for player in sorted(names) if player != self._me.player}

    def muted(self) -> set[int]:
        return chat.muted_by(self._database, self._me.player)

    def set_muted(self, other: int, *, muted: bool) -> None:
        """Mute or unmute somebody, in every room and for invitations. They are not told."""
        chat.set_muted(self._database, self._me.player, other, muted=muted)
        self._me.tell(None, self._me.player)
