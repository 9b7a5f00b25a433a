import os

# Before the games are found, so that no menu or snapshot depends on which are installed.
os.environ["TABLETUI_PLUGINS"] = "off"
# As the command does. numpy's idle threads would spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import gc

import pytest
from hypothesis import settings
from xdist.scheduler import LoadFileScheduling

from support import luck, once
from support.stores import quick_store
from support.ui import UNGUARDED, Player
from tabletui.play.client import Client
from tabletui.saves.players import LOCAL
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.app import Tabletui
from tabletui.tui.session import Session

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=25)
settings.load_profile("seeded")


# These start first and quick ones last, so that the run does not end with one worker at a long file.
LONGEST = (
    "tests/server/web/test_in_chromium.py",
    "tests/tui/terminal/test_real_terminals.py",
    "tests/core/test_every_game.py",
    "tests/lines/test_games.py",
    "tests/server/test_tables.py",
    "tests/tui/screens/test_screens.py",
    "tests/server/test_server.py",
)
QUICKEST = "tests/core/games/", "tests/play/", "tests/saves/"


def pytest_xdist_make_scheduler(config, log):
    """One worker runs a whole file, so that what its tests share is made once."""
    config.option.loadscopereorder = False
    return LoadFileScheduling(config, log)


def pytest_collection_modifyitems(items):
    """Going by name mixes the folders, so that files which mostly wait run beside files which compute."""

    def place(item):
        file = item.nodeid.partition("::")[0]
        rank = LONGEST.index(file) if file in LONGEST else len(LONGEST)
        return rank, file.startswith(QUICKEST), item.path.name, file

    items.sort(key=place)


def pytest_collection_finish():
    """Spare the garbage collector, as the app does. It would take a fifth of a screen test's time."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def _share_slow_results(tmp_path_factory, worker_id):
    if worker_id != "master":
        once.folder = tmp_path_factory.getbasetemp().parent


@pytest.fixture(autouse=True)
def _same_terminal_everywhere(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def _same_luck_every_run(monkeypatch, request):
    luck.fix(monkeypatch.setattr, request.node.nodeid)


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
    return Session(Client(LOCAL, store, settings, tmp_path / "cache"), tmp_path / "crash.log", UNGUARDED)


@pytest.fixture
def looks_right(snap_compare, session):
    """Open the app, let `script` play and assert, and then compare the screen with its snapshot."""

    def compare(first, size, script):
        async def run(pilot):
            await (player := Player(pilot)).come_to_rest()
            await script(player)
            await player.come_to_rest()
            pilot.app.screen.refresh()  # reading a dialog's text may have cached it with nothing behind

        return snap_compare(Tabletui(session, first), terminal_size=size, run_before=run)

    return compare
