"""Notices and `status`, on a real server."""

import pytest

from support.hosting import enrol, shared_table
from support.inbox import Inbox
from support.lines import listening
from support.ssh import Server, answering, key_of, until
from tabletui.saves.hosted import clocks, subscriptions
from tabletui.saves.hosted.people import moderation, roster
from tabletui.saves.store import Store


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path / "server" / "games.sqlite")
    for name in ("Ann", "Ben"):
        enrol(store, name, key_of(name).get_fingerprint())
    return store


def table_of_ann_and_ben(store):
    with store.database.transaction(write=True) as sql:
        sql.execute("INSERT OR IGNORE INTO keys SELECT 'SHA256:' || name, id FROM players")
    return shared_table(store, seed="1", private=True)


async def status(server, key, **options):
    async with server.connect(key) as connection:
        done = await connection.run("status", **options)
    return done.exit_status, done.stdout


async def test_a_hung_service_delays_nothing_and_a_restart_loses_nothing(store, tmp_path):
    code = table_of_ann_and_ben(store).saved.code
    with Inbox() as own, Inbox() as channel:
        flags = "--notify", own.url(), "--notify", channel.url("club"), "--public-address", "club:22"
        own.answering.clear()
        own.refuses = bool
        with Server(tmp_path, *flags) as server:
            await until(lambda: own.tries and channel.taken)
            async with listening(server, "Ann", f"plain join {code}") as ann:
                await ann.hears("Your turn")
                await ann.says("roll", "You rolled")
            async with listening(server, "Ben") as ben:
                await ben.says("9", "8: Notices")
                address = (await ben.says("8", r"http://127.0.0.1:\d+/\w{16}\n"))[0]
                await ben.says("2", "Notices are off")
                await ben.says("3", "waiting to be sent")
                await ben.says("3", r"Wait \d+ seconds")
                await ben.says("5", "subscribe again")
                assert (await ben.says("1", r"http:.*\n"))[0] != address
        own.answering.set()
        with Server(tmp_path, *flags) as server:
            await until(lambda: "do not reach URL 1 (ntfy)" in server.log)
            own.refuses = lambda _: False
            await until(lambda: own.taken)
    topic, words = (
        subscriptions.topic(store.database, enrol(store, "Ann")),
        "Your turn in Kit & Caboodle, with Ben.",
    )
    assert own.taken == [(topic, f"{words}\nssh -t -p 22 club join {code}")]
    assert channel.taken == [("club", f"Ann: {words}\nssh -t -p 22 club")]
    assert not any(secret in server.log for secret in (topic, "hunter2", "Traceback"))


async def test_status_lists_what_waits_and_is_no_visit(store, tmp_path):
    table = table_of_ann_and_ben(store)
    with Server(tmp_path, "--public-address", "club:22") as server:
        before = roster.everybody(store.database)
        line = (
            f"Your turn in Kit & Caboodle, with Ben. 7 days left. ssh -t -p 22 club join {table.saved.code}"
        )
        await until(lambda: clocks.deadline(store.database, table.saved.id))
        assert await status(server, key_of("Ben"), input="") == (0, "No table waits for you.\n")
        assert await status(server, key_of("Ann")) == (0, f"{line}\n")
        assert await status(server, key_of("Ann"), term_type="xterm") == (0, f"{line}\r\n")
        words = moderation.enrol(store.database, "Ann", before[0])
        for stranger in (key_of("Zed"), None):
            assert "does not know you" in (await status(server, stranger))[1]
        assert line in (await status(server, None, term_type="xterm", input=f"{words}\n"))[1]
        assert roster.everybody(store.database) == before and "arrived" not in server.log
        moderation.ban(store.database, before[0])
        assert await status(server, key_of("Ann")) == (2, "tabletui: the host has banned this player\n")


async def test_a_login_is_worthless_once_its_pass_is_replaced(store, tmp_path):
    (tmp_path / "members").write_bytes(key_of("Ben").export_public_key())
    ann = roster.named(store.database, "Ann")
    old = answering(moderation.enrol(store.database, "Ann", ann))
    with Server(tmp_path, "--authorized-keys", tmp_path / "members") as server:
        async with server.connect(**old) as first, server.connect(**old) as second:
            assert (await first.run("status")).stdout == "No table waits for you.\n"
            moderation.enrol(store.database, "Ann", ann)
            late = await second.run("plain", input="quit\n")
    assert late.exit_status == 2 and "nobody's pass" in late.stdout and "arrived" not in server.log
