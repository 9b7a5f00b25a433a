"""What is refused before any page sees it. A visitor's address is faked, or named by a proxy on loopback."""

from ipaddress import ip_network
from unittest.mock import Mock

import pytest
from aiohttp.test_utils import make_mocked_request

from support.web import NAMES
from tabletui.server.web.guards import Refusal, vet
from tabletui.server.web.options import WebFlags

PUBLIC, OTHER = "93.184.216.34", "8.8.4.4"
BEHIND_A_PROXY = WebFlags(0, "https://games.example.org", (ip_network("127.0.0.1"), ip_network("10.0.0.0/8")))


def outcome(peer, flags=BEHIND_A_PROXY, method="GET", **headers):
    headers = {"Host": "games.example.org"} | {name.replace("_", "-"): text for name, text in headers.items()}
    request = make_mocked_request(method, "/", headers).clone(remote=peer)
    try:
        return vet(request, Mock(flags=flags, names=NAMES))[:2]
    except Refusal as refusal:
        return refusal.status


@pytest.mark.parametrize("peer", ["127.0.0.1", "::1", "192.168.1.9", "fd00::9", "fe80::1%eth0", "100.64.0.9"])
def test_plain_http_is_for_ones_own_network(peer):
    assert outcome(peer, WebFlags(0)) == (peer, False)


@pytest.mark.parametrize("peer", [PUBLIC, f"::ffff:{PUBLIC}", "2606:2800:220:1::1"])
def test_it_is_refused_to_the_world_whatever_that_claims(peer):
    assert outcome(peer, X_Forwarded_For="10.1.1.1", X_Forwarded_Proto="https") == 403


def test_only_a_named_proxy_is_believed_and_only_about_its_own_visitor():
    assert outcome("192.168.1.9", X_Forwarded_For=PUBLIC) == ("192.168.1.9", True)
    assert outcome("127.0.0.1", X_Forwarded_For=f"{OTHER}, {PUBLIC}, 10.0.0.2") == (PUBLIC, True)
    assert outcome("127.0.0.1", X_Forwarded_For=PUBLIC, X_Forwarded_Proto="http") == 403
    assert outcome("127.0.0.1", X_Forwarded_For="nonsense") == 400


def test_an_unnamed_proxy_cannot_bring_the_world_in_by_plain_http():
    assert outcome("127.0.0.1", WebFlags(0), X_Forwarded_For=PUBLIC) == 403


@pytest.mark.parametrize(
    ("method", "headers", "allowed"),
    [
        ("POST", dict(Origin="https://games.example.org"), True),
        ("POST", dict(Origin="http://games.example.org"), False),
        ("POST", dict(Origin="https://games.example.org.evil.example"), False),
        ("POST", dict(Origin="null"), False),
        ("POST", dict(Sec_Fetch_Site="same-site", Sec_Fetch_Dest="document"), False),
        ("GET", dict(Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="document"), True),
        ("GET", dict(Sec_Fetch_Site="cross-site", Sec_Fetch_Dest="image"), False),
    ],
)
def test_another_site_may_only_link_here(method, headers, allowed):
    assert (outcome("127.0.0.1", method=method, **headers) != 403) == allowed


async def test_a_strange_host_name_is_refused_with_the_way_to_allow_it(pages):
    phone = await pages.phone()
    assert "--public-url" in await phone.open("/", headers={"Host": "evil.example"})
    assert (phone.status, phone.answer.content_type) == (421, "text/plain")
    for host in ("localhost:abc", "localhost:99999", "[::1"):
        assert "does not go by" in await phone.open("/", headers={"Host": host})
    assert "Come and play" in await phone.open("/", headers={"Host": "LOCALHOST:8080"})
    assert "default-src 'self'" in phone.answer.headers["Content-Security-Policy"]
    assert phone.answer.headers["Cache-Control"] == "no-store"


async def test_under_https_the_cookie_is_secure(unstarted):
    phone = await (await unstarted.start(flags=BEHIND_A_PROXY)).phone()
    headers = {"Host": "games.example.org", "X-Forwarded-For": PUBLIC, "X-Forwarded-Proto": "https"}
    await phone.open("/", {"name": "Ann"}, headers=headers, allow_redirects=False)
    cookie = phone.answer.headers["Set-Cookie"]
    assert cookie.startswith("__Host-") and cookie.endswith("; Secure")


async def test_bodies_streams_and_requests_have_limits(unstarted):
    async def without_a_length():
        yield b"say=" + b"a" * 9000

    pages = await unstarted.start(streams_a_player=1, requests=6)
    ann, ben = await pages.phone("Ann"), await pages.phone("Ben")
    for body in ({"say": "a" * 9000}, without_a_length()):
        assert "at most 8,192 bytes" in await ann.open("/lobby", body)
    await ann.open("/")
    async with ann.stream() as first, ann.stream() as second:
        assert (first.status, second.status) == (200, 429)
    assert "Hello" in await ann.open("/")
    assert "more than 6 requests" in await ann.open("/")
    assert "Hello" in await ben.open("/")


@pytest.mark.parametrize(
    "address",
    [
        "/nowhere",
        "/new/chess",
        "/rules/chess",
        "/games/999",
        "/art/caboose/x",
        "/art/chess/cover",
    ],
)
async def test_what_is_not_there_says_so(pages, address):
    phone = await pages.phone("Ann")
    assert "Sorry" in await phone.open(address)
    assert phone.status == 404
