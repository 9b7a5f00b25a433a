"""Time the installed command in an 80×24 pseudo-terminal, beside the least that Textual can do.

uv run python benchmarks/speed.py
"""

import os
import random
import re
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import click

from tabletui.core.game import Setup
from tabletui.core.rails.state import Working
from tabletui.core.registry import GAMES, open_box
from tabletui.saves.store import Store

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.games import table_at
from support.terminal import DOWN, ENTER, LEFT, RIGHT, UP, Terminal

FLOOR = """
from textual.app import App
from textual.widgets import Label

class Floor(App):
    count = 0
    def compose(self):
        yield Label("Key 0")
    def on_key(self):
        self.count += 1
        self.query_one(Label).update(f"Key {self.count}")

Floor().run()
"""
COLOURS = {"COLORTERM": "truecolor"}  # the most bytes
STARTS, KEYS = 7, 60


def on_the_map(view):
    return isinstance(view.position.task, Working) and view.position.task.role == "build"


# The fullest tables, late in the game, at a step with somewhere for the cursor to go.
BOARDS = {
    "caboose": ("caboose", 4, 0.5, lambda view: not view.laid, [RIGHT]),
    "caboodle": ("caboodle", 6, 0.7, lambda view: view.position.rolls, [DOWN]),
    "rails, list": ("rails", 4, 0.85, lambda view: view.position.phase == "action", [DOWN]),
    "rails, map": ("rails", 4, 0.9, on_the_map, [RIGHT, DOWN, LEFT, UP]),
}


def first_frame(terminal, mark):
    while mark not in terminal.raw:
        assert terminal.read(10), terminal.text
    return 1000 * (time.perf_counter() - terminal.started)


def floor(home):
    return Terminal(home, "-c", FLOOR, command=(sys.executable,), **COLOURS)


def start_time(home, mark, *arguments):
    """A shared machine's speed drifts, so each start is set against a floor's just before it."""
    pairs = []
    for _ in range(STARTS):
        with floor(home) as terminal:
            least = first_frame(terminal, b"Key 0")
        with Terminal(home, *arguments, **COLOURS) as terminal:
            pairs.append((first_frame(terminal, mark), least))
    ours, floors = zip(*pairs, strict=True)
    return f"{median(ours):.0f} ms ({median(a / b for a, b in pairs):.2f}× the floor's {median(floors):.0f})"


def key_costs(terminal, keys, presses=KEYS):
    """The median time from a key to the last byte of its paint, and the median bytes."""
    times, sizes = [], []
    for key in islice(cycle(keys), presses):
        before, sent = len(terminal.raw), time.perf_counter()
        terminal.send(key)
        terminal.read(0.5)
        painted = time.perf_counter()
        while terminal.read(0.04):
            painted = time.perf_counter()
        times.append(1000 * (painted - sent))
        sizes.append(len(terminal.raw) - before)
    return median(times), median(sizes)


def memory(terminal):
    return (
        int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{terminal.process.pid}/status").read_text())[1]) / 1024
    )


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def idle_costs(terminal, seconds=5):
    before, cpu = len(terminal.raw), cpu_seconds(terminal)
    terminal.settle(seconds)
    return len(terminal.raw) - before, (cpu_seconds(terminal) - cpu) / seconds


def new_home(root, settings=""):
    home = Path(tempfile.mkdtemp(dir=root))
    (home / "settings.toml").write_text(settings)
    return home


def boards(root, floor_key):
    for name, (game, players, share, where, keys) in BOARDS.items():
        home = new_home(root)
        table_at(
            Store(home / "games.sqlite"), game, "you" + ",expert" * (players - 1), share=share, where=where
        )
        start = start_time(home, b"Leave", "resume")
        with Terminal(home, "resume", **COLOURS) as terminal:
            first_frame(terminal, b"Leave")
            terminal.settle()
            key, size = key_costs(terminal, keys)
            idle_bytes, idle_cpu = idle_costs(terminal)
        click.echo(
            f"{name:<12} resume {start}, "
            f"key {key:.1f} ms ({key / floor_key:.1f}×), {size:.0f} bytes a key; "
            f"idle {idle_bytes} bytes, {idle_cpu:.1%} CPU"
        )


def while_thinking(root):
    """A bot's turn leaves no cursor to move, so move one in a dialog above a game between experts."""
    for game in GAMES:
        costs = []
        for seats in ("you,human,human,human", "expert,expert,expert,expert") * 3:
            with Terminal(
                new_home(root, 'pace = "instant"'), "play", game, "--seats", seats, **COLOURS
            ) as terminal:
                first_frame(terminal, b"Leave")
                terminal.send("o")
                first_frame(terminal, b"Glyphs")
                while terminal.read(0.03):
                    pass
                cpu, began = cpu_seconds(terminal), time.perf_counter()
                costs.append(key_costs(terminal, [DOWN], presses=20)[0])
                busy = (cpu_seconds(terminal) - cpu) / (time.perf_counter() - began)
        idle, beside = median(costs[::2]), median(costs[1::2])
        click.echo(
            f"{game:<12} key {beside:.1f} ms beside expert ({busy:.0%} CPU), {beside / idle:.1f}× idle"
        )


def whole_games(root, floor_memory):
    for game in GAMES:
        home, sizes = new_home(root, 'pace = "instant"'), []
        with Terminal(home, "play", game, "--seats", "expert,normal", **COLOURS) as terminal:
            for _ in range(10):
                terminal.wait_for("Rematch", 60)
                terminal.settle(0.7)
                sizes.append(memory(terminal))
                terminal.send(ENTER)
                terminal.wait_for("Saved")
        figures = (
            f"{sizes[0]:.0f} MB ({sizes[0] / floor_memory:.1f}×) after one game, {sizes[4]:.0f} after five"
        )
        click.echo(f"{game:<12} {figures}, {sizes[-1]:.0f} after ten")


def over_ssh(root):
    """The busiest second of a game between bots, at the usual pace, in an SSH session."""
    for game, kind in GAMES.items():
        seats = ",".join(["normal"] * kind.about.players[-1])
        home = new_home(root)
        table_at(Store(home / "games.sqlite"), game, seats, share=0.7)
        with Terminal(home, "resume", SSH_TTY="/dev/pts/0", **COLOURS) as terminal:
            first_frame(terminal, b"Leave")
            arrivals, began = [], time.perf_counter()
            while (now := time.perf_counter()) < began + 15:
                arrivals.append((now, len(terminal.read(0.02))))
        peak = max(sum(size for at, size in arrivals if start <= at < start + 1) for start, _ in arrivals)
        click.echo(f"{game:<12} at most {peak / 1000:.1f} KB in any second of bots' turns")


def random_play(seconds=3):
    for game_id in GAMES:
        game, dice, moves, began = open_box(game_id).game, random.Random(1), 0, time.perf_counter()
        while time.perf_counter() < began + seconds:
            state, _ = game.start(Setup(2, str(moves)))
            while (turn := game.view(state, None).turn) is not None:
                state, _ = game.play(state, dice.choice(game.moves(game.view(state, turn))))
                moves += 1
        click.echo(f"{game_id:<12} {moves / (time.perf_counter() - began):,.0f} moves a second")


PARTS = ("boards", "thinking", "memory", "ssh", "moves")


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts):
    with tempfile.TemporaryDirectory() as root:
        home = new_home(root)
        with floor(home) as terminal:
            first_frame(terminal, b"Key 0")
            terminal.settle()
            floor_key, floor_memory = key_costs(terminal, [DOWN])[0], memory(terminal)
        click.echo(f"floor        key {floor_key:.1f} ms, {floor_memory:.0f} MB")
        click.echo(f"menu         start {start_time(home, b'Learn to play')}")
        work = {
            "boards": lambda: boards(root, floor_key),
            "thinking": lambda: while_thinking(root),
            "memory": lambda: whole_games(root, floor_memory),
            "ssh": lambda: over_ssh(root),
            "moves": random_play,
        }
        for part in parts or PARTS:
            work[part]()


if __name__ == "__main__":
    main()
