"""Players in browsers. Each holds a stream, fetches the page at each event, and acts every five seconds."""

import asyncio
import os
import random
import re
import time
from collections import Counter, defaultdict
from statistics import median, quantiles

import aiohttp
import click

from crowd.club import Club
from crowd.meters import cpu_ms, machine_ticks, pss, share_busy_since
from support.processes import children
from support.web import LIVE, links_in, moves_in, revision_in
from tabletui.play.people import admission

ACT_EVERY = 5  # seconds
ARRIVALS_A_SECOND, SETTLING = 40, 5
MOVES = 0.8  # the share of acts, in their own turn, that take the default choice


class Browser:
    def __init__(self, session, place, notes):
        self._session, self._place, self._notes = session, place, notes
        self._path, self._page = f"/games/{place.table}", ""
        self._board = ""  # and the seats, as last sent. The server leaves them out if they have not changed
        self._one_at_a_time = asyncio.Lock()

    async def play(self):
        await self._fetch("first page")
        async with asyncio.TaskGroup() as group:
            group.create_task(self._listen())
            chance = random.Random(str(self._place))
            await asyncio.sleep(ACT_EVERY * chance.random())
            while True:
                pause = group.create_task(asyncio.sleep(ACT_EVERY))
                await self._act(chance)
                await pause

    async def _act(self, chance):
        page = self._page + self._board if "data-kept" in self._page else self._page
        moves, links = moves_in(page), links_in(page)
        if moves and chance.random() < MOVES:
            await self._fetch("move", form={"move": moves[0], "revision": revision_in(self._page)})
        elif self._place.shared and chance.random() < 0.2:
            await self._fetch("chat", form={"say": "well played"})
        else:
            await self._fetch("look", chance.choice(links))

    async def _listen(self):
        while True:
            async with self._session.get(f"{self._path}/events") as events:
                events.raise_for_status()
                async for line in events.content:
                    if version := re.match(rb"data: (\w+)-(\d+)", line):
                        async with self._one_at_a_time:
                            tab, shown = re.search(r'data-version="(\w+)-(\d+)', self._page).groups()
                        if version[1].decode() != tab or int(version[2]) > int(shown):
                            await self._fetch("news")

    async def _fetch(self, kind, query="", form=None):
        """A move is timed to the end of the page that it leads to."""
        began = time.perf_counter()
        async with self._one_at_a_time:
            headers = LIVE | {"X-Board": self._board.partition('data-key="')[2].partition('"')[0]}
            method = "POST" if form else "GET"
            async with self._session.request(
                method, self._path + query, data=form, headers=headers
            ) as answer:
                self._page = await answer.text()
            if "data-kept" not in self._page:
                self._board = self._page.partition('id="seats"')[2].partition('id="dock"')[0]
        self._notes.append((kind, began, 1000 * (time.perf_counter() - began), answer.status))


async def play(home, players, seconds):
    club, notes = Club(home), []
    places = club.places_for(players)
    cookies = [admission.new_browser(club.store, seat.player, "") for (_, seat), _ in places]

    async def visit(number):
        await asyncio.sleep(number / ARRIVALS_A_SECOND)
        # Each has a loopback address of its own, as the limits are by address.
        connector = aiohttp.TCPConnector(local_addr=(f"127.0.{1 + number // 200}.{1 + number % 200}", 0))
        headers = {"Cookie": f"tabletui-{port}={cookies[number]}"}
        async with aiohttp.ClientSession(
            f"http://127.0.0.1:{port}",
            connector=connector,
            headers=headers,
            cookie_jar=aiohttp.DummyCookieJar(),
        ) as session:
            await Browser(session, places[number][1], notes).play()

    async with club.open("--web", 0), asyncio.TaskGroup() as group:
        port = int(re.search(r"the web on port (\d+)", club.server.log)[1])
        visits = [group.create_task(visit(number)) for number in range(players)]
        await asyncio.sleep(players / ARRIVALS_A_SECOND + SETTLING)
        web = int(re.findall(r"served by process (\d+)", club.server.log)[-1])
        began, before, machine_before = time.perf_counter(), _cpu_by_job(club, web), machine_ticks()
        await asyncio.sleep(seconds)
        used = _cpu_by_job(club, web) - before
        busy = share_busy_since(machine_before)
        memory = [sum(map(pss, _family(pid))) for pid in (web, club.server.process.pid)]
        for each in visits:
            each.cancel()
    _report([note for note in notes if note[1] >= began or note[0] == "first page"])
    click.echo("The web and its bots took {:.0f} MB (PSS), and the whole server {:.0f} MB".format(*memory))
    shares = ", ".join(f"{job} {ms / seconds / 10:.0f}%" for job, ms in used.items())
    click.echo(f"The machine was {busy:.0%} busy. Of one core: {shares}")
    click.echo("{} moves, {} dropped".format(*club.moves_chosen_and_dropped()))


def _family(pid):
    return [pid, *(each for child in children(pid) for each in _family(child))]


def _cpu_by_job(club, web):
    jobs = {
        "pages": [web],
        "bots": children(web),
        "the worker": [club.server.worker()],
        "clients": [os.getpid()],
    }
    return Counter({job: sum(map(cpu_ms, pids)) for job, pids in jobs.items()})


def _report(notes):
    delays = defaultdict(list)
    for kind, _, delay, _ in notes:
        delays[kind].append(delay)
    delays["every act"] = delays["move"] + delays["chat"] + delays["look"]
    click.echo(f"{'Requests':<14}{'Count':>6}{'Median':>8}{'95th':>6}  (ms)")
    for kind, times in delays.items():
        if len(times) > 1:
            click.echo(f"{kind:<14}{len(times):>6}{median(times):>8.0f}{quantiles(times, n=20)[-1]:>6.0f}")
    click.echo(f"Statuses: {dict(Counter(status for *_, status in notes))}")
