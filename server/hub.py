"""The server's end of every link: who is here, and whom to notify of a change."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Container, Iterable
from contextlib import suppress

import msgspec

from ..play.link import OnlinePlayer
from .link import Changed, Here, News, Report, SendAway, encoded
from .logs import log

ANNOUNCE_DELAY = 0.1  # seconds, so that many arrivals make one announcement
MAX_UNREAD_BYTES = 64 * 1024
MAX_UNREAD_BY_THE_WORKER = 4 * 2**20

_decode = msgspec.json.Decoder[Report](Report).decode


class Hub:
    def __init__(self) -> None:
        self._present: dict[asyncio.StreamWriter, OnlinePlayer] = {}
        self._keys: dict[asyncio.StreamWriter, str] = {}
        self._arrived_at: dict[asyncio.StreamWriter, float] = {}
        self._worker: asyncio.StreamWriter | None = None
        self._changed_tables: set[int | None] = set()
        self.arrivals: list[int] = []  # the players whose new sessions the steward has yet to vet

    async def serve(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        key: str,
        note: Callable[[str], None] = log.info,
    ) -> None:
        """Follow one visitor's process until it ends. `note` logs a line about their connection."""
        self._keys[writer] = key
        try:
            async for report in _reports(reader):
                if isinstance(report, Here) and writer not in self._present:
                    note(f"{report.who.name} arrived")
                self._take(report, writer)
        finally:
            del self._keys[writer]
            if gone := self._present.pop(writer, None):
                del self._arrived_at[writer]
                note(f"{gone.name} left")
                self.announce_soon([gone.table])
            writer.close()

    async def serve_worker(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._worker = writer
        self._tell_worker(News(tuple(self._present.values())))
        try:
            async for report in _reports(reader):
                self._take(report, writer)
        finally:
            self._worker = None
            writer.close()

    @property
    def players(self) -> set[int]:
        return {presence.player for presence in self._present.values()}

    def send_away(self, players: Container[int | None], keys: Container[str], farewell: str) -> None:
        """End every session of these players, and every one that logged in with one of these keys."""
        for writer, presence in self._present.items():
            if presence.player in players or self._keys[writer] in keys:
                send_news(writer, News(farewell=farewell))

    def send_player_away(
        self,
        player: int,
        farewell: str,
        keys: Container[str] | None = None,
        but: asyncio.StreamWriter | None = None,
    ) -> None:
        """End a player's sessions: all, or those that came with these keys. "" stands for no key."""
        for writer, presence in self._present.items():
            named = presence.player == player and (keys is None or self._keys[writer] in keys)
            if named and writer is not but:
                send_news(writer, News(farewell=farewell))

    def end_old_pass(self, player: int, replaced_at: float, farewell: str) -> None:
        """End a player's sessions that have no key, unless they came after the pass was replaced."""
        for writer, presence in self._present.items():
            if (
                presence.player == player
                and not self._keys[writer]
                and self._arrived_at[writer] < replaced_at
            ):
                send_news(writer, News(farewell=farewell))

    def rename(self, player: int, name: str) -> None:
        for writer, presence in self._present.items():
            if presence.player == player:
                send_news(writer, News(name=name))

    def tell_everybody(self, unattended: Iterable[int]) -> None:
        """Have every session look at the store, and the worker at their tables and these."""
        online = tuple(self._present.values())
        for writer in self._present:
            send_news(writer, News(online, personal=True))
        attended = (each.table for each in online if each.table and each.shared)
        self._tell_worker(News(tables=(*attended, *unattended)))

    def announce_soon(self, tables: Iterable[int | None]) -> None:
        """Send the list of who is online to these tables, to those with open seats, and to all at none."""
        if not self._changed_tables:
            asyncio.get_running_loop().call_later(ANNOUNCE_DELAY, self._announce)
        self._changed_tables |= {None, *tables}

    def _announce(self) -> None:
        online = tuple(self._present.values())
        line = encoded(News(online))
        for writer, presence in self._present.items():
            if presence.table in self._changed_tables or presence.gathering:
                _send(writer, line)
        self._tell_worker(News(online, tables=tuple(filter(None, self._changed_tables))))
        self._changed_tables.clear()

    def _take(self, report: Report, sender: asyncio.StreamWriter) -> None:
        match report:
            case Here(who):
                self._note_presence(who, sender)
            case Changed(table, players):
                self._pass_on(table, players, sender)
            case SendAway(player, farewell, keys):
                self.send_player_away(player, farewell, keys, but=sender)

    def _note_presence(self, new: OnlinePlayer, sender: asyncio.StreamWriter) -> None:
        old, self._present[sender] = self._present.get(sender), new
        if old is None:
            self._arrived_at[sender] = time.time()
            self.arrivals.append(new.player)
        if old is None or (old.player, old.table, old.name) != (new.player, new.table, new.name):
            self.announce_soon((old and old.table, new.table))
        if new.table is None:
            return
        for other, presence in self._present.items():
            if presence.table == new.table and presence.revision < new.revision:
                send_news(other, News())
        if new.shared:
            repaced = old is not None and old.pace != new.pace
            self._tell_worker(News(tuple(self._present.values()) if repaced else None, tables=(new.table,)))

    def _pass_on(self, table: int | None, players: tuple[int, ...], sender: asyncio.StreamWriter) -> None:
        if table is None:
            self.announce_soon(())
        elif sender is not self._worker:
            self._tell_worker(News(tables=(table,)))
        for writer, presence in self._present.items():
            if table is not None and presence.table == table:
                send_news(writer, News(personal=presence.player in players))
            elif presence.player in players:
                # They have not been kept up to date on who is at that table.
                send_news(writer, News(tuple(self._present.values()), personal=True))

    def _tell_worker(self, news: News) -> None:
        """It must miss nothing. One that has stopped reading is cut off, and its successor starts afresh."""
        if self._worker and not self._worker.is_closing():
            self._worker.write(encoded(news))
            if self._worker.transport.get_write_buffer_size() > MAX_UNREAD_BY_THE_WORKER:
                self._worker.transport.abort()


async def _reports(reader: asyncio.StreamReader) -> AsyncIterator[Report]:
    # A process may be killed, even in mid-line.
    with suppress(OSError, msgspec.DecodeError):
        async for line in reader:
            yield _decode(line)


def send_news(writer: asyncio.StreamWriter, news: News) -> None:
    _send(writer, encoded(news))


def _send(writer: asyncio.StreamWriter, line: bytes) -> None:
    # A process that is not reading must not make the server buffer without bound.
    if not writer.is_closing() and writer.transport.get_write_buffer_size() < MAX_UNREAD_BYTES:
        writer.write(line)
