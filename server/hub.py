"""The server's end of every link: who is here, and whom to wake after a change.

Those at a table are woken at once, and the crowd at no table by a `Crier`. Nobody is sent the list of who
is online twice: each piece of news carries what has changed in it since the last on that connection.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from ..play.link import OnlinePlayer, Word
from .crier import Crier, Pace
from .logs import log
from .messages import (
    Ask,
    Changed,
    Gone,
    Here,
    News,
    Reading,
    Report,
    RosterChanges,
    Said,
    SendAway,
    Withdraw,
    decode_report,
    encoded,
)
from .study_queue import Asker, StudyQueue

MAX_UNREAD_BYTES = 64 * 1024  # for each session that a process carries
MAX_UNREAD_ANSWERS = 2**20
MAX_UNREAD_BY_THE_WORKER = 4 * 2**20
# A redraw takes a few milliseconds, so neither crier takes more than a part of one core.
PROMPTLY = Pace(0.008, 0.1, when_busy=0.04)  # chat and the list of tables, for those who are reading a room
SLOWLY = Pace(0.03, 0.5, when_busy=0.04)  # who is here, and a table for its crowd of watchers
AT_ONCE_AT_A_TABLE = 12  # sessions, the oldest first


@dataclass(eq=False)
class Peer:
    """A process that is connected to the hub."""

    writer: asyncio.StreamWriter
    key: str
    note: Callable[[str], None]
    untold: RosterChanges
    newest_told: int = 0  # it has never heard of a session with a higher number
    sessions: dict[int, "Session"] = field(default_factory=dict[int, "Session"])  # by its own numbers


@dataclass(eq=False)
class Session:
    number: int  # the hub's
    peer: Peer
    peers_number: int
    who: OnlinePlayer
    key: str
    arrived_at: float = field(default_factory=time.time)
    rooms: frozenset[int] = frozenset()
    lobby_changed: bool = False  # since it was last woken


class Hub:
    def __init__(self, studies: StudyQueue | None = None) -> None:
        """With no queue, each session does its own studies."""
        self._studies = studies
        self._peers = set[Peer]()
        self._worker: Peer | None = None
        self._web: Peer | None = None
        self._sessions: dict[int, Session] = {}
        self._newest = 0  # the last session's number
        self._promptly = Crier[Session](self._wake, PROMPTLY)
        self._slowly = Crier[Session](self._wake, SLOWLY)
        self.arrivals: list[int] = []  # the players whose new sessions the steward has yet to vet

    async def serve(
        self,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
        key: str = "",
        note: Callable[[str], None] = log.info,
    ) -> None:
        """Follow a process until it ends. `key` is its visitor's, and `note` logs a line about it."""
        await self._follow(self._connect(writer, key, note), reader)

    async def serve_web(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # It logs each player's arrival itself, where the hub would log each of their pages.
        self._web = self._connect(writer, "", lambda _: None)
        await self._follow(self._web, reader)

    async def serve_worker(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._worker = self._connect(writer, "", log.info)
        try:
            await self._follow(self._worker, reader)
        finally:
            self._worker = None

    @property
    def players(self) -> set[int]:
        return {session.who.player for session in self._sessions.values()}

    def send_away(self, players: Container[int | None], keys: Container[str], farewell: str) -> None:
        """End every session of these players, and every one that logged in with one of these keys."""
        for session in self._sessions.values():
            if session.who.player in players or session.key in keys:
                self._wake(session, farewell=farewell)

    def send_player_away(
        self, player: int, farewell: str, keys: Container[str] | None = None, but: Session | None = None
    ) -> None:
        """End a player's sessions: all, or those that came with these keys. "" stands for no key."""
        for session in self._sessions_of(player):
            if (keys is None or session.key in keys) and session is not but:
                self._wake(session, farewell=farewell)

    def end_old_pass(self, player: int, replaced_at: float, farewell: str) -> None:
        """End a player's sessions that have no key, unless they came after the pass was replaced."""
        for session in self._sessions_of(player):
            if not session.key and session.arrived_at < replaced_at:
                self._wake(session, farewell=farewell)

    def rename(self, player: int, name: str) -> None:
        for session in self._sessions_of(player):
            self._wake(session, name=name)

    def tell_everybody(self, unattended: Iterable[int]) -> None:
        """Have every session look at the store, and the worker at their tables and these."""
        for session in self._sessions.values():
            self._wake(session, personal=True)
        self._tell_worker(*unattended, *_shared_tables(each.who for each in self._sessions.values()))

    def _sessions_of(self, player: int) -> list[Session]:
        return [session for session in self._sessions.values() if session.who.player == player]

    def _at(self, table: int) -> list[Session]:
        return [session for session in self._sessions.values() if session.who.table == table]

    def _connect(self, writer: asyncio.StreamWriter, key: str, note: Callable[[str], None]) -> Peer:
        peer = Peer(writer, key, note, {number: each.who for number, each in self._sessions.items()})
        self._peers.add(peer)
        self._send(peer, News(sessions=()))
        return peer

    async def _follow(self, peer: Peer, reader: asyncio.StreamReader) -> None:
        try:
            async for report in _reports(reader):
                self._take(report, peer)
        finally:
            self._peers.remove(peer)
            peer.writer.close()
            if self._studies:
                self._studies.withdraw(peer)
            for session in list(peer.sessions.values()):
                self._note_departure(session)

    def _take(self, report: Report, peer: Peer) -> None:
        match report:
            case Here(who, number, key):
                if session := peer.sessions.get(number):
                    self._note_presence(session, who)
                else:
                    self._newest += 1
                    self._note_arrival(Session(self._newest, peer, number, who, peer.key or key))
            case Gone(number):
                if session := peer.sessions.get(number):
                    self._note_departure(session)
            case Changed(table, players):
                self._pass_on(table, players, peer)
            case Reading(rooms, number):
                if session := peer.sessions.get(number):
                    self._note_reading(session, rooms)
            case Said(room):
                self._tell_room(room)
            case Ask():
                self._ask(report, peer)
            case Withdraw(request):
                if self._studies:
                    self._studies.withdraw(peer, request)
            case SendAway(player, farewell, keys, number):
                self.send_player_away(player, farewell, keys, but=peer.sessions.get(number))

    def _note_arrival(self, session: Session) -> None:
        self._sessions[session.number] = session.peer.sessions[session.peers_number] = session
        self.arrivals.append(session.who.player)
        session.peer.note(f"{session.who.name} arrived")
        self._announce(session, session.who)

    def _note_departure(self, session: Session) -> None:
        del self._sessions[session.number], session.peer.sessions[session.peers_number]
        self._promptly.skip(session)
        self._slowly.skip(session)
        session.peer.note(f"{session.who.name} left")
        self._announce(session, session.who)

    def _note_presence(self, session: Session, new: OnlinePlayer) -> None:
        old, session.who = session.who, new
        if replace(old, revision=new.revision) != new:
            self._announce(session, old, new)
        elif new.table is not None:
            self._note_move(session, new.table)

    def _note_move(self, session: Session, table: int) -> None:
        """Each session at a table reports each revision. Only the first report is news."""
        others = [each for each in self._at(table) if each is not session]
        if all(other.who.revision < session.who.revision for other in others):
            self._wake_the_table(others)
            if session.who.shared:
                self._tell_worker(table)

    def _announce(self, session: Session, *places: OnlinePlayer) -> None:
        """A session has come, changed or gone. `places` are how it was and how it is."""
        has_gone = session.number not in self._sessions
        for peer in self._peers:
            if has_gone and session.number > peer.newest_told:
                del peer.untold[session.number]
            else:
                peer.untold[session.number] = None if has_gone else session.who
        tables, shared = {who.table for who in places if who.table}, _shared_tables(places)
        self._call_the_crowd(lobby_changed=bool(shared))
        for table in tables:
            self._wake_the_table([each for each in self._at(table) if each is not session])
        if not has_gone:
            self._wake(session)
        if shared:
            self._tell_worker(*shared)
        # The web makes a session's first page before any news could come for it.
        if (
            (web := self._web)
            and web.untold
            and web.writer.transport.get_write_buffer_size() < MAX_UNREAD_BYTES
        ):
            self._send(web, News(sessions=()))

    def _pass_on(self, table: int | None, players: tuple[int, ...], sender: Peer) -> None:
        if table is None:
            self._call_the_crowd(lobby_changed=True)
        elif sender is not self._worker:
            self._tell_worker(table)
        if table is not None:
            self._wake_the_table([each for each in self._at(table) if each.who.player not in players])
        for session in self._sessions.values():
            if session.who.player in players:
                self._wake(session, personal=True)

    def _wake_the_table(self, sessions: list[Session]) -> None:
        """A crowd of watchers has to wait. The worker names whoever is to move, so they never do."""
        for session in sessions[:AT_ONCE_AT_A_TABLE]:
            self._wake(session)
        self._slowly.add(sessions[AT_ONCE_AT_A_TABLE:])

    def _call_the_crowd(self, *, lobby_changed: bool) -> None:
        """Those at no table, and those with open seats to which they may invite anybody."""
        crowd = [each for each in self._sessions.values() if each.who.table is None or each.who.gathering]
        self._slowly.add(crowd)
        if lobby_changed:
            for session in crowd:
                session.lobby_changed = True
            self._promptly.add(each for each in crowd if each.rooms)

    def _note_reading(self, session: Session, rooms: frozenset[int]) -> None:
        if rooms - session.rooms:
            self._promptly.add([session])  # somebody may have spoken while this report was on its way
        session.rooms = rooms

    def _tell_room(self, room: int) -> None:
        self._promptly.add(each for each in self._sessions.values() if room in each.rooms)
        self._wake_the_table(self._at(room))

    def _ask(self, ask: Ask, peer: Peer) -> None:
        def tell(word: Word) -> None:
            # A later word replaces one that is dropped. If the findings are, the session does its own study.
            if word.is_over or peer.writer.transport.get_write_buffer_size() < MAX_UNREAD_ANSWERS:
                self._send(peer, News(sessions=(), answer=(ask.request, word)))

        if self._studies:
            self._studies.ask(ask.study, Asker(peer, ask.request, ask.player, ask.is_waiting, tell))
        else:
            tell(Word(is_over=True))

    def _wake(
        self,
        session: Session,
        *,
        personal: bool = False,
        farewell: str | None = None,
        name: str | None = None,
    ) -> None:
        self._promptly.skip(session)
        self._slowly.skip(session)
        peer, lobby = session.peer, session.lobby_changed
        # A process that is not reading must not make the server buffer without bound.
        if peer.writer.transport.get_write_buffer_size() < MAX_UNREAD_BYTES * len(peer.sessions):
            session.lobby_changed = False
            whom = (session.peers_number,)
            self._send(peer, News(whom, personal=personal, lobby=lobby, farewell=farewell, name=name))

    def _tell_worker(self, *tables: int) -> None:
        """It must miss nothing. One that has stopped reading is cut off, and its successor starts afresh."""
        if worker := self._worker:
            self._send(worker, News(tables=tables))
            if worker.writer.transport.get_write_buffer_size() > MAX_UNREAD_BY_THE_WORKER:
                worker.writer.transport.abort()

    def _send(self, peer: Peer, news: News) -> None:
        if not peer.writer.is_closing():
            peer.writer.write(encoded(replace(news, online=peer.untold)))
            peer.untold, peer.newest_told = {}, self._newest


def _shared_tables(online: Iterable[OnlinePlayer]) -> set[int]:
    return {who.table for who in online if who.table and who.shared}


async def _reports(reader: asyncio.StreamReader) -> AsyncIterator[Report]:
    # A process may be killed, even in mid-line.
    with suppress(OSError, msgspec.DecodeError):
        async for line in reader:
            yield decode_report(line)


def send_news(writer: asyncio.StreamWriter, news: News) -> None:
    """To a process whose session may not have reached the hub yet."""
    if not writer.is_closing() and writer.transport.get_write_buffer_size() < MAX_UNREAD_BYTES:
        writer.write(encoded(news))
