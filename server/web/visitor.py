"""One request, and who made it. Every page is a function of this."""

from collections.abc import Awaitable, Callable
from functools import cached_property
from html import escape

from aiohttp import web
from markupsafe import Markup
from multidict import MultiDict
from yarl import URL

from ...core.game import BadInput
from ...core.wording import sentence
from ...play.client import Client
from ...play.crash import may_hold_a_secret
from ...play.people import admission
from ...play.shared.lobby import Seating
from ...play.values import NotInstalled, StoreError
from ..logs import log
from .guards import Source
from .sessions import Session
from .site import Site
from .templating import address_of, template

COOKIE_SECONDS = 400 * 86400  # the longest that browsers allow. It starts again at every form


class Html(web.Response):
    async def write_eof(self, data: bytes = b"") -> None:
        await super().write_eof(data)
        self.body = None  # aiohttp keeps a connection's last response until its next request


class Visitor:
    def __init__(self, site: Site, request: web.Request, source: Source) -> None:
        self.site, self.request = site, request
        self.address, self._is_secure = source.address, source.is_secure
        # A machine's ports share their cookies, and one server must not sign out another's players.
        self._cookie_name = f"{'__Host-' * self._is_secure}tabletui-{source.port}"
        self.cookie = request.cookies.get(self._cookie_name, "")
        self.player: int | None = None
        self.why_kept_out = ""  # if their cookie is of a player who may not come in
        self.address_shown, self.has_a_script = request.rel_url, "X-Live" in request.headers
        self.form = MultiDict[str]()
        self.problem = ""  # why their form could not be carried out
        self._status = 200

    def identify(self) -> None:
        """Find whose cookie they have, and count the request against them."""
        site = self.site
        if self.cookie:
            with site.store.database.transaction():
                player = admission.known_by_cookie(site.store, self.cookie)
                try:
                    if player is not None:
                        site.door.check(site.store, player, self.address)
                    self.player = player
                except BadInput as error:
                    self.why_kept_out = in_words(error)
        site.requests.count(self.player or admission.network_of(self.address))

    @property
    def posted(self) -> bool:
        return self.request.method == "POST"

    @property
    def place(self) -> str:
        """The address of the table or the lobby to which this page belongs, or nothing for the front page."""
        return "/".join(self.request.path.removesuffix("/events").split("/")[:3]).rstrip("/")

    def live(self) -> Markup:
        """The attributes by which the script keeps a page up to date."""
        return Markup(f'data-events="{escape(self.place)}/events" data-version="{self.session.version}"')

    @cached_property
    def session(self) -> Session:
        """A table's page replaces this with its own."""
        return self.session_at("lobby" if self.place == "/lobby" else "")

    def session_at(self, place: str) -> Session:
        assert self.player is not None
        session = self.site.session(self.player, place, self.address)
        session.stay_open()
        return session

    @property
    def client(self) -> Client:
        return self.session.client

    async def carry_out(self, act: Callable[["Visitor"], Awaitable[str]]) -> None:
        """If a form was sent, act on it, and go on to the address that comes of that.

        If it cannot be done, the page is shown again, with the reason.
        """
        if self.posted:
            try:
                address = await act(self)
            except (BadInput, StoreError) as error:
                self.problem, self._status = in_words(error), 400 if isinstance(error, BadInput) else 503
            else:
                self.address_shown = URL(address)
                # The script can show this page under that address, which spares it a second request.
                if not (self.has_a_script and self.address_shown.path == self.request.path):
                    raise web.HTTPSeeOther(address)

    def go_to(self, seating: Seating) -> str:
        """A table's address. If they did not get the seat that they asked for, its page will say why."""
        if seating.why_watching:
            self.session_at(f"code {seating.table.saved.code}").why_watching = seating.why_watching
        return address_of(seating.table.saved)

    def page(self, name: str, /, status: int = 200, **values: object) -> web.Response:
        text = template(name).render(visitor=self, **values)
        headers = {"Content-Location": str(self.address_shown)}
        return Html(text=text, status=max(status, self._status), content_type="text/html", headers=headers)

    async def stream(self) -> web.StreamResponse:
        return await self.site.stream(self.session, self.request, self.address)

    def cookie_header(self) -> str:
        """Only a form changes the cookie, so that a slow page cannot put an old one back."""
        if not (self.posted and self.player):
            return ""
        age = COOKIE_SECONDS if self.cookie else 0
        flags = f"Max-Age={age}; Path=/; HttpOnly; SameSite=Lax{'; Secure' * self._is_secure}"
        return f"{self._cookie_name}={self.cookie}; {flags}"


def in_words(error: BadInput | StoreError) -> str:
    """A visitor is told nothing of the host's files."""
    if isinstance(error, StoreError) and not isinstance(error, NotInstalled):
        return "The server cannot use its saved games just now. Try again, or tell its host."
    if may_hold_a_secret(error):
        log.warning("%s", error)
        return "This game has a fault, which is in the host's log. Nothing is lost."
    return sentence(str(error))
