"""Another program holds the saved games, as a backup does."""

import sqlite3
from contextlib import contextmanager

import pytest

from support.games import begin, new_game
from support.terminal import Terminal
from support.ui import playing
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store
from tabletui.tui.screens import base, locked

NOTE = "has locked the saved games"


@pytest.fixture
def store(tmp_path, monkeypatch):
    for module in (base, locked):
        monkeypatch.setattr(module, "RETRY_EVERY", 0.05)
    return Store(tmp_path / "games.sqlite", patience=0.01)


@contextmanager
def lock_on(store):
    other = sqlite3.connect(store.database.path, isolation_level=None)
    other.execute("BEGIN EXCLUSIVE")
    yield other.rollback
    other.close()


@pytest.mark.parametrize(
    ("search", "then"),
    [("", "Continue"), ("S a v e d", "Loose Caboose"), ("R e c o r d s", "No games finished")],
)
async def test_a_screen_that_cannot_read_says_so_and_fills_in_when_the_lock_goes(session, search, then):
    begin(session.client.store, "caboose")
    with lock_on(session.client.store) as unlock:
        async with playing(session) as player:
            await player.press(f"ctrl+p {search} enter" if search else "", NOTE)
            assert then not in player.text
            unlock()
            await player.sees(then)
            await player.until(lambda: NOTE not in player.text)


async def test_a_new_game_starts_by_itself_when_the_lock_goes_and_is_saved(session):
    with lock_on(session.client.store) as unlock:
        async with playing(session, new_game("caboodle", "you")) as player:
            await player.sees(NOTE, "Play without saving")
            unlock()
            await player.sees("Round 1 of", "Saved")
    assert len(session.client.store.games(LOCAL)) == 1


async def test_a_name_chosen_under_a_lock_reaches_the_store_afterwards(session):
    begin(session.client.store, "caboose")
    async with playing(session) as player:
        with lock_on(session.client.store):
            await player.press("o enter ctrl+u A l enter", "Al")
        await player.until(lambda: session.client.store.games(LOCAL)[0].names[0] == "Al")


def test_resume_waits_for_the_lock(store, tmp_path):
    begin(store, "caboodle", "you")
    with lock_on(store) as unlock, Terminal(tmp_path, "resume") as terminal:
        terminal.wait_for(NOTE)
        unlock()
        terminal.wait_for("Round 1 of")
