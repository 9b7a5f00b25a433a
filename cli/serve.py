"""`tabletui serve`: its flags, and their checks."""

import os
import re
import shlex
import sys
import warnings
from importlib.util import find_spec
from ipaddress import ip_network
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..core.game import BadInput
from ..play.link import Allowance
from ..server.limits import Limits
from ..server.web.options import WebFlags
from .common import home

if TYPE_CHECKING:
    from ..server.notices.service import Service

CLUB_EXTRA = ("aiohttp", "apprise", "jinja2", "segno")
ADDRESS = re.compile(r"(?:(\w[\w.-]*)|\[([\da-fA-F:.]+)\])(?::(\d{1,5}))?", re.ASCII)


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="H",
    help="The address to listen on, or several with commas between. 0.0.0.0,:: is all of IPv4 and IPv6.",
)
@click.option("--port", default=2222, show_default=True, type=click.IntRange(0, 65535), metavar="P")
@click.option(
    "--authorized-keys",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Let in only the keys in this file.",
)
@click.option(
    "--blocked-keys",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Keep out the keys in this file, in place of blocked_keys in the server's folder.",
)
@click.option(
    "--public-address", metavar="NAME[:PORT]", help="How friends reach this machine, for invitations."
)
@click.option(
    "--max-players",
    type=click.IntRange(min=0),
    metavar="N",
    help="Remember at most this many players. Later ones may only watch.",
)
@click.option(
    "--max-store-mb",
    type=click.IntRange(min=1),
    metavar="N",
    help="Begin no new game once the saved games take this much.",
)
@click.option(
    "--notify",
    multiple=True,
    envvar="TABLETUI_NOTIFY",
    metavar="URL",
    help="Tell players who are away of their turns, at this Apprise URL. With {topic} in it, each has a "
    "secret topic. Without, it is the club's channel. May be repeated.",
)
@click.option(
    "--web", type=click.IntRange(0, 65535), metavar="PORT", help="Also serve pages for phones, on this port."
)
@click.option("--public-url", metavar="URL", help="How friends reach the pages, as through a reverse proxy.")
@click.option(
    "--proxy",
    multiple=True,
    metavar="ADDRESS",
    help="Believe this reverse proxy, or network of them, about who a visitor is. May be repeated.",
)
def serve(
    host: str,
    port: int,
    authorized_keys: Path | None,
    blocked_keys: Path | None,
    public_address: str | None,
    max_players: int | None,
    max_store_mb: int | None,
    notify: tuple[str, ...],
    web: int | None,
    public_url: str | None,
    proxy: tuple[str, ...],
) -> None:
    """Host games for anyone with an SSH client, or with --web, a browser."""
    hosts = [address.strip() for address in host.split(",")]
    # An empty address means every address, which a stray comma must not ask for.
    if host and "" in hosts:
        raise BadInput(f"--host: {host!r} has an empty address")
    known_as = None if public_address is None else _name_and_port(public_address)
    if not hasattr(os, "openpty"):
        raise click.ClickException(
            "serving needs pseudo-terminals, which this system lacks; try Linux, macOS or WSL"
        )
    services = _notice_services(notify) if notify else []
    if web is None and (public_url or proxy):
        raise BadInput("--public-url and --proxy are for the web's pages, so give --web PORT too")
    pages = None if web is None else _web_flags(web, public_url, proxy)
    # asyncssh warns at import about old kinds of key, which a host can do nothing about.
    warnings.filterwarnings("ignore", module="asyncssh")
    from ..server.main import Options, run_server

    limits = Limits(allowance=Allowance(players=max_players, store_mb=max_store_mb))
    run_server(home(), Options(hosts, port, limits, authorized_keys, blocked_keys, known_as, services, pages))


def require_the_club_extra(flag: str) -> None:
    """Fail with the command that installs the packages that this flag needs, if any is missing."""
    if all(map(find_spec, CLUB_EXTRA)):
        return
    # Naming this Python finds the tabletui that is installed, wherever it came from. uv installs no pip.
    python = shlex.quote(sys.executable)
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    raise click.ClickException(f"{flag} needs the extra club; to add it, run: {install} 'tabletui[club]'")


def _notice_services(urls: tuple[str, ...]) -> list["Service"]:
    require_the_club_extra("--notify")
    from ..server.notices.service import Service

    return [Service(url, urls.index(url) + 1) for url in dict.fromkeys(urls)]


def _web_flags(port: int, url: str | None, proxies: tuple[str, ...]) -> WebFlags:
    scheme, _, address = (url or "").lower().removesuffix("/").partition("://")
    if url is not None and not (scheme in ("http", "https") and ADDRESS.fullmatch(address)):
        raise BadInput(f"--public-url: {url!r} should be like https://games.example.org, with no path")
    try:
        networks = tuple(ip_network(each.strip(), strict=False) for each in proxies)
    except ValueError:
        raise BadInput("--proxy takes an IP address or a network, such as 127.0.0.1 or 10.0.0.0/8") from None
    require_the_club_extra("--web")
    return WebFlags(port, f"{scheme}://{address}" if url else "", networks)


def _name_and_port(address: str) -> tuple[str, int | None]:
    if not (found := ADDRESS.fullmatch(address)) or not 0 < int(found[3] or 1) < 65536:
        examples = "games.example.org, games.example.org:22 or [2001:db8::1]:22"
        raise BadInput(f"--public-address: {address!r} should be like {examples}")
    return found[1] or found[2], int(found[3]) if found[3] else None
