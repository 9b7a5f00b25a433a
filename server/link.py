"""A session's end of its link to the hub.

A visitor's process has one session, and so one `Link`. A process with many makes one `HubConnection`, and
gives it to each of their links. They then share one socket, and one list of who is online.
"""

import asyncio
import socket
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path
from weakref import WeakValueDictionary

from msgspec.structs import replace

from ..play.house_variants import HouseVariants
from ..play.link import Allowance, Arrival, OnlinePlayer, Study, Word
from .messages import (
    Ask,
    Changed,
    Gone,
    Here,
    News,
    Reading,
    Report,
    Roster,
    Said,
    SendAway,
    Withdraw,
    decode_news,
    encoded,
)

SERVER_GONE = "The server has gone. Your games are saved."


class HubConnection:
    def __init__(self, connection: socket.socket) -> None:
        self._socket, self._unread = connection, b""
        self._links, self._numbers = WeakValueDictionary[int, Link](), count()
        self._reading_in: asyncio.AbstractEventLoop | None = None
        self._answers: dict[int, asyncio.Queue[Word]] = {}  # by request
        self._has_ended = False
        self.roster = Roster()

    def add(self, link: "Link") -> int:
        """Return its session's number."""
        self._links[number := next(self._numbers)] = link
        return number

    def start_reading(self) -> None:
        """In the running loop. A visitor who goes from boards to lines has a second one."""
        if (loop := asyncio.get_running_loop()) is not self._reading_in:
            self._reading_in = loop
            loop.add_reader(self._socket, self._read)
            self._read()  # the roster is waiting already, and the first screen shows it

    def send(self, report: Report) -> None:
        # If the server has gone, reading will say so.
        with suppress(OSError):
            self._socket.sendall(encoded(report))

    async def study(self, study: Study, player: int, is_waiting: bool) -> AsyncGenerator[Word]:
        self.start_reading()
        self._answers[request := next(self._numbers)] = answers = asyncio.Queue[Word]()
        self.send(Ask(request, study, player, is_waiting))
        try:
            while not self._has_ended and not (word := await answers.get()).is_over:
                yield word
        finally:
            del self._answers[request]
            self.send(Withdraw(request))

    def _read(self) -> None:
        try:
            data = self._socket.recv(2**18, socket.MSG_DONTWAIT)
        except BlockingIOError:
            return
        except OSError:
            data = b""
        if data:
            *lines, self._unread = (self._unread + data).split(b"\n")
            self._hand_out([*map(decode_news, lines)])
        else:
            asyncio.get_running_loop().remove_reader(self._socket)
            self._has_ended = True
            for answers in self._answers.values():
                answers.put_nowait(Word(is_over=True))
            self._hand_out([News(farewell=SERVER_GONE)])

    def _hand_out(self, batch: list[News]) -> None:
        """Each session is woken once, however much has come for it."""
        before, by_session = self.roster.online, dict[int, list[News]]()
        for news in batch:
            self.roster.take(news.online)
            if news.answer and (answers := self._answers.get(news.answer[0])):
                answers.put_nowait(news.answer[1])
            for session in list(self._links) if news.sessions is None else news.sessions:
                by_session.setdefault(session, []).append(news)
        if self.roster.online is not before:
            for link in self._links.values():
                link.online = self.roster.online
        loop = asyncio.get_running_loop()
        for session, its_news in by_session.items():
            if link := self._links.get(session):
                loop.call_soon(link.take_news, its_news)  # so that one session's fault stops no other


class Link:
    """The `ServerLink` of a real server. Its player is online from `listen` or `update`, until `close`."""

    def __init__(
        self,
        connection: socket.socket | HubConnection,
        me: OnlinePlayer,
        arrival: Arrival,
        allowance: Allowance,
        components: Path | None = None,
    ) -> None:
        self.me, self.arrival, self.allowance = me, arrival, allowance
        self.house_variants = HouseVariants(components)
        self._hub = connection if isinstance(connection, HubConnection) else HubConnection(connection)
        self._session = self._hub.add(self)
        self._on_news: Callable[[str | None, bool], None] | None = None
        self._is_closed = False
        self._rooms, self._rooms_read = frozenset[int](), set[int]()  # followed, and read since the last news
        self.lobby_revision = 0
        self.online = self._roster_with_me()

    def listen(self, on_news: Callable[[str | None, bool], None]) -> None:
        self._on_news, self._is_closed = on_news, False
        self._hub.start_reading()
        self.online = self._roster_with_me()
        self._report_presence()
        self._follow(frozenset(self._rooms_read))

    def close(self) -> None:
        """Take the player off the list of who is online. A process's end does that too."""
        self._on_news, self._is_closed, self._rooms = None, True, frozenset[int]()
        self._hub.send(Gone(self._session))

    def take_news(self, batch: list[News]) -> None:
        farewell = None
        for news in batch:
            farewell = news.farewell or farewell
            if news.name:
                self.update(name=news.name)
            if news.lobby or news.personal:
                self.lobby_revision += 1
        self._follow(frozenset(self._rooms_read))
        self._rooms_read.clear()
        if self._on_news:
            self._on_news(farewell, any(news.personal for news in batch))

    def update(self, **changes: object) -> None:
        if (me := replace(self.me, **changes)) != self.me:
            self.me = me
            self._report_presence()

    def tell(self, table: int | None, players: Iterable[int]) -> None:
        self._hub.send(Changed(table, tuple(players)))

    def note_reading(self, room: int) -> None:
        self._rooms_read.add(room)
        self._follow(self._rooms | {room})

    def tell_room(self, room: int) -> None:
        self._hub.send(Said(room))

    def study(self, study: Study, *, is_waiting: bool) -> AsyncGenerator[Word]:
        return self._hub.study(study, self.me.player, is_waiting)

    def send_away(self, player: int, farewell: str, keys: Iterable[str] | None = None) -> None:
        self._hub.send(SendAway(player, farewell, None if keys is None else tuple(keys), self._session))

    def _report_presence(self) -> None:
        if not self._is_closed:
            self._hub.send(Here(self.me, self._session, self.arrival.key))

    def _follow(self, rooms: frozenset[int]) -> None:
        if rooms != self._rooms and self._on_news:
            self._rooms = rooms
            self._hub.send(Reading(rooms, self._session))

    def _roster_with_me(self) -> tuple[OnlinePlayer, ...]:
        """The hub may not have heard of this session yet."""
        online = self._hub.roster.online
        return online if any(each.player == self.me.player for each in online) else (*online, self.me)
