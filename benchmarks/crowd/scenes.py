"""What happens on the server while it is measured."""

import asyncio
import os
import time
from itertools import cycle
from statistics import mean, median

import click

from crowd.club import LONG_WAIT, Club
from crowd.meters import Floor, cpu_ms, machine_ticks, pss, report, report_by_kind, share_busy_since
from crowd.players import LinePlayer, Player
from support.ssh import new_key
from tabletui.core.registry import GAMES

# In seconds.
SETTLING, QUIET, BURST_OF_CHAT, LONGEST_FOR_REVIEWS = 3, 10, 10, 100
NEWS_SPREADS = 8  # through a full lobby, on a busy machine
ARRIVALS_AT_ONCE, LINES_A_SECOND = 30, 10
TO_THE_LOBBY = "\x10Shared tables\r"
ASKED = "asked"  # begins the seeds of the games to review. The players' games may end and be reviewed too
FULL = "the server is full"


def _club_of(home, players, lines):
    club = Club(home)
    club.seat_players(players, Player)
    club.seat_players(lines, LinePlayer)
    return club


async def play(home, players, lines, seconds):
    club = _club_of(home, players, lines)
    async with club.open():
        with Floor(home) as floor:
            await asyncio.sleep(SETTLING)
            server = club.server
            shared = server.process.pid, server.worker(), os.getpid()
            before, machine_before = [*map(cpu_ms, shared)], machine_ticks()
            async with club.playing():
                fate, floor_ms = await asyncio.gather(_newcomer(club, seconds - 1), floor.cpu_a_key(seconds))
                used = [cpu_ms(pid) - was for pid, was in zip(shared, before, strict=True)]
                busy = share_busy_since(machine_before)
        await asyncio.sleep(2)
        for kind, name in ((Player, "at boards"), (LinePlayer, "in lines")):
            if these := [player for player in club.players if type(player) is kind]:
                _report_players(these, name, floor_ms)
        common = sum(map(pss, (server.process.pid, server.worker(), server.fork_server())))
    ssh, worker, clients = (each / sum(len(player.keys) for player in club.players) for each in used)
    click.echo(f"For each key, the SSH process took {ssh:.1f} ms of CPU more, and the worker {worker:.1f} ms")
    click.echo(f"The server's own processes took {common:.0f} MB (PSS)")
    click.echo(f"The machine was {busy:.0%} busy. The clients took {clients:.1f} ms of it for each key")
    for kind in ("reads", "saves"):
        waits = club.long_waits(kind)
        click.echo(
            f"{len(waits)} {kind} waited over {LONG_WAIT} ms, the longest {max(waits, default=0):.0f} ms"
        )
    click.echo("{} moves, {} dropped".format(*club.moves_chosen_and_dropped()) + f"; a newcomer was {fate}")


def _report_players(players, name, floor_ms):
    keys = [key for player in players for key in player.keys]
    report_by_kind(keys)
    cpu = mean(key.cpu for key in keys)
    click.echo(f"The mean key took {cpu / floor_ms:.1f} times the CPU of the floor's, of {floor_ms:.1f} ms")
    memory = mean(pss(player.visitor.pid) for player in players)
    start = median(player.visitor.first_frame_ms for player in players)
    click.echo(
        f"{len(players)} players {name}: {memory:.1f} MB (PSS) each, {start:.0f} ms to the first frame"
    )


async def _newcomer(club, after):
    await asyncio.sleep(after)
    visitor = await club.connect(new_key())
    return "refused" if await visitor.sees("New game", FULL) == FULL else "let in"


async def lobby(home, players, lines, crowd):
    club, spans = _club_of(home, players, lines), {}
    (first, _), *members = club.members(1 + ARRIVALS_AT_ONCE + crowd)
    latecomers = [key for key, _ in members[:ARRIVALS_AT_ONCE]]
    async with club.open():
        there = [await _enter_the_lobby(club, key) for key, _ in members[ARRIVALS_AT_ONCE:]]
        cpu, _ = await _cost_of(club, club.arrive(first, "New game"), there)
        click.echo(f"With {crowd} in the lobby, an arrival took {cpu:.0f} ms of their CPU and the server's")
        cpu, took = await _cost_of(club, _say_to_all(there, "Zzzzzzzz"), there)
        click.echo(f"A line of chat took {cpu:.0f} ms of CPU, and {took:.0f} ms to reach the last of them")
        async with club.playing():
            ticks = machine_ticks()
            spans["in the quiet"] = await _timed(asyncio.sleep(QUIET))
            click.echo(f"In the quiet, the machine was {share_busy_since(ticks):.0%} busy")
            arriving = asyncio.gather(*(_is_let_in(club, key) for key in latecomers))
            spans["during arrivals"] = began, ended = await _timed(arriving)
            await asyncio.sleep(SETTLING)
            spans["during chat"] = await _timed(_chatter(there))
    click.echo(
        f"Of {len(latecomers)} at once, {sum(arriving.result())} were let in, in {ended - began:.1f} s"
    )
    report({name: club.keys_between(*span) for name, span in spans.items()})


async def _enter_the_lobby(club, key):
    visitor = await club.arrive(key, "New game")
    visitor.send(TO_THE_LOBBY)
    await visitor.sees("Start a table")
    return visitor


async def _is_let_in(club, key):
    return await (await club.connect(key)).sees("New game", FULL) != FULL


async def _say_to_all(visitors, words):
    visitors[0].send(f"/{words}\r")
    for visitor in visitors:
        await visitor.sees(words)


async def _chatter(visitors):
    for number, visitor in zip(range(BURST_OF_CHAT * LINES_A_SECOND), cycle(visitors[1:])):
        visitor.send(f"/Line {number}\r")
        await asyncio.sleep(1 / LINES_A_SECOND)


async def _timed(work):
    began = time.perf_counter()
    await work
    return began, time.perf_counter()


async def _cost_of(club, work, visitors):
    """The CPU that the server and these visitors use because of it, and how long it takes, in ms."""
    pids = [club.server.process.pid, club.server.worker(), *(visitor.pid for visitor in visitors)]

    async def measure(work):
        before = sum(map(cpu_ms, pids))
        (began, ended), _ = await asyncio.gather(_timed(work), asyncio.sleep(NEWS_SPREADS))
        return sum(map(cpu_ms, pids)) - before, 1000 * (ended - began)

    await asyncio.sleep(NEWS_SPREADS)  # so that nothing earlier is counted
    idle, _ = await measure(asyncio.sleep(0))
    cpu, took = await measure(work)
    return cpu - idle, took


async def reviews(home, players, lines, crowd):
    """The reviewers are the two players of each game, who come to its result and ask at once."""
    club, asking = _club_of(home, players, lines), []
    for number, game in zip(range(crowd // 2), cycle(GAMES)):
        keys, seats = zip(*club.members(2), strict=True)
        saved = club.table(game, seats, f"{ASKED}{number}", 1, shared=True, code=f"GAME{number}")
        asking += [(key, saved.code) for key in keys]
    async with club.open():
        visitors = [await club.arrive(key, "New game") for key, _ in asking]
        for visitor in visitors:
            visitor.send("\x10Saved games\r")
        await asyncio.sleep(SETTLING)
        async with club.playing():
            ticks = machine_ticks()
            quiet = await _timed(asyncio.sleep(2 * QUIET))
            click.echo(f"In the quiet, the machine was {share_busy_since(ticks):.0%} busy")
            began = time.perf_counter()
            _, finished = await asyncio.gather(
                _ask_for_reviews(visitors), _times_of_reviews(club, crowd // 2)
            )
            spans = {"in the quiet": quiet, "during reviews": (began, time.perf_counter())}
    begun = sum(seed.startswith(ASKED) for seed in club.seeds_reviewed())
    click.echo(f"{len(asking)} people asked for {crowd // 2} reviews, and {begun} were begun")
    click.echo(
        f"They were ready after {', '.join(f'{at - began:.0f}' for at in finished) or 'no number of'} s"
    )
    groups = {name: club.keys_between(*span) for name, span in spans.items()}
    dialogs = {f"dialogs {name.split()[-1]}": keys for name, keys in groups.items()}
    report(groups | {name: [key for key in keys if key.kind == "dialog"] for name, keys in dialogs.items()})


async def _ask_for_reviews(visitors):
    """Within a few seconds of each other, as at the end of a round."""
    for visitor in visitors:
        visitor.send("\r")
        await visitor.sees("The story")
        visitor.send("v")
        await visitor.sees("Review")


async def _times_of_reviews(club, games):
    times, end = [], time.perf_counter() + LONGEST_FOR_REVIEWS
    query = "SELECT count(*) FROM reviews JOIN games ON reviews.game = id WHERE seed LIKE ?"
    while len(times) < games and time.perf_counter() < end:
        await asyncio.sleep(0.25)
        times += [time.perf_counter()] * (await club.read(query, f"{ASKED}%") - len(times))
    return times
