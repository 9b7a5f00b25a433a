import asyncio
import random

from textual import events
from textual.keys import key_to_character

from support.hosting import shared_table

KEYS = [
    *["enter"] * 8,
    *["down", "escape"] * 3,
    *[
        "up",
        "left",
        "right",
        "tab",
        "slash",
        "g",
        "c",
        "q",
        "y",
        "w",
        "x",
        "u",
        "f3",
        "ctrl+g",
        "question_mark",
    ],
]


async def test_players_who_press_keys_at_random_together_crash_nothing(club, store, seed=1, keys=60):
    chance = random.Random(seed)
    table = shared_table(store, chance.choice(["caboose", "caboodle"]), "Ann Ben open", turn_seconds=30)

    async def press_at_random(player):
        for key in chance.choices(KEYS, k=keys):
            if key != "q" or len(player.app.screen_stack) > 2:
                player.app.post_message(events.Key(key, key_to_character(key)))
                await player.settle()
            await club.clock.advance(chance.choice([0, 0, 1, 10]))

    async with club.visit("Ann", table) as ann, club.visit("Ben", table) as ben, club.visit("Cy") as cy:
        await cy.choose("Shared tables")
        await asyncio.gather(*map(press_at_random, (ann, ben, cy)))
    assert [player.app.failure for player in (ann, ben, cy)] == [None] * 3
    assert table.catch_up()
