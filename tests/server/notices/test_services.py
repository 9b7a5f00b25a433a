"""The host's URLs, and what a service is given. Nothing here is sent anywhere."""

import json
import socket
import subprocess
import sys
from io import BytesIO

import pytest
import requests
from click import ClickException

from tabletui.cli import serve
from tabletui.core.game import BadInput
from tabletui.server.notices.service import Service
from tabletui.server.notices.wording import inert


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "·everyone"),
        ("<!channel>", "··channel·"),
        ("<@&123>", "···123·"),
        ("evil.com", "evil·com"),
        ("evil。com evil．com", "evil·com evil·com"),
        ("＠here ⒈com ㏂", "·here ·com ·"),
        ("[a](http://b.c)", "·a··http···b·c·"),
        ("**a** _b_ `c` ~d~", "··a·· ·b· ·c· ·d·"),
        ("#a /b :c: \\n $d |e|", "·a ·b ·c· ·n ·d ·e·"),
        ("- item", "· item"),
        ("0900 1234567", "090·0 12·345·67"),
        *((name, name) for name in ("Mary-Jane O'Neil 2", "Zoë", "李明", "अनीता", "👩🏽‍🚀 Ann1984")),
    ],
)
def test_a_name_stays_text(name, shown):
    assert inert(name) == shown


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("ntfys://ntfy.example.org/{topic}", "https://ntfy.example.org/{topic}"),
        (
            "ntfy://me:secret@ntfy.example.org:81/club-{topic}?token=tk_a",
            "http://ntfy.example.org:81/club-{topic}",
        ),
        ("ntfy://{topic}", "https://ntfy.sh/{topic}"),
        ("jsons://example.org/secret/{topic}", "{topic}"),
        ("ntfys://ntfy.example.org/secret", ""),
    ],
)
def test_players_are_shown_an_address_with_none_of_the_hosts_secrets(url, address):
    assert Service(url, 1).for_players.address == address


@pytest.mark.parametrize(
    "url",
    [
        "",
        "secret",
        "nosuch://secret",
        "discord://secret",
        "ntfy://[secret",
        "ntfys://secret.example.org/{Topic}",
        "ntfys://ntfy.example.org/secret/{topic}",
        "ntfys://ntfy.example.org/secret?title={topic}",
        f"discord://{'1' * 18}/secret{'a' * 58}?to={{topic}}",
    ],
)
def test_a_bad_url_is_refused_and_not_quoted(url):
    with pytest.raises(BadInput, match="URL 2") as refusal:
        Service(url, 2)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (f"discord://{'1' * 18}/{'a' * 64}", "·everyone: Kit & Caboodle"),
        ("slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ", "·everyone: Kit &amp; Caboodle"),
        ("tgram://123456789:abcdefg_hijklmnop/100", "·everyone: Kit &amp; Caboodle"),
    ],
)
async def test_what_a_chat_service_would_be_given(url, expected, monkeypatch):
    def answer(_, request, **options):
        bodies.append(json.dumps(json.loads(request.body), ensure_ascii=False))
        response = requests.Response()
        response.status_code, response.raw = 200, BytesIO(b"ok")
        return response

    bodies = []
    monkeypatch.setattr(requests.Session, "send", answer)
    monkeypatch.delattr(socket, "getaddrinfo")
    assert await Service(url, 1).send(f"{inert('@everyone')}: Kit & Caboodle", "")
    (body,) = bodies
    assert expected in body.replace("&nbsp;", " ") and "http" not in body


@pytest.mark.parametrize("flag", ["--notify", "--web"])
@pytest.mark.parametrize(
    ("installed", "command"),
    [({"pip"}, "'/my env/python' -m pip install"), (set(), "uv pip install --python '/my env/python'")],
)
def test_without_the_extra_a_flag_says_how_to_add_it_to_this_install(monkeypatch, flag, installed, command):
    monkeypatch.setattr(serve, "find_spec", lambda name: name in {"aiohttp", "jinja2", "segno", *installed})
    monkeypatch.setattr(sys, "executable", "/my env/python")
    with pytest.raises(ClickException) as refusal:
        serve.serve.main([flag, "0"], standalone_mode=False)
    assert refusal.value.message == f"{flag} needs the extra club; to add it, run: {command} 'tabletui[club]'"


def test_nothing_else_needs_the_extra():
    code = f"""import sys; sys.modules.update(dict.fromkeys({serve.CLUB_EXTRA}))
import tabletui.cli.serve, tabletui.server.main, tabletui.server.processes.forkserver
import pkgutil, tabletui.tui.screens as screens
for each in pkgutil.walk_packages(screens.__path__, "tabletui.tui.screens."): __import__(each.name)"""
    subprocess.run([sys.executable, "-c", code], check=True)
