"""Outside bots on a real server."""

import asyncio
import json
import os

from support.outside_bots import noted, write_bot
from support.ssh import Server, key_of

NOTES_ITS_ENVIRONMENT_AND_FAILS = "note('.environ', json.dumps(dict(os.environ))); sys.exit('my three aces')"


async def test_a_visitors_bot_has_the_hosts_environment_and_its_words_are_for_the_host(tmp_path):
    bot = write_bot(tmp_path / "server" / "bots", NOTES_ITS_ENVIRONMENT_AND_FAILS)
    with Server(tmp_path) as server:
        async with server.visit(key_of("ann"), "ann", (140, 45), {"COLORTERM": "truecolor"}) as ann:
            await ann.choose("New game", "Seat 2")
            await ann.press("\x1b[B" * 3 + "\x1b[C" * 3, "A program from the bots folder")
            await ann.press("\r", "Teach me")
            await ann.press("\x1b[B\r", "Draw pile")
            async with asyncio.timeout(30):
                while not noted(bot, "pids"):  # she may have to move first
                    await ann.press("\r", "")
            await ann.wait_for("The bot mine exited with status 1")
            assert b"three aces" not in ann.raw
    assert "my three aces" in (tmp_path / "server" / "bots.log").read_text()
    environ = json.loads(noted(bot, "environ")[0])
    assert environ["PATH"] == os.environ["PATH"]
    assert not {"COLORTERM", "TERM", "PYTHONPATH"} & environ.keys()
