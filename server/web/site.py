"""What all of the web's requests share: the store, the hub, and every open session."""

import socket
from collections import Counter
from functools import partial

from aiohttp import web
from msgspec.structs import replace

from ...core.game import BadInput
from ...play.client import Client
from ...play.link import OnlinePlayer
from ...play.outside.folder import BotFolder
from ...play.people import admission
from ...play.table.thinkers import Elsewhere, Thinkers
from ...saves.hosted import club
from ...saves.hosted.disk import Disk
from ...saves.store import Store
from ...saves.texts.settings import SettingsFile
from ..keys.blocked_keys import BlockedKeys
from ..keys.lists import KeyLists
from ..link import HubConnection, Link
from ..logs import log
from .guards import RateLimit, Refusal
from .options import WebOptions
from .sessions import LoadMeter, Session

PATIENCE = 0.5  # seconds to wait for the store's lock, during which no page is served


class Site:
    def __init__(self, options: WebOptions, hub: socket.socket, for_bots: Elsewhere) -> None:
        self.options, home, limits = options, options.home, options.limits
        self.store = Store(home.store, PATIENCE, is_frugal=True)
        self.disk, self._hub = Disk(self.store.database), HubConnection(hub)
        members = None
        if options.keys_file:
            from ..keys.authorized_keys import AuthorizedKeys  # whose SSH library takes 20 MB

            members = AuthorizedKeys(options.keys_file)
        self.door = KeyLists(members, BlockedKeys(options.blocked_file))
        self.requests = RateLimit(limits.requests, limits.request_seconds, "requests in a few seconds")
        self._newcomers = RateLimit(
            limits.newcomers, limits.newcomer_seconds, "new players from your address"
        )
        self._thinkers, self._bots = Thinkers(for_bots, home.cache), BotFolder.of_server(home)
        self._sessions: dict[int, dict[str, Session]] = {}  # by player, and by place
        self.load = LoadMeter()
        self._streams = Counter[int | str | None]()  # by player, by network, and under None in all

    def admit_a_newcomer(self, name: str, address: str) -> int:
        if self.door.members:
            raise BadInput("this server is for its members; sign in with your pass")
        self._newcomers.count(admission.network_of(address))
        return admission.admit_by_name(self.store, name, self.options.allowance)

    def session(self, player: int, place: str, address: str) -> Session:
        """The player's session at this place, which is opened if need be."""
        if player not in self._sessions:
            log.info("%s %s arrived, in a browser", address, self.store.players.name(player))
        own = self._sessions.get(player, {})
        if (session := own.get(place)) is None:
            session = self._open(player, place)
            if len(own) >= self.options.limits.sessions_a_player:
                min(own.values(), key=lambda each: len(each.streams)).close()
            self._sessions.setdefault(player, {})[place] = session
        session.client.server.arrival = replace(self.options.arrival, address=address)
        return session

    async def stream(self, session: Session, request: web.Request, address: str) -> web.StreamResponse:
        limits, player, network = self.options.limits, session.client.player, admission.network_of(address)
        for open_now, most, whose in (
            (self._streams[player], limits.streams_a_player, "You have"),
            (self._streams[network], limits.streams_an_address, "Your address has"),
            (self._streams[None], limits.streams, "The server has"),
        ):
            if open_now >= most:
                raise Refusal(429, f"{whose} {most} live pages open, which is the most. Close one, or wait.")
        self._streams.update((player, network, None))
        try:
            return await session.stream(request)
        finally:
            self._streams -= Counter((player, network, None))

    def _open(self, player: int, place: str) -> Session:
        options, home, store = self.options, self.options.home, self.store
        settings, secret = SettingsFile(home.config / f"{player}.toml"), club.daily_secret(store.database)
        me = OnlinePlayer(player, store.players.name(player), pace=settings.values.pace)
        link = Link(self._hub, me, options.arrival, options.allowance, home.components)
        client = Client(
            player, store, settings, home.cache, link, "", secret, self._bots, thinkers=self._thinkers
        )
        session = Session(client, partial(self._forget, link, place), is_the_lobbys=place == "lobby")
        link.listen(session.hear)
        return session

    def _forget(self, link: Link, place: str) -> None:
        link.close()
        own = self._sessions[link.me.player]
        del own[place]
        if not own:
            del self._sessions[link.me.player]
            log.info("%s %s left", link.arrival.address, link.me.name)
