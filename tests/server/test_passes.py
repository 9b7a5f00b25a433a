"""Coming back with no key."""

import re
import resource

import asyncssh
import pytest

from support.hosting import enrol, shared_table
from support.ssh import Server, answering, key_of, new_key, until
from support.terminal import ENTER
from support.visits import visit
from tabletui.saves.store import Store


def store_in(home):
    return Store(home / "server" / "games.sqlite")


def pass_of(store, name):
    key = key_of(name).get_fingerprint()
    enrol(store, name, key)
    return visit(store, name, key).account.make_a_pass()


async def test_with_no_key_a_seat_waits_through_leaving_and_a_restart_and_a_pass_brings_one_back(tmp_path):
    table = shared_table(store_in(tmp_path), names="Ann open", turn_seconds=86400)
    with Server(tmp_path) as server:
        async with server.visit(name="ann", command=f"join {table.saved.code}") as visitor:
            await visitor.wait_for("(?s)Your pass.*Write it down")
            words = re.search(r"│ +((?:[a-z]+ ){6})", visitor.text)[1].strip()
            await visitor.press(ENTER, "Boodle sheet")
            await visitor.press("q", "Playing as ann 2")
            visitor.send("q")
            await until(lambda: visitor.closed)
            assert f"To come back as ann 2, give this pass: {words}".encode() in visitor.raw
    with Server(tmp_path) as server:
        async with server.visit(name="whoever") as visitor:
            await visitor.wait_for("type your pass")
            await visitor.press("one two three four five six" + ENTER, "nobody's pass")
            await visitor.press(words + ENTER, "(?s)Playing as ann 2.*Continue")
            for typed in ("five six", words):  # neither is left on the screen
                assert f"{typed}\r\n\x1b[A\x1b[2K".encode() in visitor.raw
        async with server.visit(name="Ann") as stranger:
            await stranger.wait_for("type your pass")
            await stranger.press(ENTER, "so you are Ann 3")
    table.catch_up()
    assert [(seat.name, seat.resigned) for seat in table.saved.seats] == [("Ann", False), ("ann 2", False)]
    assert words not in server.log


async def test_a_block_ends_the_players_sessions_and_shuts_every_way_in(tmp_path):
    words = pass_of(store_in(tmp_path), "ann")
    with Server(tmp_path) as server:
        async with server.visit() as by_pass:
            await by_pass.wait_for("type your pass")
            await by_pass.press(words + ENTER, "Playing as ann")
            (tmp_path / "server" / "blocked_keys").write_text(key_of("ann").get_fingerprint())
            await until(lambda: by_pass.closed)
            assert b"the host has blocked this player" in by_pass.raw
        async with server.visit() as again:
            await again.wait_for("type your pass")
            await again.press(words + ENTER, "blocked this player")


async def test_among_members_a_pass_works_only_while_one_of_its_players_keys_is_listed(tmp_path):
    ann, ben = (pass_of(store_in(tmp_path), name) for name in ("ann", "ben"))
    (listed := tmp_path / "members").write_bytes(key_of("ann").export_public_key())
    with Server(tmp_path, "--authorized-keys", listed) as server:
        async with server.visit(**answering(ann)) as visitor:
            await visitor.wait_for("Playing as ann")
        for words in (ben, "", "one two three four five six"):
            with pytest.raises(asyncssh.PermissionDenied):
                await server.connect(**answering(words))


async def test_the_log_names_a_full_disk(tmp_path):
    store_in(tmp_path)
    with Server(tmp_path) as server:
        resource.prlimit(server.fork_server(), resource.RLIMIT_FSIZE, (0, 0))
        async with server.visit(new_key()) as visitor:
            await visitor.wait_for("Please tell its host")
            await until(lambda: "refused: The disk is full" in server.log)
