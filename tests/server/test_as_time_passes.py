"""What the server allows follows what has happened since a visitor first came."""

import asyncio

import asyncssh
import pytest

from support.ssh import HOST, Server, new_key
from support.startup import ConnectionsClock
from tabletui.server.limits import Limits
from tabletui.server.ssh.input_limiter import InputLimiter


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    clock = ConnectionsClock(home := tmp_path_factory.mktemp("host"))
    with Server(home, environ=clock.environ) as server:
        server.clock = clock
        yield server


def test_a_long_silence_earns_one_burst_of_input_and_no_more():
    limits = Limits()
    limiter = InputLimiter(limits)
    limiter.feed(b"j", now=0)
    kept = limiter.feed(b"j" * 2 * limits.input_burst, now=3600)
    assert 0.9 * limits.input_burst < len(kept) <= limits.input_burst


async def test_a_key_that_is_taken_off_the_list_is_kept_out_with_no_restart(tmp_path):
    old, new, keys = new_key(), new_key(), tmp_path / "keys"
    keys.write_bytes(old.export_public_key())
    with Server(tmp_path, "--authorized-keys", keys) as server:
        async with server.connect(old):
            keys.write_bytes(new.export_public_key())
        with pytest.raises(asyncssh.PermissionDenied):
            await server.connect(old)
        async with server.visit(new) as client:
            await client.wait_for("New game")


async def test_there_are_two_minutes_to_open_a_game_as_to_log_in_to_openssh(server):
    reader, writer = await asyncio.open_connection(HOST, server.port)
    assert (await reader.readline()).startswith(b"SSH-2.0")
    async with server.visit(new_key()) as player:
        await player.wait_for("New game")
        server.clock.advance(121)
        await asyncio.wait_for(reader.read(), 30)
        writer.close()
        await player.choose("New game", "Seat 2")
    assert server.log.count("no game was opened within 120 seconds") == 1


async def test_an_idle_visitor_is_sent_away_and_one_who_presses_a_key_has_another_hour(server):
    async with server.visit(new_key()) as idler, server.visit(new_key()) as typist:
        await idler.wait_for("New game")
        await typist.wait_for("New game")
        server.clock.advance(3000)
        await typist.press("o", "► Name")
        server.clock.advance(3000)
        await idler.wait_for("no key was pressed for 60 minutes")
        await typist.press("j", "► Theme")
        assert server.log.count("no key was pressed") == 1
        server.clock.advance(3601)
        await typist.wait_for("no key was pressed")


async def test_a_flood_that_goes_on_is_cut_off(server):
    async with server.visit(new_key()) as client:
        await client.wait_for("New game")
        client.send("\x1b[200~")
        async with asyncio.timeout(30):
            while not client.channel.is_closing():
                client.send("x" * 4000)
                server.clock.advance(0.5)
                await asyncio.sleep(0.02)
        await client.wait_for("too much input for 15 seconds")
