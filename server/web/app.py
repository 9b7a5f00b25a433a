"""Which address leads to which page, and what happens around every request."""

import asyncio
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl

from aiohttp import web
from aiohttp.typedefs import Handler

from ...core.game import BadInput
from ...play.values import StoreError
from ..logs import log
from . import account, guards, menus, pictures, table
from .guards import Refusal
from .site import Site
from .templating import STATIC
from .visitor import Visitor, in_words

Page = Callable[[Visitor], Awaitable[web.StreamResponse]]

VISITOR = web.RequestKey("visitor", Visitor)
TABLES = "/tables/{code:[A-Za-z0-9]{1,12}}", "/games/{id:[0-9]{1,18}}"
OPEN_TO_ALL: dict[str, Page] = {
    "/in/{code}": account.sign_in_by_link,
    "/rules/{game}": menus.rules,
    **dict.fromkeys(TABLES, table.table),
}
FOR_PLAYERS: dict[str, Page] = {
    "/": menus.home,
    "/lobby": menus.lobby,
    "/new/{game}": menus.new_game,
    "/account": account.account,
    **{f"{each}/log": table.log for each in TABLES},
    **{f"{each}/rules": table.rules for each in TABLES},
}
STREAMS: dict[str, Page] = {
    **dict.fromkeys(("/events", "/lobby/events"), Visitor.stream),
    **{f"{each}/events": table.events for each in TABLES},
}


def make_app(site: Site) -> web.Application:
    @web.middleware
    async def around(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            source = guards.vet(request, site.options)
        except Refusal as refusal:
            # As text, since the stylesheet would be refused too.
            return web.Response(text=f"{refusal}\n", status=refusal.status)
        visitor = request[VISITOR] = Visitor(site, request, source)
        try:
            response = await _answer(visitor, handler)
        finally:
            del request[VISITOR]  # or each would keep the other until the collector ran
        if cookie := visitor.cookie_header():
            response.headers["Set-Cookie"] = cookie
        return response

    app = web.Application(middlewares=[around], client_max_size=site.options.limits.body_bytes)
    app.on_response_prepare.append(_add_headers)
    for pages, if_signed_out in ((OPEN_TO_ALL, None), (FOR_PLAYERS, account.welcome), (STREAMS, _no_stream)):
        for address, page in pages.items():
            handler = _handler(page, if_signed_out or page)
            app.add_routes([web.get(address, handler), web.post(address, handler)])
    app.add_routes([web.get("/art/{game}/{name}", pictures.picture), web.static("/static", STATIC)])
    return app


def _handler(page: Page, if_signed_out: Page) -> Handler:
    async def handle(request: web.Request) -> web.StreamResponse:
        visitor = request[VISITOR]
        if visitor.why_kept_out:
            raise Refusal(403, visitor.why_kept_out)
        if visitor.posted:
            await _read_form(visitor)
        return await (if_signed_out if visitor.player is None else page)(visitor)

    return handle


async def _answer(visitor: Visitor, handler: Handler) -> web.StreamResponse:
    """Whatever goes wrong, the visitor gets a page that says so, with no secret on it."""
    site = visitor.site
    try:
        visitor.identify()
        try:
            return await handler(visitor.request)
        finally:
            await site.disk.catch_up()  # before the page, or a redirection, tells of any move
    except web.HTTPSeeOther as redirection:
        return web.Response(status=redirection.status, headers={"Location": str(redirection.location)})
    except Refusal as refusal:
        status, reason = refusal.status, str(refusal)
    except web.HTTPClientError as error:
        status, reason = error.status, "There is no such page." if error.status == 404 else f"{error.reason}."
    except (BadInput, StoreError) as error:
        status, reason = 400 if isinstance(error, BadInput) else 503, in_words(error)
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        log.exception("a page could not be made")
        status, reason = (
            500,
            "Something went wrong, but your game is safe. The details are in the host's log.",
        )
    return visitor.page("refusal", status, reason=reason)


async def _read_form(visitor: Visitor) -> None:
    limits = visitor.site.options.limits
    too_large = Refusal(413, f"A form can hold at most {limits.body_bytes:,} bytes.")
    if (visitor.request.content_length or 0) > limits.body_bytes:
        raise too_large
    try:
        async with asyncio.timeout(limits.body_seconds):
            body = await visitor.request.read()
    except web.HTTPRequestEntityTooLarge:
        raise too_large from None
    except TimeoutError:
        raise Refusal(408, f"A form must arrive within {limits.body_seconds:g} seconds.") from None
    visitor.form.extend(parse_qsl(body.decode(errors="replace"), keep_blank_values=True))


async def _no_stream(_: Visitor) -> web.StreamResponse:
    raise Refusal(401, "You are not signed in.")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guards.HEADERS)
    is_static = request.path.startswith(("/static/", "/art/")) and response.status < 400
    response.headers["Cache-Control"] = "max-age=86400" if is_static else "no-store"
