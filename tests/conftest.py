import os

# Before the games are found, so that no menu or snapshot depends on which are installed.
os.environ["TABLETUI_PLUGINS"] = "off"

import gc

import pytest
from hypothesis import settings

from support.stores import quick_store
from support.ui import Player
from tabletui.play.client import Client
from tabletui.saves.players import LOCAL
from tabletui.saves.settings import SettingsFile
from tabletui.tui.app import Tabletui
from tabletui.tui.session import Session, Terminal

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector, as the app does. It would take a fifth of a screen test's time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _same_terminal_everywhere(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture
def store(tmp_path):
    store = quick_store(tmp_path / "games.sqlite")
    yield store
    store.database.close()


@pytest.fixture
def session(store, tmp_path):
    """A player for whom nothing waits: not bots, not animations, and not the guard against held keys."""
    (tmp_path / "settings.toml").write_text('pace = "instant"\nmotion = "off"\n')
    settings = SettingsFile(tmp_path / "settings.toml")
    return Session(
        Client(LOCAL, store, settings, tmp_path / "cache"), tmp_path / "crash.log", Terminal(settle=0)
    )


@pytest.fixture
def looks_right(snap_compare, session):
    """Open the app, let `script` play and assert, and then compare the screen with its snapshot."""

    def compare(first, size, script):
        async def run(pilot):
            await pilot.pause()
            await script(Player(pilot))
            pilot.app.screen.refresh()  # reading a dialog's text may have cached it with nothing behind
            await pilot.pause()

        return snap_compare(Tabletui(session, first), terminal_size=size, run_before=run)

    return compare
