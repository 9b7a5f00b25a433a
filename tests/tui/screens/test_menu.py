"""From the menu to a game."""

import pytest

from support.games import begin
from support.ui import playing
from tabletui.core.registry import GAMES
from tabletui.saves.players import LOCAL
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.widgets.shelf import Shelf


@pytest.mark.parametrize("size", [(80, 23), (120, 36), (200, 55)])
@pytest.mark.parametrize("glyphs", ["unicode", "ascii"])
async def test_the_menu_shows_every_game_and_entry_whole(session, size, glyphs):
    session.client.settings.change("glyphs", glyphs)
    begin(session.client.store, "rails")
    async with playing(session, size=size) as player:
        entries = player.screen.query_one(Shelf).model.entries
        await player.sees(
            *(entry.label for entry in entries), *(word for e in entries[:3] for word in e.detail.split())
        )
        assert "…" not in player.text
        assert ("▀" in player.text, player.text.isascii()) == (glyphs == "unicode", glyphs == "ascii")


async def test_a_newcomer_rolls_within_four_keys(session):
    async with playing(session) as player:
        await player.press("2 down enter")
        await player.my_move()
        await player.press("r", "Roll 1 of 3")


async def test_each_game_remembers_its_own_setup_and_starts_with_one_key(session):
    session.client.remember(tutorials_offered=tuple(GAMES))
    async with playing(session) as player:
        await player.press("right n down right down left enter", "Round 1 of 4")
        await player.press("q down down enter right down down down down right enter", "Open hands")
    async with playing(session) as player:
        await player.sees("2 Kits, solo")
        await player.press("2", "Round 1 of 4")
    newest, *older = session.client.store.games(LOCAL)
    assert (newest.variant, newest.names, len(older)) == ("kits", ("You",), 2)


async def test_the_setup_that_0_1_0_remembered_is_its_games(session):
    session.client.remember(game="rails", variant="full", seats=("you", "easy"))
    async with playing(session) as player:
        await player.sees("1 Play the normal bot", "3 Play the easy bot")


async def test_a_games_key_can_be_changed_and_its_box_says_so(session):
    session.client.settings.path.write_text('[keys]\nplay_caboose = "c"')
    session.client.settings = SettingsFile(session.client.settings.path)
    async with playing(session) as player:
        await player.sees("c Play the normal bot")
        await player.press("c", "New to Loose Caboose?")


async def test_people_who_share_a_keyboard_are_asked_their_names_once(session):
    session.client.remember(game="caboodle", seats=("you", "human"), tutorials_offered=("caboodle",))
    async with playing(session) as player:
        await player.press("2", "Who is in seat 1?")
        await player.press("y o u enter", "choose another name")
        await player.press("ctrl+u M u m enter", "Who is in seat 2?")
        await player.press("A l")
        await player.click("Done", "Keep records for Al?")
        await player.click("Just play", "Round 1 of")
        await player.press("q", "Play with Al")
        await player.press("2", "Round 1 of")
    assert [saved.names for saved in session.client.store.games(LOCAL)] == [("Mum", "Al")] * 2


async def test_up_and_down_keep_their_column_past_continue(session):
    begin(session.client.store, "rails")
    async with playing(session) as player:
        await player.press("left down down down", "► Saved games")
        await player.press("down", "► Puzzles")


async def test_the_list_of_lessons_marks_those_done_and_starts_on_the_next(session):
    session.client.remember(lessons_done=("caboose",))
    async with playing(session) as player:
        await player.sees("1 of 3 lessons done")
        await player.choose("Learn to play", "Loose Caboose ★ done", "► Kit & Caboodle")
