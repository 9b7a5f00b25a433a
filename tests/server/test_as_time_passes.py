"""What the server allows follows what has happened since a visitor first came."""

import asyncio
import time

import asyncssh
import pytest

from support.ssh import Server, new_key
from tabletui.server.limits import Limits
from tabletui.server.ssh.input_limiter import InputLimiter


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


async def test_a_visitor_who_keeps_pressing_keys_outlasts_the_idle_limit(tmp_path):
    with Server(tmp_path, idle_seconds=2) as server:
        async with server.visit(new_key()) as client:
            for _ in range(30):
                last_key_at = time.monotonic()
                client.send("j")
                await asyncio.sleep(0.1)
            await client.wait_for("no key was pressed")
            assert time.monotonic() - last_key_at >= 2
