"""The flags, and the web's processes."""

import os
import re
import signal
import sys
from pathlib import Path

import aiohttp
import pytest
from click import ClickException

from support.browser import web_url
from support.processes import children
from support.ssh import Server, until
from support.web import Phone
from tabletui.cli.serve import serve
from tabletui.core.game import BadInput


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--proxy 127.0.0.1", "give --web PORT too"),
        ("--web 0 --proxy nginx", "an IP address or a network"),
        ("--web 0 --public-url games.example.org", "should be like https://"),
        ("--web 0 --public-url https://example.org/games", "with no path"),
    ],
)
def test_bad_flags_are_refused(monkeypatch, flags, words):
    monkeypatch.setitem(sys.modules, "tabletui.server.main", None)  # so that no server can start
    with pytest.raises(BadInput, match=words):
        serve.main(flags.split(), standalone_mode=False)


def test_without_the_extra_the_flag_says_how_to_install_it(monkeypatch):
    for name in ("aiohttp", "tabletui.server.main"):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ClickException, match=r"--web needs .*pip install"):
        serve.main(["--web", "0"], standalone_mode=False)


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] == "Z"
    except OSError:
        return True


async def test_pages_are_served_while_a_bot_thinks_and_no_process_outlives_the_server(tmp_path):
    with Server(tmp_path, "--web", 0) as server:
        async with aiohttp.ClientSession(
            web_url(server), cookie_jar=aiohttp.CookieJar(unsafe=True)
        ) as session:
            phone = Phone(session)
            await phone.open("/", {"name": "Ann"})
            web = int(re.findall(r"served by process (\d+)", server.log)[-1])
            thinkers = children(web)
            for pid in thinkers:
                os.kill(pid, signal.SIGSTOP)
            await phone.open("/new/caboose", {"seat": "master"})
            if "Your turn" in await phone.open(phone.path):
                await phone.move("pass")
            assert "Master bot is playing" in await phone.open(phone.path)
            for pid in thinkers:
                os.kill(pid, signal.SIGCONT)
            await phone.live_until("Your turn")
        for pid in thinkers:
            os.kill(pid, signal.SIGSTOP)  # so that they cannot end themselves
        server.process.kill()
        await until(lambda: all(map(has_ended, (web, *thinkers))))
    assert len(thinkers) == 2 and "Ann arrived, in a browser" in server.log
