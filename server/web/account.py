"""Signing in, and a player's own page."""

from aiohttp import web

from ...core.game import BadInput
from ...play.people import admission
from ...play.people.account import ABOUT_A_PASS
from ...play.values import checked_name
from .visitor import Visitor


async def welcome(visitor: Visitor) -> web.Response:
    """Any page, for somebody who is not signed in. Once they are, they get the page that they asked for."""

    async def act(visitor: Visitor) -> str:
        sign_in(visitor)
        return visitor.request.path_qs

    await visitor.carry_out(act)
    return visitor.page("welcome", members_only=visitor.site.door.members is not None)


def sign_in(visitor: Visitor) -> None:
    site, form = visitor.site, visitor.form
    if "pass" in form:
        player = admission.known_by_pass(site.store, visitor.address, form["pass"])
    elif "name" in form and "do" not in form:
        player = site.admit_a_newcomer(form["name"], visitor.address)
    else:
        raise BadInput("you are not signed in, so that did nothing")
    _become(visitor, player)


async def sign_in_by_link(visitor: Visitor) -> web.Response:
    """The link that a terminal shows. Only the button uses it up, since a chat app may open the link."""
    store, code = visitor.site.store, visitor.request.match_info["code"]
    player = admission.known_by_link(store, code, use_it_up=visitor.posted)
    if visitor.posted:
        _become(visitor, player)
        raise web.HTTPSeeOther("/")
    other = store.players.name(visitor.player) if visitor.player not in (None, player) else ""
    return visitor.page("link", name=store.players.name(player), other=other)


def _become(visitor: Visitor, player: int) -> None:
    visitor.site.door.check(visitor.site.store, player, visitor.address)
    visitor.player, visitor.cookie = player, admission.new_browser(visitor.site.store, player, visitor.cookie)


async def account(visitor: Visitor) -> web.Response:
    own, action = visitor.client.account, visitor.form.get("do")
    # A pass is shown once, so it is in the answer to the form, and no address leads to it.
    is_wanted = action == "pass" and visitor.form.get("replacing", "") == own.pass_tag()
    new_pass = own.make_a_pass(keeping=visitor.cookie) if is_wanted else ""
    if not new_pass:
        await visitor.carry_out(_change)
    return visitor.page("account", account=own, new_pass=new_pass, about_a_pass=ABOUT_A_PASS)


async def _change(visitor: Visitor) -> str:
    own, form = visitor.client.account, visitor.form
    match form.get("do"):
        case "rename":
            own.rename(checked_name(form.get("name", "")))
        case "pass":  # as when the page that showed it is reloaded
            raise BadInput("you have been given a pass since that page was made, and it still works")
        case "on" | "off":
            own.notices.turn(on=form["do"] == "on")
        case "test":
            own.notices.send_a_test()
        case "sign-out":
            own.sign_out(visitor.cookie)
            visitor.cookie = ""
            return "/"
        case _:
            pass
    return "/account"
