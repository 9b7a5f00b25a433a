"""What is checked of every request before any page sees it: where it comes from, and how much of it."""

import time
from collections import Counter
from collections.abc import Hashable
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from aiohttp import web
from yarl import URL

from .options import WebOptions

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # an address may hold a private table's code
    "Server": "tabletui",
}
HOW_TO_GET_HTTPS = "Its host can serve it through a reverse proxy, with --public-url and --proxy."


class Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Source(NamedTuple):
    address: str
    is_secure: bool  # whether the browser used HTTPS
    port: int | None  # as the browser knows it


class Host(NamedTuple):
    name: str
    port: int | None


class RateLimit:
    """Allows each of many askers so many times in a period."""

    def __init__(self, most: int, seconds: float, what: str) -> None:
        self._most, self._seconds, self._what = most, seconds, what
        self._counts, self._ends_at = Counter[Hashable](), 0.0

    def count(self, who: Hashable) -> None:
        if (now := time.monotonic()) >= self._ends_at:
            self._counts.clear()
            self._ends_at = now + self._seconds
        self._counts[who] += 1
        if self._counts[who] > self._most:
            wait = round(self._ends_at - now) + 1
            raise Refusal(429, f"That is more than {self._most} {self._what}. Try again in {wait} seconds.")


def vet(request: web.Request, options: WebOptions) -> Source:
    """Raise `Refusal`, or else say where the request really comes from."""
    _check_host(request, options)
    source = _source(request, options)
    _check_origin(request, f"{'https' if source.is_secure else 'http'}://{request.host}")
    return source


def _check_host(request: web.Request, options: WebOptions) -> None:
    """Another site's name may have been pointed at this machine, to get past the browser's checks."""
    name = _host(request.host).name
    if name not in options.names and _address(name) is None:
        advice = "To allow it, its host can give that address as --public-url."
        raise Refusal(421, f"This server does not go by the name {name[:60]!r}. {advice}")


def _source(request: web.Request, options: WebOptions) -> Source:
    def is_a_proxy(address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in options.flags.proxies)

    address = peer = _address(request.remote or "")
    public = urlsplit(options.flags.public_url)
    # A proxy adds to this list, so only its end can be trusted.
    claims = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    scheme = public.scheme if _host(request.host).name == public.hostname else "http"
    if is_a_proxy(address):
        scheme = request.headers.get("X-Forwarded-Proto", scheme).rpartition(",")[2].strip().lower()
        while is_a_proxy(address) and claims and claims[-1]:
            address = _address(claims.pop())
    elif address and _is_global(address):
        scheme = "http"  # since it came straight to this port
    if address is None:
        raise Refusal(400, "The address that this request came from cannot be read.")
    # X-Forwarded-For from a proxy that the host has not named can refuse a request, but never admit one.
    claimed = _address(claims[-1]) if claims and address == peer else None
    if scheme != "https" and (_is_global(address) or (claimed and _is_global(claimed))):
        raise Refusal(403, f"This server speaks plain HTTP only to its own network. {HOW_TO_GET_HTTPS}")
    return Source(str(address), scheme == "https", _host(request.host).port)


def _check_origin(request: web.Request, own: str) -> None:
    """Another site may link to a page, and do nothing else."""
    headers = request.headers
    is_a_link = request.method in ("GET", "HEAD") and headers.get("Sec-Fetch-Dest") == "document"
    is_foreign = headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
    if headers.get("Origin", own).lower() != own.lower() or (is_foreign and not is_a_link):
        advice = "Behind a proxy, its host must give --public-url and --proxy."
        raise Refusal(403, f"That request came from another site, so it was refused. {advice}")


@lru_cache(maxsize=16)
def _host(header: str) -> Host:
    """It has no name, if the header is not a name or an address, with perhaps a port."""
    try:
        url = URL(f"http://{header}")
        return Host(url.raw_host or "", url.port)
    except ValueError:
        return Host("", None)


@lru_cache(maxsize=1024)
def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


@lru_cache(maxsize=1024)
def _is_global(address: IPv4Address | IPv6Address) -> bool:
    return address.is_global
