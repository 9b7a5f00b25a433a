import asyncio

from textual import events

from support.ui import playing
from tabletui.tui.keys.input_queue import ANSWERING, InputQueue


async def test_keys_typed_ahead_wait_for_an_answer_until_a_later_key_lets_them_all_go(session):
    async with playing(session) as player:
        player.screen.action_back = lambda: player.app.run_worker(asyncio.Event().wait, group=ANSWERING)
        for key in ("escape", "o", "down"):
            player.app.post_message(events.Key(key, None))
        await asyncio.sleep(0.3)
        assert "Glyphs" not in player.text
        player.app.post_message(events.Key("down", None))
        await player.until(lambda: "► Bot pace" in player.text, seconds=8)


async def test_a_key_that_is_left_over_when_the_app_closes_is_dropped(session):
    async with playing(session) as player:
        pass
    queue, delivered = InputQueue(player.app, session.client.key_times), []
    queue.put(events.Key("q", "q"))
    await queue.run(delivered.append)
    assert delivered == []
