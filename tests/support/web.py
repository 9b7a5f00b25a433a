"""The web's pages, served in this process with a real hub, and a phone that runs no script."""

import asyncio
import re
import socket
from contextlib import asynccontextmanager
from html import unescape

import aiohttp
from aiohttp.test_utils import TestServer

from support.hosting import enrol
from tabletui.play.link import Addresses, Allowance, Arrival
from tabletui.play.people import admission
from tabletui.server.web.app import make_app
from tabletui.server.web.options import WebFlags, WebLimits, WebOptions
from tabletui.server.web.site import Site

NAMES = frozenset({"localhost", "games.example.org"})
LIVE = {"X-Live": "1"}


def revision_in(page):
    return re.search(r'name="revision" value="(\d+)"', page)[1]


def moves_in(page):
    """Those of its buttons, with the dock's default first."""
    found = re.findall(r'name="move" value="([^"]*)"( class="choice first)?', page)
    return [unescape(move) for move, _ in sorted(found, key=lambda each: not each[1])]


def links_in(page):
    """Those that open an item or a group."""
    return [unescape(link) for link in re.findall(r'href="(\?[^"]+)"', page)]


def words_in(page):
    return " ".join(unescape(re.sub("<[^>]*>", "", page.partition("<body")[2].partition(">")[2])).split())


class Phone:
    def __init__(self, session):
        self.session, self.headers = session, {}

    async def open(self, address, form=None, **options):
        """Return the page's words. The answer and the page are kept."""
        options["headers"] = self.headers | options.get("headers", {})
        async with self.session.request("POST" if form else "GET", address, data=form, **options) as answer:
            self.answer, self.status, self.page = answer, answer.status, await answer.text()
        self.path = answer.url.path
        return words_in(self.page) or self.page

    async def send(self, **form):
        return await self.open(self.path, form)

    async def move(self, move=None):
        return await self.send(move=move or moves_in(self.page)[0], revision=revision_in(self.page))

    @asynccontextmanager
    async def stream(self):
        address = re.search('data-events="([^"]*)"', self.page)[1]
        async with self.session.get(address, headers=self.headers) as answer:
            yield answer

    async def live_until(self, words):
        """Fetch the page again at each event, as the script does."""
        async with asyncio.timeout(30), self.stream() as events:
            async for line in events.content:
                if line.startswith(b"data") and re.search(words, await self.open(self.path)):
                    return
        raise AssertionError(f"never saw {words!r} in {words_in(self.page)}")


class Pages:
    def __init__(self, club, stack):
        self.club, self.store, self._stack = club, club.store, stack

    async def start(self, keys_file=None, allowance=None, flags=None, services=(), **limits):
        ours, theirs = socket.socketpair()
        serving = asyncio.create_task(self.club.hub.serve(*await asyncio.open_connection(sock=ours)))
        self._stack.callback(serving.cancel)
        home = self.club.home
        arrival = Arrival(
            addresses=Addresses("ssh host", "https://games.example.org"), notice_services=services
        )
        self.blocked_file = home.data / "blocked_keys"
        options = WebOptions(
            flags or WebFlags(0),
            home,
            NAMES,
            arrival,
            allowance or Allowance(),
            keys_file,
            self.blocked_file,
            WebLimits(**limits),
        )
        self._server = TestServer(make_app(Site(options, theirs, asyncio.to_thread)))
        await self._server.start_server(shutdown_timeout=0.01)
        self._stack.push_async_callback(self._server.close)
        return self

    async def phone(self, name=None, key=None):
        """With a name, it is signed in."""
        session = aiohttp.ClientSession(self._server.make_url("/"), cookie_jar=aiohttp.CookieJar(unsafe=True))
        phone = Phone(await self._stack.enter_async_context(session))
        if name:
            phone.player = enrol(self.store, name, key)
            (self.club.home.config / f"{phone.player}.toml").write_text('pace = "instant"')
            cookie = admission.new_browser(self.store, phone.player, "")
            session.cookie_jar.update_cookies({f"tabletui-{self._server.port}": cookie})
        return phone
