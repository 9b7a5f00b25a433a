"""Shared tables over real SSH: played to the end, killed at random, and keeping their secrets."""

import asyncio
import os
import random
import re
import signal
from contextlib import AsyncExitStack

import pytest
from msgspec.structs import replace

from support.games import played
from support.hosting import DAY, enrol
from support.processes import state_of, stop, wait_until
from support.secrets import with_every_secret_changed
from support.ssh import Server, key_of, until
from support.terminal import ENTER, ESCAPE, PAST_THE_GUARD, linux_only
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Step, Timeline
from tabletui.play.table.new_game import NewGame, Terms
from tabletui.play.table.table import Table
from tabletui.saves.hosted import chat, club, tables
from tabletui.saves.players import SERVER
from tabletui.saves.progress.daily import daily_seed
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import OPEN, YOU, Seat
from tabletui.saves.store import Store
from tabletui.tui.screens.game.result import REMATCH_QUIET

NAMES = "Ann", "Ben", "Cy"


@pytest.fixture
def server(tmp_path):
    """One for each test. A shared one would show a second Ann as "Ann 2", and under load refuse a crowd."""
    with Server(tmp_path) as server:
        server.store = Store(server.home / "server" / "games.sqlite")
        yield server


def admit(store, name):
    return enrol(store, name[:3], key_of(name).get_fingerprint())


def join(stack, server, name, code, size=(80, 24)):
    return stack.enter_async_context(server.visit(key_of(name), name[:3], size, command=f"join {code}"))


async def play(store, game_id, clients, steps):
    """Whoever's turn it is presses enter, until so many more steps are stored or the game ends."""
    table = Table.open(store, SERVER, game_id)
    goal = table.saved.cursor + steps
    while not table.saved.finished and table.saved.cursor < goal:
        if table.turn in (0, 1):
            clients[table.turn].send(ENTER)
            # A key that was still on its way would play past the goal, or ask for a rematch.
            await clients[table.turn].redraw()
        await asyncio.sleep(PAST_THE_GUARD)
        table.catch_up()
        assert not any(client.closed for client in clients)


def secrets_told(table, seat):
    """The words of the log that only this seat may read: with its name, or alone if only it has them."""
    events = [event for step in table.timeline.played for event in step.events if event.secret_of is not None]
    own, others = (
        {event.words[1].strip(" .") for event in events if event.secret_of == who} for who in (seat, 1 - seat)
    )
    unique = {words for words in own if not any(other.startswith(words) for other in others)}
    return unique | {f"{table.saved.names[seat]} {words}" for words in own}


@pytest.mark.parametrize("game", GAMES)
async def test_two_people_play_to_the_end_and_no_secret_reaches_the_other_or_a_watcher(server, game):
    store, box = server.store, open_box(game)
    whole, seed = played(game, seed="tell-tale"), "tell-tale"
    seats = Seat(YOU, "Ann", admit(store, "Ann")), Seat(OPEN, "Open seat", admit(store, "Ann"))
    saved = SavedGame(game, "full", seed, box.fingerprint, "fair", seats, shared=True, turn_seconds=300)
    late = Timeline(box.game, whole.steps[:-8], whole.cursor - 8)
    saved = store.create(replace(saved, code=game.upper()), box, late)
    async with AsyncExitStack() as stack:
        clients = []
        for name in NAMES:
            clients.append(await join(stack, server, name, saved.code, (140, 45)))
            await clients[-1].wait_for("Saved")
        ann, ben, cy = clients
        await cy.press(ENTER + "u\x07y/what has he got?\r", "Watchers can talk once")
        cy.send(ESCAPE)  # only now, since closing the chat takes the refusal away
        await ann.press("/hello\r", "Ann: hello")
        await play(store, saved.id, [ann, ben], 2)
        ben.connection.abort()
        await cy.wait_for("Away: Ben")
        back = await join(stack, server, "Ben", saved.code, (140, 45))
        await back.wait_for("Ann: hello")
        for client in (ann, back, cy):
            await client.press("w", "Scroll")
            await client.press("q", "Leave")
        # Spaces that are on the screen already are stepped over, and not sent.
        sent = [re.sub(rb"\x1b\[\d*C", b" ", raw) for raw in (ann.raw, ben.raw + back.raw, cy.raw)]
        table = Table.open(store, SERVER, saved.id)
        assert not table.saved.finished
        await play(store, saved.id, [ann, back], 10**6)
        for client in (ann, back, cy):
            await client.wait_for("Review")
        await asyncio.sleep(REMATCH_QUIET * PAST_THE_GUARD)
        await ann.press(ENTER, "Waiting for players")
        await back.wait_for("Ann offers a rematch")
        await back.press("g" + ENTER, r"\d:\d\d left")
    assert tables.rematch_of(store, saved.id).names == NAMES[:2]
    assert not any(seed.encode() in raw or b"what has he got" in raw for raw in sent[:2])
    assert seed.encode() not in sent[2]
    assert b"\a" not in cy.raw
    for seat in range(2 * GAMES[game].about.has_secrets):
        told = [{line for line in secrets_told(table, seat) if line.encode() in raw} for raw in sent]
        assert told[seat]
        assert not told[1 - seat] and not told[2]


async def shown_after_each(client, script):
    """Every cell, with its colours, once each of these keys has been answered."""
    screens = []
    for keys, words in script:
        client.send(keys)
        await client.wait_for(words)
        await client.redraw()
        grid = client.grid
        cells = [[grid.buffer[y][x] for x in range(grid.columns)] for y in range(1, grid.lines)]
        screens.append(
            [[(cell.data, cell.bg, cell.data != " " and cell.fg) for cell in row] for row in cells]
        )
    return screens


@pytest.mark.parametrize("game", GAMES)
async def test_nothing_sent_depends_on_the_seed_or_on_another_seats_secrets(server, game):
    """Two tables differ only in what Ann may not know. She and a watcher are sent the same at each."""
    store, box, whole = server.store, open_box(game), played(game)
    real = next(step for step in whole.steps[30:] if box.game.view(step.state, None).turn == 1).state
    other = with_every_secret_changed(box.game, real, 0)
    assert other.seed != real.seed
    assert (box.game.view(other, 1) != box.game.view(real, 1)) == box.game.about.has_secrets
    script = [("", "is away"), ("x", "Back"), ("q", "Leave"), ("w", "Back"), ("q/", "Say something")]

    async def look(number, state):
        names = [f"{name}{number}" for name in NAMES]
        seats = tuple(Seat(YOU, name[:3], admit(store, name)) for name in names[:2])
        admit(store, names[2])
        saved = SavedGame(game, "full", state.seed, box.fingerprint, "fair", seats, shared=True)
        saved = replace(saved, code=f"{game}{number}".upper(), turn_seconds=DAY)
        store.create(saved, box, Timeline(box.game, (Step(None, "", whole.steps[0].events[:1], state),)))
        async with AsyncExitStack() as stack:
            clients = [await join(stack, server, name, saved.code, (120, 36)) for name in names[::2]]
            await clients[0].wait_for("is away")
            return await asyncio.gather(*(shown_after_each(client, script) for client in clients))

    one, another = await asyncio.gather(look(0, real), look(1, other))
    assert one == another


async def test_a_served_daily_game_has_a_seed_that_nobody_has_at_home(server):
    async with server.visit(key_of("daily"), "Di") as client:
        await client.choose("Daily games", "Loose Caboose")
        await client.press(ENTER, "Draw pile")
    (saved,) = server.store.games(admit(server.store, "daily"))
    secret = club.daily_secret(server.store.database)
    assert (
        saved.seed == daily_seed(saved.daily, saved.game, secret) != daily_seed(saved.daily, saved.game, "")
    )
    assert not any(word.encode() in client.raw for word in (saved.seed, secret))


def totals_shown(client):
    found = re.search(r"TOTAL +(\d+) +(\d+) +(\d+)", client.text)
    return found and tuple(map(int, found.groups()))


def an_hour_passes(sql, worker):
    """Once the worker has died."""
    wait_until(lambda: not state_of(worker))
    sql.execute("UPDATE clocks SET due = due - 3600")
    sql.execute("UPDATE server SET alive_at = alive_at - 3600")


@linux_only
async def test_kills_at_random_moments_lose_nothing_that_was_shown_and_nobodys_time(tmp_path):
    store, chance = Store(tmp_path / "server" / "games.sqlite"), random.Random(16)
    seats, terms = (Seat(YOU), Seat(OPEN), Seat("normal")), Terms(turn_seconds=120)
    new = NewGame(open_box("caboodle"), seats, seed="2", shared=True, terms=terms)
    table = Table.begin(store, admit(store, "Ann"), "Ann", new)
    shown, heard = set(), set()
    for name in NAMES[:2]:
        (tmp_path / "server" / "players").mkdir(exist_ok=True)
        (tmp_path / "server" / "players" / f"{admit(store, name)}.toml").write_text('pace = "instant"')

    async def sit(name):
        before = set(server.sessions())
        client = await join(stack, server, name, table.saved.code)
        await client.wait_for("TOTAL")
        (client.process,) = set(server.sessions()) - before
        return client

    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(tmp_path))
        clients = [await sit(name) for name in NAMES[:2]]
        for number, victim in enumerate(chance.sample(["server", "worker", "player"] * 2, 6)):
            await play(store, table.saved.id, clients, chance.randint(2, 4))
            table.catch_up()
            mover, worker = table.turn % 2, server.worker()
            await asyncio.sleep(PAST_THE_GUARD)
            clients[mover].send(f"{ENTER}/word{number}\r")
            await asyncio.sleep(chance.uniform(0, 0.25))
            if victim == "player":
                os.kill(clients[mover].process, signal.SIGKILL)
                await until(lambda client=clients[mover]: client.closed)
            elif victim == "worker":
                # The lock is taken first, or the server might be stopped with it in hand.
                with store.database.transaction(write=True) as sql:
                    stop(server.process.pid)  # so that the worker is not restarted too soon
                    os.kill(worker, signal.SIGKILL)
                    an_hour_passes(sql, worker)
                server.process.send_signal(signal.SIGCONT)
                await until(lambda server=server, worker=worker: server.worker() != worker)
            else:
                server.process.kill()
                await until(lambda clients=clients: all(client.closed for client in clients))
                with store.database.transaction(write=True) as sql:
                    an_hour_passes(sql, worker)
                server = stack.enter_context(Server(tmp_path))
            shown.update(filter(None, map(totals_shown, clients)))
            heard.update(word for client in clients for word in re.findall(r": (word\d)", client.text))
            clients = [
                await sit(name) if client.closed else client
                for name, client in zip(NAMES, clients, strict=False)
            ]
            assert "(bot)" not in clients[0].text + clients[1].text
        await play(store, table.saved.id, clients, 6)
    table.catch_up()
    standings = (table.game.standing(table.game.view(each.state, None)) for each in table.timeline.played)
    assert len(shown) > 2
    assert shown <= {tuple(score.total for score in standing.scores) for standing in standings}
    assert heard <= {each.text for each in chat.messages(store.database, table.saved.id)}
    assert not any(seat.stand_in for seat in table.saved.seats)
    assert "Traceback" not in server.log
