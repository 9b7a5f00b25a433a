"""A window that is too small is covered, but the panels under the cover are still drawn."""

from itertools import product

import pytest

from support.games import table_at
from support.reviews import keep_a_made_up_review
from support.ui import playing
from tabletui.core.registry import GAMES
from tabletui.tui.widgets.canvas import Canvas
from tabletui.tui.widgets.panel import Panel


def faults_of(screen):
    faults = {}
    for panel in screen.walk_children(Panel):
        for size in product((1, 2, 3, 5, 8, 13, 21), (1, 2, 4, 8, 20)) if panel.model is not None else ():
            try:
                panel.draw(Canvas(*size), panel.model)
            except Exception as error:
                faults[type(panel).__name__] = size, repr(error)
    return faults


@pytest.mark.parametrize("game_id", GAMES)
async def test_a_board_and_a_result_can_be_drawn_at_any_size(session, game_id):
    for share, phrase in ((0.6, "Saved"), (1, "The turning point")):
        async with playing(session, table_at(session.client.store, game_id, share=share)) as player:
            await player.sees(phrase)
            assert faults_of(player.screen) == {}


async def test_so_can_a_review_the_menu_and_its_screens(session):
    async with playing(session, keep_a_made_up_review(table_at(session.client.store, "caboose"))) as player:
        await player.press("v", "Costliest")
        faults = faults_of(player.screen)
        await player.press("escape m", "New game")
        faults |= faults_of(player.screen)
        for entry in ("Records", "Saved games", "New game", "Daily games", "Settings"):
            await player.choose(entry)
            faults |= faults_of(player.screen)
            await player.press("escape", "Learn to play")
    assert faults == {}
