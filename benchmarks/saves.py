"""Show that saves are not lost, and stay quick.

uv run python benchmarks/saves.py kills
uv run python benchmarks/saves.py scale
uv run python benchmarks/saves.py crowd
"""

import multiprocessing
import random
import re
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import click

from tabletui.core.registry import GAMES
from tabletui.saves import write_ahead
from tabletui.saves.database import Locked, SqliteFile
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.ratings import take_in_a_batch
from tabletui.saves.progress.records import records
from tabletui.saves.store import Store

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.games import table_at
from support.reviews import keep_a_made_up_review
from support.terminal import ENTER, Terminal

served = click.option("--served", is_flag=True, help="Give the store a write-ahead log, as a server does.")


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.option("--times", default=200)
@served
def kills(times, served):
    """Kill the app in mid-play, and compare the store with the last thing that it drew."""
    chance, lost, torn = random.Random(1), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "settings.toml").write_text('pace = "instant"\nmotion = "off"\n')
        if served:
            write_ahead.begin(SqliteFile(home / "games.sqlite"))
        for game_id in range(1, times + 1):
            with Terminal(home, "play", "caboodle", "--seats", "you,random,random") as terminal:
                terminal.wait_for("Roll the dice")
                deadline = time.monotonic() + 0.25 + chance.random() * 0.7
                terminal.settle(0.21)
                while time.monotonic() < deadline:
                    terminal.send("r" if "Roll 3" not in terminal.text else ENTER)
                    terminal.read(chance.random() * 0.02)
                    if "Roll the dice" in terminal.text:
                        terminal.settle(min(0.21, max(0, deadline - time.monotonic())))
                terminal.process.kill()
                terminal.exit_status()
            torn += any(home.glob("games.sqlite-*"))
            store = Store(home / "games.sqlite")
            *_, timeline = store.load(game_id, LOCAL)
            with store.database.transaction() as sql:
                assert sql.execute("PRAGMA quick_check").fetchone() == ("ok",)
            store.database.close()
            roll = re.search(r"Roll (\d) of", terminal.text)
            shown = int(re.search(r"Round (\d+)", terminal.text)[1]), int(roll[1]) if roll else 0
            lost += shown not in {
                (step.state.position.round, step.state.position.rolls) for step in timeline.played
            }
    click.echo(f"{times} kills, {torn} left a journal or a log: the store always opened, {lost} lost a move")


def fill(home, games):
    """Copy one reviewed game's rows many times, with three puzzles each. Only the first has its steps."""
    store = Store(home / "games.sqlite")
    keep_a_made_up_review(table_at(store, "caboose"))
    with store.database.transaction(write=True) as sql:

        def copy(table, where, **changes):
            columns = [name for _, name, *_ in sql.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changes.get(name, name) for name in columns)
            query = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {where}"
            sql.executemany(query, [{"n": number} for number in range(2, games + 1)])

        copy("games", "id = 1", id=":n", updated="updated - :n", decided="decided - :n")
        copy("seats", "game = 1", game=":n", score=":n % 31", won="(:n % 3 = 0) = (seat = 0)")
        copy("reviews", "game = 1", game=":n", review="x''")
        copy("accuracies", "(player, kind, ended) = (1, 'caboose', (SELECT updated FROM games WHERE id = 1))",
             game=":n", ended="ended - :n", accuracy="50 + :n % 47")  # fmt: skip
        for each in range(3):
            copy("puzzles", "id = 1", id="NULL", game=":n", position=f":n || ' {each}'")
    store.database.close()


def first_visit(home):
    """Seconds: the first reading of the records, the longest batch of ratings, and all the batches."""
    store, pauses = Store(home / "games.sqlite"), []
    began = time.process_time()
    records(store, LOCAL, GAMES["caboose"].about)
    reading, more = time.process_time() - began, True
    while more:
        began = time.process_time()
        more = take_in_a_batch(store.database)
        pauses.append(time.process_time() - began)
    store.database.close()
    return reading, max(pauses), sum(pauses)


# Each screen, the keys that lead up to it from the one before, and words that it draws.
TOUR = (
    ("list", "\x10Saved", b"Lost"),
    ("result", "", b"Rematch"),
    ("records", "m\x10Records", b"Accuracy"),
    ("puzzles", "q\x10Puzzles", b"mistakes"),
    ("a puzzle", "", b"Find"),
)


def opening_times(home):
    def timed(terminal, began, mark):
        while mark not in terminal.raw:
            assert terminal.read(10), terminal.text
        return 1000 * (time.perf_counter() - began)

    with Terminal(home) as terminal:
        times = [timed(terminal, terminal.started, b"Learn to play")]
        for _, keys, mark in TOUR:
            terminal.settle()
            terminal.send(keys)
            terminal.settle()
            terminal.raw.clear()
            terminal.send(ENTER)
            times.append(timed(terminal, time.perf_counter(), mark))
    return times


@main.command()
@click.option("--runs", default=9)
def scale(runs):
    """Time each screen that reads the store, with ten saved games and with ten thousand."""
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        for home, games in (Path(few), 10), (Path(many), 10_000):
            fill(home, games)
            reading, pause, rating = first_visit(home)
        rows = [opening_times(Path(few)) + opening_times(Path(many)) for _ in range(runs)]
    times, pages = (
        [median(column) for column in zip(*rows, strict=True)],
        ["menu", *(each[0] for each in TOUR)],
    )
    for page, ten, thousands in zip(pages, times[: len(pages)], times[len(pages) :], strict=True):
        click.echo(
            f"{page:<9}{ten:5.0f} ms with 10 games, {thousands:5.0f} ms with 10,000 ({thousands / ten:.2f}×)"
        )
    click.echo(
        f"Once, for 10,000 games never seen before, in CPU time: records {1000 * reading:.0f} ms; "
        f"ratings {rating:.1f} s in the background, at most {1000 * pause:.0f} ms at a stretch"
    )


def keep_saving(path, game_id, start, seconds, results):
    store = Store(path)
    saved, _, timeline = store.load(game_id, LOCAL)
    waits, refusals = [], 0
    start.wait()
    deadline = time.monotonic() + seconds
    while (began := time.monotonic()) < deadline:
        try:
            store.revision(game_id)
            saved = store.commit(saved, timeline, new_step=True)
        except Locked:
            refusals += 1
        waits.append(time.monotonic() - began)
        time.sleep(random.uniform(0, 2))
    results.put((waits, refusals))


@main.command()
@click.option("--processes", default=100)
@click.option("--seconds", default=20)
@served
def crowd(processes, seconds, served):
    """Have many processes save about a step a second each, and count those refused for a lock."""
    fork = multiprocessing.get_context("fork")
    start, results = fork.Barrier(processes), fork.Queue()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.sqlite"
        store = Store(path)
        ids = [table_at(store, "caboose", share=0.5).saved.id for _ in range(processes)]
        if served:
            write_ahead.begin(store.database)
        store.database.close()
        for game_id in ids:
            fork.Process(target=keep_saving, args=(path, game_id, start, seconds, results)).start()
        outcomes = [results.get() for _ in ids]
    waits = [1000 * wait for some, _ in outcomes for wait in some]
    click.echo(
        f"{len(waits)} saves by {processes} processes: {sum(refused for _, refused in outcomes)} refused, "
        f"median {median(waits):.0f} ms, longest {max(waits):.0f} ms"
    )


if __name__ == "__main__":
    main()
