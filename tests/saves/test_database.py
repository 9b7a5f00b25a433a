import ast
import os
import re
import sqlite3
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from msgspec.structs import replace

from support.games import begin, step
from support.hosting import enrol
from support.stores import connection_of
from tabletui import saves
from tabletui.play.table.table import Table
from tabletui.saves import migrations
from tabletui.saves.database import CannotWrite, Locked, StoreError
from tabletui.saves.players import LOCAL, Memory
from tabletui.saves.store import Store

EXCLUSIVE = "BEGIN EXCLUSIVE"
WRITER = "BEGIN IMMEDIATE"
BACKUP = "BEGIN; SELECT * FROM players"
NEWER_THAN_3_26 = re.compile(
    r"\b(iif|if|unixepoch|format|concat|concat_ws|string_agg|octet_length|unhex|timediff|json\w*)\("
    r"|\b(ceil|floor|ln|log|exp|pow|sqrt|sign|mod)\(|->|\bsqlite_schema\b|\bON CONFLICT\s+DO UPDATE"
    r"|\b(RETURNING|STRICT|MATERIALIZED|GENERATED|DROP COLUMN|VACUUM INTO|DISTINCT FROM|FILTER)\b"
    r"|\bNULLS (FIRST|LAST)|\b(RIGHT|FULL) (OUTER )?JOIN|\bUPDATE \w+ SET [^(;]*\bFROM\b"
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite"


@pytest.fixture
def store(path):
    return Store(path, patience=0.06)


@contextmanager
def locked(path, how=EXCLUSIVE):
    with closing(sqlite3.connect(path, isolation_level=None, check_same_thread=False)) as other:
        other.executescript(how)
        yield other


def waits_of(store):
    """A list that gains the milliseconds that each later transaction is ready to wait."""
    waits, sql = [], connection_of(store)
    timeouts = [*sql.execute("PRAGMA busy_timeout").fetchone()]

    def note(statement):
        if statement.startswith("PRAGMA busy_timeout"):
            timeouts.append(int(statement.split()[-1]))
        elif statement.startswith("BEGIN"):
            waits.append(timeouts[-1])

    sql.set_trace_callback(note)
    return waits


@pytest.mark.parametrize("how", [EXCLUSIVE, WRITER, BACKUP])
def test_a_move_under_a_lock_is_not_made_and_can_be_made_afterwards(store, path, how):
    table = begin(store, "caboose")
    with locked(path, how), pytest.raises(Locked, match="Another program has locked"):
        step(table)
    assert Table.open(Store(path), LOCAL, 1).timeline.cursor == table.timeline.cursor == 0
    step(table)
    assert Table.open(Store(path), LOCAL, 1).timeline.cursor == 1


@pytest.mark.parametrize("how", [EXCLUSIVE, WRITER])
def test_a_store_opens_under_a_lock_and_sets_itself_up_when_it_goes(path, how):
    with locked(path, how):
        store = Store(path, patience=0.01)
        with pytest.raises(Locked):
            store.games(LOCAL)
    assert begin(store, "caboose").saved.id == 1


def test_a_newer_store_that_was_locked_at_the_start_is_still_refused(path):
    with locked(path, "PRAGMA user_version = 99; BEGIN EXCLUSIVE"):
        store = Store(path)
    with pytest.raises(StoreError, match="newer tabletui"):
        store.games(LOCAL)


def test_a_lock_that_passes_is_waited_out(store, path):
    with locked(path) as other:
        patient = Store(path, patience=60)
        threading.Timer(0.2, other.rollback).start()
        assert patient.games(LOCAL) == []


def test_after_one_long_wait_tries_are_brief_until_one_gets_through(store, path):
    waits = waits_of(store)
    with locked(path):
        for _ in range(3):
            with pytest.raises(Locked):
                store.games(LOCAL)
    store.games(LOCAL)
    store.games(LOCAL)
    assert waits == [60, 40, 40, 40, 60]


def test_reads_that_get_past_a_backup_do_not_make_writes_wait_again(store, path):
    waits = waits_of(store)
    with locked(path, BACKUP):
        for _ in range(2):
            with pytest.raises(Locked):
                store.players.remember(LOCAL, Memory())
            store.games(LOCAL)
    store.players.remember(LOCAL, Memory())
    store.players.remember(LOCAL, Memory())
    assert waits == [60, 40, 40, 40, 40, 60]


def test_a_read_within_a_write_sees_it_and_does_not_end_it(store):
    with pytest.raises(ZeroDivisionError), store.database.transaction(write=True) as sql:
        sql.execute("UPDATE players SET name = 'Al'")
        with store.database.transaction() as inner:
            assert inner.execute("SELECT name FROM players WHERE id = ?", (LOCAL,)).fetchone() == ("Al",)
        raise ZeroDivisionError
    assert store.players.name(LOCAL) != "Al"


def test_a_process_keeps_its_place_while_others_get_through(store, path):
    tries, ours = [], connection_of(store)
    os.utime(path, (0, 0))  # or the first change might fall in the same tick of the clock
    with locked(path, WRITER) as other:

        def go_first(statement):
            if statement == WRITER:
                tries.append(statement)
                other.execute("UPDATE players SET name = ?", (len(tries),))
                other.commit()
                if len(tries) < 3:
                    other.execute(WRITER)

        ours.set_trace_callback(go_first)
        store.players.rename(LOCAL, "Al")
    assert (len(tries), store.players.name(LOCAL)) == (3, "Al")


def test_under_a_lock_a_name_and_a_memory_are_the_last_known(store, path):
    store.players.rename(LOCAL, "Al")
    store.players.remember(LOCAL, Memory("rails"))
    visitor = enrol(store, "Bo", "key")
    store.players.name(visitor)
    with locked(path):
        assert [store.players.name(player) for player in (LOCAL, visitor)] == ["Al", "Bo"]
        assert store.players.memory(LOCAL) == Memory("rails")


def test_defaults_given_under_a_lock_never_replace_what_is_stored(store, path):
    real = Memory("rails", "full", ("you", "easy"), ("rails",))
    store.players.remember(LOCAL, real)
    store.players.rename(LOCAL, "Al")
    with locked(path):
        players = Store(path, patience=0.01).players
        name, default = players.name(LOCAL), players.memory(LOCAL)
        with pytest.raises(Locked):
            players.rename(LOCAL, name)
    assert (name, default) == ("You", Memory())
    players.remember(LOCAL, replace(default, game="caboose", tutorials_offered=("caboose",)))
    assert store.players.memory(LOCAL) == replace(
        real, game="caboose", tutorials_offered=("rails", "caboose")
    )


@pytest.mark.parametrize("statement", ["SELECT nonsense(1)", "SELEC", "INSERT INTO players (id) VALUES (1)"])
def test_a_request_that_sqlite_refuses_is_not_called_damage(store, statement):
    with pytest.raises(StoreError, match=r"^SQLite 3\S+ refused"), store.database.transaction() as sql:
        sql.execute(statement)
    assert store.games(LOCAL) == []


@pytest.mark.parametrize(
    ("script", "complaint"),
    [
        ("DROP TABLE games", "is damaged: no such table"),
        ("PRAGMA user_version = 0", "is another program's database"),
    ],
)
def test_a_file_with_the_wrong_tables_is_named_for_what_it_is(store, path, script, complaint):
    with locked(path, script), pytest.raises(StoreError, match=complaint):
        store.games(LOCAL)


def test_a_store_that_was_moved_or_is_a_folder_says_so(store, path):
    path.rename(path.with_name("elsewhere"))
    path.mkdir()
    with pytest.raises(CannotWrite, match="was moved or replaced"):
        begin(store, "caboose")
    with pytest.raises(CannotWrite, match="is a folder"):
        Store(path)


def test_our_sql_keeps_to_sqlite_3_26():
    strings = [
        node.value
        for file in Path(saves.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    strings += [file.read_text("utf-8") for file in migrations.STEPS if file.suffix == ".sql"]
    assert any("FROM games" in text for text in strings)
    assert [found[0] for text in strings if (found := NEWER_THAN_3_26.search(text))] == []
