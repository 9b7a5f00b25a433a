import shutil
import sqlite3
import stat
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from support.games import step, table_at
from tabletui.core.game import Game
from tabletui.core.games.caboose.game import Caboose
from tabletui.core.registry import GAMES, open_box
from tabletui.play.table.table import Table
from tabletui.saves import migrations
from tabletui.saves.database import CannotWrite, StoreError
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store

STEPS = migrations.STEPS
RELEASED = Path(__file__).parent.parent / "released" / "0.1.0" / "games.sqlite"
NOTES = "CREATE TABLE notes (text); -- a comment; with a semicolon\nINSERT INTO notes VALUES ('one; two');"
COUNT_TO = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT {})"
BULK = COUNT_TO.format(3000) + "INSERT INTO notes SELECT zeroblob(1000) FROM n;"  # more than SQLite's cache
ENDLESS = COUNT_TO.format(-1) + "SELECT count(*) FROM n;"
OPEN_STORE = """
import resource, sys
from pathlib import Path
from tabletui.saves import migrations
from tabletui.saves.store import Store
path, largest_file, *steps = sys.argv[1:]
migrations.STEPS = [Path(step) for step in steps]
resource.setrlimit(resource.RLIMIT_FSIZE, (int(largest_file), int(largest_file)))
print("ready", flush=True)
sys.stdin.read()
assert len(Store(Path(path)).games(1)) == 6
"""


@pytest.fixture
def path(tmp_path):
    """A store in format 1, alone in its folder."""
    (tmp_path / "home").mkdir()
    return Path(shutil.copy(RELEASED, tmp_path / "home"))


@pytest.fixture
def add_steps(tmp_path, monkeypatch):
    """Make these scripts the steps that follow today's."""

    def add(*scripts):
        files = [tmp_path / f"{number}.sql" for number in range(len(scripts))]
        for file, script in zip(files, scripts, strict=True):
            file.write_text(script)
        monkeypatch.setattr(migrations, "STEPS", [*STEPS, *files])

    return add


def query(path, statement):
    with closing(sqlite3.connect(path)) as sql, sql:
        return sql.execute(statement).fetchall()


def contents(path):
    with closing(sqlite3.connect(path)) as sql:
        return sql.execute("PRAGMA user_version").fetchone(), list(sql.iterdump())


def files_beside(path):
    return {file.name for file in path.parent.iterdir()} - {path.name}


def opener(path, largest_file=10**9):
    """Another process, which opens the store as soon as its input is closed."""
    command = [sys.executable, "-c", OPEN_STORE, path, str(largest_file), *migrations.STEPS]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
    assert process.stdout.readline() == "ready\n"
    return process


def test_the_steps_are_numbered_without_a_gap():
    numbers = [int(file.name.partition("_")[0]) for file in migrations.STEPS]
    assert numbers == list(range(1, migrations.latest() + 1))


def test_an_older_store_is_copied_and_then_takes_each_step_in_order(path, add_steps):
    path.chmod(0o600)
    add_steps(NOTES, "ALTER TABLE notes ADD author DEFAULT 'Al'")
    assert len(Store(path).games(LOCAL)) == 6
    assert query(path, "SELECT * FROM notes, pragma_user_version") == [("one; two", "Al", len(STEPS) + 2)]
    copy = path.with_name("games.format-1.sqlite")
    assert (contents(copy), stat.S_IMODE(copy.stat().st_mode)) == (contents(RELEASED), 0o600)


def test_a_new_or_current_store_needs_no_copy(path, add_steps):
    path.unlink()
    add_steps(NOTES)
    assert Store(path).games(LOCAL) == Store(path).games(LOCAL) == []
    assert (query(path, "SELECT * FROM notes"), files_beside(path)) == ([("one; two",)], set())


def test_a_step_that_fails_undoes_those_before_it(path, add_steps):
    add_steps(NOTES, "DELETE FROM steps; INSERT INTO players (id) VALUES (1);")
    with pytest.raises(StoreError, match="constraint failed"):
        Store(path)
    assert contents(path) == contents(RELEASED)


def test_a_kill_in_mid_migration_loses_nothing_and_the_next_start_migrates(path, add_steps):
    add_steps(NOTES, "DELETE FROM steps;" + BULK + ENDLESS)
    with opener(path) as process:
        try:
            process.stdin.close()
            while path.stat().st_size < RELEASED.stat().st_size + 500_000:  # until BULK reaches the file
                assert process.poll() is None
                time.sleep(0.01)
        finally:
            process.kill()
    add_steps(NOTES)
    store = Store(path)
    assert all(store.load(game_id, LOCAL)[2].cursor for game_id in range(1, 7))
    assert query(path, "SELECT * FROM notes") == [("one; two",)]
    assert contents(path.with_name("games.format-1.sqlite")) == contents(RELEASED)


def test_processes_that_start_together_migrate_once(path, add_steps):
    add_steps(NOTES, BULK)
    processes = [opener(path) for _ in range(3)]
    for process in processes:
        process.stdin.close()
    assert [(process.stderr.read(), process.wait()) for process in processes] == [("", 0)] * 3
    assert query(path, "SELECT count(*) FROM notes") == [(3001,)]
    assert files_beside(path) == {"games.format-1.sqlite"}
    assert contents(path.with_name("games.format-1.sqlite")) == contents(RELEASED)


@pytest.mark.parametrize(
    ("room", "left"), [(0.5, set()), (1.5, {"games.format-1.sqlite"})], ids=["for the copy", "for a step"]
)
def test_a_disk_with_no_room_leaves_the_store_as_it_was(path, add_steps, room, left):
    add_steps(NOTES, BULK)
    _, errors = opener(path, largest_file=int(path.stat().st_size * room)).communicate()
    assert "CannotWrite: The disk is full" in errors
    assert (contents(path), files_beside(path)) == (contents(RELEASED), left)


def test_nothing_is_migrated_if_the_copy_cannot_be_kept(path, add_steps):
    add_steps(NOTES)
    path.with_name("games.format-1.sqlite").mkdir()
    with pytest.raises(CannotWrite, match="Cannot save in"):
        Store(path)
    assert contents(path) == contents(RELEASED)


def test_a_running_tabletui_stops_using_a_store_that_a_newer_one_has_migrated(path):
    table = Table.open(Store(path), LOCAL, 1)
    query(path, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="made by a newer tabletui"):
        step(table)


class LaterState(Caboose.state_type, frozen=True, kw_only=True):
    formats: tuple[int, ...]


class LaterCaboose(Caboose):
    """The game two formats on. Its states note each format that they were migrated from."""

    about = replace(Caboose.about, state_format=3)
    state_type = LaterState

    def migrate(self, state, state_format):
        return state | {"formats": [*state.get("formats", []), state_format]}


def test_an_older_game_is_migrated_as_it_is_read_and_can_be_played_on(store, monkeypatch):
    old = table_at(store, "caboose", share=0.5)
    monkeypatch.setitem(GAMES, "caboose", LaterCaboose)
    table, watcher = (Table.open(store, LOCAL, old.saved.id) for _ in range(2))
    assert [msgspec.to_builtins(each.state) for each in table.timeline.steps] == [
        msgspec.to_builtins(each.state) | {"formats": (1, 2)} for each in old.timeline.steps
    ]
    assert query(store.database.path, "SELECT state_format FROM games") == [(1,)]
    step(table)
    step(table)
    assert watcher.catch_up()
    assert watcher.timeline == table.timeline == Table.open(store, LOCAL, old.saved.id).timeline


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_whose_format_has_risen_can_migrate(game_id):
    game = open_box(game_id).game
    assert game.about.state_format == 1 or type(game).migrate is not Game.migrate
