import asyncio
import math
import time

import pytest
from textual import events

from support.ui import playing
from tabletui.tui.keys import input_queue
from tabletui.tui.keys.input_queue import ANSWERING, InputQueue


async def type_ahead_of_an_answer(player):
    """Press a key whose answer takes for ever, and two that lead to a row of the settings."""
    asked = []
    player.screen.action_back = lambda: asked.append(
        player.app.run_worker(asyncio.Event().wait, group=ANSWERING)
    )
    for key in ("escape", "o", "down"):
        player.app.post_message(events.Key(key, None))
    await player.until(lambda: asked)
    return asked[0]


async def test_keys_typed_ahead_wait_for_an_answer_but_not_for_ever(session, monkeypatch):
    monkeypatch.setattr(input_queue, "LONGEST_WAIT", 0.5)
    async with playing(session) as player:
        menu, began = player.screen, time.monotonic()
        await type_ahead_of_an_answer(player)
        await player.until(lambda: player.screen is not menu)
        assert time.monotonic() - began >= 0.5
        await player.sees("► Theme")


@pytest.mark.parametrize("what_comes", ["the answer", "a later key"])
async def test_keys_typed_ahead_go_on_with_the_answer_or_a_later_key(session, monkeypatch, what_comes):
    monkeypatch.setattr(input_queue, "LONGEST_WAIT", math.inf)
    async with playing(session) as player:
        answer = await type_ahead_of_an_answer(player)
        if what_comes == "the answer":
            answer.cancel()
            await player.sees("► Theme")
        else:
            await player.press("down", "► Bot pace")


async def test_a_key_that_is_left_over_when_the_app_closes_is_dropped(session):
    async with playing(session) as player:
        pass
    queue, delivered = InputQueue(player.app, session.client.key_times, list), []
    queue.put(events.Key("q", "q"))
    await queue.run(delivered.append)
    assert delivered == []
