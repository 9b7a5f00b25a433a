"""Show that saves are not lost, and stay quick.

uv run python benchmarks/saves.py kills
uv run python benchmarks/saves.py scale
uv run python benchmarks/saves.py crowd
"""

import multiprocessing
import random
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import click

from tabletui.saves.database import Locked
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.games import table_at
from support.terminal import ENTER, Terminal


@click.group(help=__doc__)
def main():
    pass


@main.command()
@click.option("--times", default=200)
def kills(times):
    """Kill the app in mid-play, and compare the store with the last thing that it drew."""
    chance, lost, torn = random.Random(1), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        (home / "settings.toml").write_text('pace = "instant"\nmotion = "off"\n')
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
            torn += (home / "games.sqlite-journal").exists()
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
    click.echo(f"{times} kills, {torn} inside a transaction: the store always opened, {lost} lost a move")


def fill(home, games):
    """Copy one finished game's result many times. Lists and records never read steps."""
    table_at(Store(home / "games.sqlite"), "caboose")
    with closing(sqlite3.connect(home / "games.sqlite")) as sql, sql:
        game, seats = (
            sql.execute("SELECT * FROM games").fetchone(),
            sql.execute("SELECT * FROM seats").fetchall(),
        )
        for number in range(2, games + 1):
            sql.execute(
                f"INSERT INTO games VALUES ({','.join('?' * len(game))})",
                (number, *game[1:-1], game[-1] - number),
            )
            for seat in seats:
                sql.execute(
                    "INSERT INTO seats VALUES (?,?,?,?,?,?,?,?,?)",
                    (number, *seat[1:6], number % 31, number % 3 == 0, 0),
                )


def opening_times(home):
    def timed(terminal, began, mark):
        while mark not in terminal.raw:
            assert terminal.read(10), terminal.text
        return 1000 * (time.perf_counter() - began)

    with Terminal(home) as terminal:
        times = [timed(terminal, terminal.started, b"Learn to play")]
        for keys, mark in (("\x10Saved", b"Lost"), ("q\x10Records", b"Best")):
            terminal.settle()
            terminal.send(keys)
            terminal.settle()
            terminal.raw.clear()
            terminal.send(ENTER)
            times.append(timed(terminal, time.perf_counter(), mark))
    return times


@main.command()
def scale():
    """Time the menu, the list and the records with ten saved games, and with ten thousand."""
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as many:
        fill(Path(few), 10)
        fill(Path(many), 10_000)
        runs = [opening_times(Path(few)) + opening_times(Path(many)) for _ in range(9)]
    times = [median(column) for column in zip(*runs, strict=True)]
    for page, ten, thousands in zip(("menu", "list", "records"), times[:3], times[3:], strict=True):
        click.echo(
            f"{page:<8}{ten:5.0f} ms with 10 games, {thousands:5.0f} ms with 10,000 ({thousands / ten:.2f}×)"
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
def crowd(processes, seconds):
    """Have many processes save about a step a second each, and count those refused for a lock."""
    fork = multiprocessing.get_context("fork")
    start, results = fork.Barrier(processes), fork.Queue()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "games.sqlite"
        store = Store(path)
        ids = [table_at(store, "caboose", share=0.5).saved.id for _ in range(processes)]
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
