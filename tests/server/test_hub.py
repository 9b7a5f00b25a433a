"""Whom the hub wakes, and what it sends them."""

import asyncio
import socket
import time

import pytest

from support.ssh import until
from tabletui.play.link import Allowance, Arrival, OnlinePlayer
from tabletui.server.crier import Crier, Pace
from tabletui.server.hub import Hub
from tabletui.server.link import SERVER_GONE, HubConnection, Link
from tabletui.server.machine import resources


class Metered(socket.socket):
    received = 0

    def recv(self, *arguments):
        self.received += len(data := super().recv(*arguments))
        return data


class OneAtATime(Link):
    """It is woken by each piece of news, so that a needless one cannot hide in a batch."""

    def take_news(self, batch):
        for news in batch:
            super().take_news([news])


class Process:
    """One connection to the hub."""

    def __init__(self, end, serving):
        self.socket, self.serving, self._connection = end, serving, HubConnection(end)

    def session(self, player, key="", **presence):
        """Its `heard` has each farewell, or else whether the news was personal."""
        link = OneAtATime(
            self._connection, OnlinePlayer(player, f"P{player}", **presence), Arrival(key), Allowance()
        )
        link.heard = []
        link.listen(lambda farewell, personal: link.heard.append(farewell or personal))
        return link


@pytest.fixture
async def connect(monkeypatch):
    for crowd in ("PROMPTLY", "SLOWLY"):
        monkeypatch.setattr(f"tabletui.server.hub.{crowd}", Pace(0, 0.001))
    hub, processes = Hub(), []

    async def connect(serve=Hub.serve):
        ours, theirs = socket.socketpair()
        serving = asyncio.create_task(serve(hub, *await asyncio.open_connection(sock=ours)))
        await asyncio.sleep(0)
        processes.append(Process(Metered(fileno=theirs.detach()), serving))
        return processes[-1]

    yield connect
    for process in processes:
        asyncio.get_running_loop().remove_reader(process.socket)
        process.socket.close()
    await asyncio.wait([process.serving for process in processes])


def who(link):
    return sorted(each.player for each in link.online)


async def all_delivered(*links):
    """News comes in order, so all that came before a farewell has come. Return that, for each."""
    for link in links:
        links[0].send_away(link.me.player, "end")
    links[1].send_away(links[0].me.player, "end")
    await until(lambda: all("end" in link.heard for link in links))
    heard = [link.heard[: link.heard.index("end")] for link in links]
    for link in links:
        link.heard.clear()
    return heard


async def test_a_session_knows_who_is_online_as_soon_as_it_listens(connect):
    ann = (await connect()).session(1)
    await until(lambda: ann.heard)
    assert who((await connect()).session(2)) == [1, 2]


async def test_one_connection_carries_many_sessions_which_come_and_go(connect):
    web, cy = await connect(), (await connect()).session(3)
    ann, ben = web.session(1, "a browser"), web.session(2, "another")
    await until(lambda: who(cy) == who(ann) == [1, 2, 3])
    assert ann.online is ben.online
    cy.send_away(1, "wrong key", ["another"])
    cy.send_away(1, "goodbye", ["a browser"])
    await until(lambda: "goodbye" in ann.heard)
    assert "wrong key" not in ann.heard and "goodbye" not in ben.heard
    ann.close()
    ann.update(table=7)  # as a runner does while it is being stopped
    ben.update(name="Ben")
    await until(lambda: sorted(each.name for each in cy.online) == ["Ben", "P3"])
    web.serving.cancel()
    await until(lambda: who(cy) == [3] and SERVER_GONE in ben.heard)


async def test_the_web_knows_who_came_while_none_of_its_sessions_had_news(connect):
    web = await connect(Hub.serve_web)
    elsewhere = web.session(1, table=7)
    await until(lambda: elsewhere.heard)
    (await connect()).session(2, table=8)
    await until(lambda: who(elsewhere) == [1, 2], 5)


async def test_a_move_wakes_only_the_others_at_its_table(connect):
    mover, rival, elsewhere = [(await connect()).session(n, table=table) for n, table in enumerate((7, 7, 8))]
    await until(lambda: mover.heard and rival.heard and elsewhere.heard)
    await all_delivered(mover, rival, elsewhere)
    mover.update(revision=1)
    await until(lambda: rival.heard)
    rival.update(revision=1)
    assert await all_delivered(rival, mover, elsewhere) == [[False], [], []]


async def test_a_crowd_of_watchers_hears_of_a_move_after_the_first_few(connect, monkeypatch):
    monkeypatch.setattr("tabletui.server.hub.AT_ONCE_AT_A_TABLE", 1)
    process, order = await connect(), []
    mover, rival, watcher = sessions = [process.session(player, table=7) for player in range(3)]
    await until(lambda: who(mover) == [0, 1, 2])
    await all_delivered(*sessions)
    for link in sessions:
        link.listen(lambda *_, link=link: order.append(link))
    mover.update(revision=1)
    mover.tell(8, [mover.me.player])  # which is answered at once
    await until(lambda: watcher in order)
    assert order == [rival, mover, watcher]


async def test_an_arrival_costs_each_listener_the_same_however_many_are_online(connect):
    web, process = await connect(), await connect()
    crowd, ann = [web.session(player, table=player) for player in range(2, 150)], process.session(1)
    await until(lambda: len(ann.online) == 149)
    before = process.socket.received, web.socket.received
    crowd.append((await connect()).session(150))
    await until(lambda: len(ann.online) == 150)
    assert process.socket.received - before[0] < 300
    assert web.socket.received == before[1]  # they are all at tables


async def test_somebody_at_a_table_is_not_told_of_those_who_came_and_went_meanwhile(connect):
    process, web = await connect(), await connect()
    ann, ben = process.session(1, table=7), web.session(2)
    await until(lambda: ann.heard and who(ben) == [1, 2])
    before = process.socket.received
    for player in range(3, 50):
        web.session(player).close()
    ben.tell(None, [1])
    await until(lambda: True in ann.heard)
    assert who(ann) == [1, 2]
    assert process.socket.received - before < 300


async def test_chat_wakes_only_those_who_go_on_reading_it_and_changes_no_table(connect):
    process = await connect()
    reader, at_the_menu, at_a_result, left = sessions = [process.session(player) for player in range(4)]
    reader.listen(lambda farewell, _: (reader.heard.append(farewell), reader.note_reading(0)))
    at_a_result.note_reading(7)
    left.note_reading(0)
    while len(left.heard) < 3 or len(at_the_menu.heard) < 2:  # by when it has failed to read again
        reader.tell(None, [left.me.player])
        await asyncio.sleep(0.01)
    await all_delivered(*sessions)
    revision = reader.lobby_revision
    at_the_menu.tell_room(0)
    await until(lambda: reader.heard)
    assert await all_delivered(*sessions) == [[None], [], [], []]
    assert reader.lobby_revision == revision
    at_the_menu.update(table=8, shared=True)
    await until(lambda: reader.lobby_revision > revision)


@pytest.mark.parametrize(("running", "waits"), [(1, 0), (9999, 60)])
async def test_the_crier_slows_down_while_no_core_is_free(tmp_path, monkeypatch, running, waits):
    monkeypatch.setattr(resources, "PROC", tmp_path)
    (tmp_path / "loadavg").write_text(f"0.50 0.40 0.30 {running}/20000 77")
    asked = []
    with monkeypatch.context() as patch:
        patch.setattr(asyncio.get_running_loop(), "call_later", lambda wait, _: asked.append(wait))
        Crier(print, Pace(0, 0, when_busy=60)).add("a")
    assert asked == [waits]


async def test_the_crier_calls_one_at_a_time_and_once_for_many_changes():
    calls = []
    town = Crier(lambda name: calls.append((name, time.monotonic())), Pace(0.01, 0.01))
    for _ in range(5):
        town.add("abcd")
    town.skip("c")
    await until(lambda: len(calls) == 3)
    town.add("a")
    await until(lambda: len(calls) == 4)
    assert [name for name, _ in calls] == list("abda")
    assert calls[2][1] - calls[0][1] > 0.015
