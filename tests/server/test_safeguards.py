"""Safeguards that no ordinary visit would miss."""

import asyncio
import socket
from contextlib import closing

from support.ssh import HOST, Server
from support.terminal import run
from tabletui.saves.players import Memory
from tabletui.server.hub import MAX_UNREAD_BYTES, send_news
from tabletui.server.messages import News


async def test_news_for_a_process_that_does_not_read_is_dropped_and_not_piled_up():
    ours, theirs = socket.socketpair()
    _, writer = await asyncio.open_connection(sock=ours)
    with closing(theirs):
        for _ in range(5000):
            send_news(writer, News(farewell="x" * 1000))
        unread = writer.transport.get_write_buffer_size()
        writer.transport.abort()
    assert 0 < unread < 2 * MAX_UNREAD_BYTES


async def test_a_flood_of_connections_is_cut_off_before_any_key_exchange(tmp_path):
    with Server(tmp_path, connections_an_address=1) as server:
        links, greetings = [], []
        for _ in range(3):
            reader, writer = await asyncio.open_connection(HOST, server.port)
            links.append(writer)
            greetings.append(await asyncio.wait_for(reader.readline(), 10))
        # The second is to be told why it is refused. The third is not worth the cost.
        assert greetings[1].startswith(b"SSH-2.0")
        await asyncio.wait_for(reader.read(), 10)
        assert reader.at_eof()
        for writer in links:
            writer.close()


def test_a_store_that_cannot_be_opened_is_not_taken_for_a_locked_one(tmp_path):
    (tmp_path / "server" / "games.sqlite").mkdir(parents=True)
    done = run(tmp_path, "serve", "--port", 0)
    assert (done.returncode, "is a folder" in done.stderr) == (1, True)


def test_a_player_who_has_been_merged_away_remembers_nothing(store):
    assert store.players.memory(99) == Memory()
