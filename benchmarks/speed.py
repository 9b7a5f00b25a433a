"""Time the installed command in an 80×24 pseudo-terminal, beside the least that Textual can do.

uv run python benchmarks/speed.py [--beside COMMAND] [PART]...
"""

import random
import re
import sys
import tempfile
import time
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click
from installs import COLOURS, beside_option

from tabletui.core.game import Setup
from tabletui.core.games.rails.state import Working
from tabletui.core.registry import GAMES, open_box

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.terminal import DOWN, ENTER, RIGHT, Terminal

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
OVER_SSH = {"SSH_TTY": "/dev/pts/0"}
STARTS, KEYS, MOVES = 25, 60, 30


def on_the_map(view):
    return isinstance(view.position.task, Working) and view.position.task.role == "build"


# The fullest tables, late in the game, at a step with somewhere for the cursor to go.
BOARDS = {
    "caboose": ("caboose", 4, 0.5, lambda view: not view.laid, [RIGHT]),
    "caboodle": ("caboodle", 6, 0.7, lambda view: view.position.rolls, [DOWN]),
    "rails, list": ("rails", 4, 0.85, lambda view: view.position.phase == "action", [DOWN]),
    "rails, map": ("rails", 4, 0.6, on_the_map, [RIGHT]),
}


class Cost(NamedTuple):
    ms: float
    cpu: float  # seconds
    size: int  # bytes


def first_frame(terminal, mark):
    while mark not in terminal.raw:
        assert terminal.read(10), terminal.text
    return Cost(1000 * (time.perf_counter() - terminal.started), cpu_seconds(terminal), len(terminal.raw))


def floor(home):
    return Terminal(home, "-c", FLOOR, command=(sys.executable,), **COLOURS)


def report(install, name, figures):
    click.echo(f"{name:<12} {install.label:<6}{figures}")


def beside_the_floor(pairs):
    """Each pair is our cost and the floor's. On a busy machine, only the ratio of CPU times holds still."""
    ours, floors = (median(cost.ms for cost in costs) for costs in zip(*pairs, strict=True))
    ratio = median(cost.ms / least.ms for cost, least in pairs)
    cpu = median(cost.cpu / least.cpu for cost, least in pairs)
    return f"{ours:.1f} ms ({ratio:.2f}× the floor's {floors:.1f}, {cpu:.2f}× in CPU time)"


def start_time(install, home, mark, *arguments):
    """A shared machine's speed drifts, so each start is set against a floor's just before it."""
    pairs = []
    for _ in range(STARTS):
        with floor(home) as terminal:
            least = first_frame(terminal, b"Key 0")
        with install.terminal(home, *arguments) as terminal:
            pairs.append((first_frame(terminal, mark), least))
    return beside_the_floor(pairs)


def key_cost(terminal, key):
    """From a key to the last byte of its paint."""
    before, cpu, sent = len(terminal.raw), cpu_seconds(terminal), time.perf_counter()
    terminal.send(key)
    terminal.read(0.5)
    painted = time.perf_counter()
    while terminal.read(0.04):
        painted = time.perf_counter()
    return Cost(1000 * (painted - sent), cpu_seconds(terminal) - cpu, len(terminal.raw) - before)


def key_costs(terminal, keys, home):
    """Each key is set against one of the floor's, just after it."""
    with floor(home) as least:
        first_frame(least, b"Key 0")
        least.settle()
        pairs = [(key_cost(terminal, key), key_cost(least, DOWN)) for key in islice(cycle(keys), KEYS)]
    sizes = [cost.size for cost, _ in pairs]
    return f"key {beside_the_floor(pairs)}, {median(sizes):.0f} bytes, at most {max(sizes)}"


def memory(terminal):
    return (
        int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{terminal.process.pid}/status").read_text())[1]) / 1024
    )


def cpu_seconds(terminal):
    threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
    return sum(int(file.read_text().split()[0]) for file in threads) / 1e9


def idle_costs(terminal, seconds=5):
    before, cpu = len(terminal.raw), cpu_seconds(terminal)
    terminal.settle(seconds)
    return len(terminal.raw) - before, (cpu_seconds(terminal) - cpu) / seconds


def new_home(root, settings=""):
    home = Path(tempfile.mkdtemp(dir=root))
    (home / "settings.toml").write_text(settings)
    return home


def starts(root, installs):
    for install in installs:
        report(install, "menu", f"start {start_time(install, new_home(root), b'Settings')}")


def boards(root, installs):
    for (name, (game, players, share, where, keys)), install in product(BOARDS.items(), installs):
        home = new_home(root)
        install.store_game(home, game, "you" + ",expert" * (players - 1), share=share, where=where)
        start = start_time(install, home, b"Leave", "resume")
        with install.terminal(home, "resume") as terminal:
            first_frame(terminal, b"Leave")
            terminal.settle()
            key = key_costs(terminal, keys, home)
            idle_bytes, idle_cpu = idle_costs(terminal)
        for figures in f"resume {start}", key, f"idle {idle_bytes} bytes, {idle_cpu:.1%} CPU":
            report(install, name, figures)


def while_thinking(root, installs):
    """A bot's turn leaves no cursor to move, so move one in a dialog above a game between experts."""
    for game, install in product(GAMES, installs):
        costs = []
        for seats in ("you,human,human,human", "expert,expert,expert,expert") * 3:
            home = new_home(root, 'pace = "instant"')
            with install.terminal(home, "play", game, "--seats", seats) as terminal:
                first_frame(terminal, b"Leave")
                terminal.send("o")
                first_frame(terminal, b"Glyphs")
                while terminal.read(0.03):
                    pass
                cpu, began = cpu_seconds(terminal), time.perf_counter()
                costs.append(median(key_cost(terminal, DOWN).ms for _ in range(20)))
                busy = (cpu_seconds(terminal) - cpu) / (time.perf_counter() - began)
        idle, beside = median(costs[::2]), median(costs[1::2])
        report(
            install, game, f"key {beside:.1f} ms beside expert ({busy:.0%} CPU), {beside / idle:.1f}× idle"
        )


def whole_games(root, installs):
    with floor(new_home(root)) as terminal:
        first_frame(terminal, b"Key 0")
        terminal.settle()
        least = memory(terminal)
    for game, install in product(GAMES, installs):
        home, sizes = new_home(root, 'pace = "instant"'), []
        with install.terminal(home, "play", game, "--seats", "expert,normal") as terminal:
            for _ in range(10):
                terminal.wait_for("Rematch", 60)
                terminal.settle(0.7)
                sizes.append(memory(terminal))
                terminal.send(ENTER)
                terminal.wait_for("Saved")
        first = f"{sizes[0]:.0f} MB ({sizes[0] / least:.1f}× the floor's {least:.0f}) after one game"
        report(install, game, f"{first}, {sizes[4]:.0f} after five, {sizes[-1]:.0f} after ten")


def rolls(root, installs):
    """The bytes of each move in an SSH session, with its animation. A roll of the dice costs the most."""
    for game, install in product(GAMES, installs):
        home, sizes = new_home(root), []
        install.store_game(home, game, "you,human", share=0.2)
        with install.terminal(home, "resume", **OVER_SSH) as terminal:
            first_frame(terminal, b"Leave")
            terminal.settle(0.4)
            while len(sizes) < MOVES and "Game over" not in terminal.text:
                terminal.send(ENTER)
                sizes.append(terminal.settle(0.4) / 1000)
        report(install, game, f"a move over SSH takes {median(sizes):.1f} KB, and at most {max(sizes):.1f}")


def bots_over_ssh(root, installs):
    """The busiest second of a game between bots, at the usual pace, in an SSH session."""
    for (game, kind), install in product(GAMES.items(), installs):
        home = new_home(root)
        install.store_game(home, game, ",".join(["normal"] * kind.about.players[-1]), share=0.7)
        with install.terminal(home, "resume", **OVER_SSH) as terminal:
            first_frame(terminal, b"Leave")
            terminal.settle(0.1)
            arrivals, began = [], time.perf_counter()
            while (now := time.perf_counter()) < began + 15:
                arrivals.append((now, len(terminal.read(0.02))))
        peak = max(sum(size for at, size in arrivals if start <= at < start + 1) for start, _ in arrivals)
        report(install, game, f"at most {peak / 1000:.1f} KB in any second of bots' turns")


def random_play(root, installs, seconds=3):
    """This runs in the benchmark's own process, so it measures no other install."""
    for game_id in GAMES:
        game, dice, moves, began = open_box(game_id).game, random.Random(1), 0, time.perf_counter()
        while time.perf_counter() < began + seconds:
            state, _ = game.start(Setup(2, str(moves)))
            while (turn := game.view(state, None).turn) is not None:
                state, _ = game.play(state, dice.choice(game.moves(game.view(state, turn))))
                moves += 1
        report(installs[0], game_id, f"{moves / (time.perf_counter() - began):,.0f} moves a second")


PARTS = {
    "start": starts,
    "boards": boards,
    "rolls": rolls,
    "ssh": bots_over_ssh,
    "thinking": while_thinking,
    "memory": whole_games,
    "moves": random_play,
}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@beside_option
def main(parts, installs):
    with tempfile.TemporaryDirectory() as root:
        for part in parts or PARTS:
            PARTS[part](root, installs)


if __name__ == "__main__":
    main()
