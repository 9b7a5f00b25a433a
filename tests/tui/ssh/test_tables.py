"""Two people play each game to its end over SSH, with a spectator, a drop and a restart on the way."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest

from support.games import played
from support.ssh import Server, new_key, until
from support.terminal import ENTER
from tabletui.core.chance import Chance
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Step, Timeline
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import YOU, Seat
from tabletui.saves.store import Store

FIRST_VISITOR = 2  # the local player has the first id
NAMES = "Ann", "Ben", "Cy"


async def to_lobby(client):
    await client.choose("Shared tables", "Start a table")


def secrets_told(store, seat):
    """The words of the log that only this seat may read: with its name, or alone if only it has them."""
    saved, _, timeline = store.load(1, 0)
    events = [event for step in timeline.played for event in step.events if event.secret_of is not None]
    own, others = (
        {event.words[1].strip(" .") for event in events if event.secret_of == who} for who in (seat, 1 - seat)
    )
    unique = {words for words in own if not any(other.startswith(words) for other in others)}
    return unique | {f"{saved.names[seat]} {words}" for words in own}


@pytest.mark.parametrize("game", GAMES)
async def test_two_people_play_to_the_end(tmp_path, game):
    keys, raw = [new_key() for _ in NAMES], [bytearray() for _ in NAMES]

    async def arrive(stack, server, who):
        client = await stack.enter_async_context(server.visit(keys[who], NAMES[who], size=(140, 45)))
        stack.callback(lambda: raw[who].extend(client.raw))
        await to_lobby(client)
        return client

    async def sit(client):
        await client.wait_for(re.escape(GAMES[game].about.title))
        await client.press("j" + ENTER, "Saved")
        return client

    async def play(clients, steps):
        """Whoever's turn it is presses enter, until so many steps are stored or the game ends."""
        waited = None
        while not (saved := store.games(FIRST_VISITOR)[0]).finished and saved.cursor < steps:
            if waited != saved.turn:
                waited = await asyncio.sleep(0.25, saved.turn)
            clients[saved.turn].send(ENTER)
            try:
                await until(lambda before=saved.revision: store.revision(1) != before, seconds=0.5)
            except AssertionError:
                assert not any(client.closed for client in clients)
            seen_before_the_end[:] = [bytes(raw[n] + client.raw) for n, client in enumerate(clients)]

    seen_before_the_end = []
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(tmp_path))
        store = Store(tmp_path / "server" / "games.sqlite")
        ann = await arrive(stack, server, 0)
        await ann.press(ENTER, "Open seat")
        await ann.press("l" * list(GAMES).index(game) + ENTER, "Waiting for players")
        ben = await sit(await arrive(stack, server, 1))
        cy = await sit(await arrive(stack, server, 2))
        await cy.press(ENTER + "u\x07y", "Watching")
        await play([ann, ben, cy], 20)
        await until(lambda: [b"\a" in client.raw for client in (ann, ben, cy)] == [True, True, False])
        await ann.press("i", "no hints with other people")
        ben.connection.abort()
        await cy.wait_for("Away: Ben")
        ben = await sit(await arrive(stack, server, 1))
        await until(lambda: "Away" not in cy.text)
        await play([ann, ben, cy], 30)
        server.process.terminate()
        await ann.wait_for("the server is stopping")
        assert await asyncio.to_thread(server.process.wait, 15) == 0
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(tmp_path))
        clients = [await sit(await arrive(stack, server, who)) for who in range(3)]
        await play(clients, 40)
        early = list(seen_before_the_end)
        await play(clients, 10**6)
        seed = store.load(1, 0)[0].seed
        for client in clients:
            await client.wait_for(f"(?s)won!.*{seed}")
        await asyncio.sleep(0.5)
        await clients[0].press(ENTER, "Waiting for players")
        await clients[1].press(ENTER, "Saved")
        assert [saved.names for saved in store.shared_tables()] == [NAMES[:2]]
    assert not any(seed.encode() in sent for sent in early)
    # Spaces that are on the screen already are stepped over, and not sent.
    raw = [re.sub(rb"\x1b\[\d+C", b" ", sent) for sent in raw]
    for seat in range(2 * GAMES[game].about.has_secrets):
        told = [{line for line in secrets_told(store, seat) if line.encode() in sent} for sent in raw]
        assert told[seat]
        assert not told[1 - seat] and not told[2]


@pytest.mark.parametrize("game", [game for game, kind in GAMES.items() if kind.about.has_secrets])
async def test_no_byte_sent_to_a_client_depends_on_another_seats_secrets(tmp_path, game):
    """Two games differ only in what Ann and a spectator may not know, and they are sent the same cells."""
    box, keys, whole = open_box(game), [new_key() for _ in NAMES], played(game)
    real = next(step for step in whole.steps[30:] if box.game.view(step.state, None).turn == 1)
    other = box.game.imagine(box.game.view(real.state, 0), Chance("x"))
    assert box.game.view(other, 1) != box.game.view(real.state, 1)
    sent = []
    for state in (real.state, other):
        (home := tmp_path / str(len(sent))).mkdir()
        store = Store(home / "server" / "games.sqlite")
        seats = tuple(
            Seat(YOU, name, store.players.admit(key.get_fingerprint(), name)[0])
            for key, name in zip(keys, NAMES[:2], strict=False)
        )
        timeline = Timeline(box.game, (Step(None, "", whole.steps[0].events[:1], state),))
        store.create(
            SavedGame(game, "full", state.seed, box.fingerprint, "fair", seats, shared=True), box, timeline
        )
        with Server(home) as server:
            for who in (0, 2):
                async with server.visit(keys[who], NAMES[who], size=(140, 45)) as client:
                    await to_lobby(client)
                    await client.press("j" + ENTER, "Ben  is away")
                    screens = []
                    for key, page in (("", "Leave"), ("x", "Choose"), ("q", "Leave"), ("w", "Scroll")):
                        await client.press(key, page)
                        await asyncio.sleep(0.4)
                        screens.append(client.text)
                    sent.append(screens)
    assert sent[:2] == sent[2:]
