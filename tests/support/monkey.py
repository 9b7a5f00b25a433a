"""Seeded keys, clicks, resizes and junk, thrown at the boards as a terminal would send them."""

import random
import re
import time
from collections import Counter

from support.games import table_at
from support.hosting import enrol
from support.ssh import HOST, key_of
from support.terminal import DOWN, ENTER, LEFT, REDRAW, RIGHT, UP, Terminal
from tabletui.core.registry import GAMES
from tabletui.saves.store import Store

ESCAPE = "\x1b[27u"  # kitty's spelling, since a bare ESC before a letter is Alt
COMMON = [ENTER] * 14 + [DOWN] * 6 + [UP, LEFT, RIGHT] * 3 + [ESCAPE] * 3 + ["\t", "r", "y"] * 2
OTHERS = [
    *"123456 uUixwbsponvmdtzcfgeaHJKL?q\x10\x07\x0c\x7f",
    "\x1b[Z",
    "\x1b[5~",
    "\x1b[6~",
    "\x1b[H",
    "\x1b[F",
]
JUNK = [
    "\x1b\r",
    "к",
    "語",
    "❤️",
    "\x1b[97:65;2;65u",
    "\x1b[200~[b]q\x1b[201~",
    "\x1b[?1;2c",
    "\x1b[I",
    "\x1b[O",
]


def random_input(dice, size):
    kind = dice.random()
    if kind < 0.08:
        place = f"{dice.randint(1, size[0] + 1)};{dice.randint(1, size[1] + 1)}"
        button = dice.choice([0, 0, 0, 2, 64, 65])
        return f"\x1b[<{button};{place}M" + ("" if button > 2 else f"\x1b[<{button};{place}m")
    return dice.choice(JUNK if kind < 0.11 else OTHERS if kind < 0.45 else COMMON)


SIZES = [(80, 24)] * 4 + [(140, 45), (120, 36), (200, 55), (81, 23), (97, 31), (301, 101), (79, 24), (30, 8)]
# A run begins with one of these from the menu, so that the deep screens are reached too.
OPENINGS = ["", "Shared", "Learn", "New", "Records", *["Saved"] * 6]
SCREENS = {
    "menu": "Quit", "new game": "Players", "lobby": "Tables", "saved games": "Delete", "records": "streak",
    "settings": "Glyphs", "name": "Type a name", "help": "Keys", "palette": "Search all", "rules": "Page",
    "caboose": "Track", "caboodle": "Boodle", "rails": "Rivals", "coach": "Coach", "hints": "Hints",
    "inspector": "─ Inspect", "result": "Rematch", "review": "Review:", "replay": "Replay:",
    "too small": "More room",
}  # fmt: skip
KEYS_A_RUN = 250
LEAVES_THE_SCREEN, ENDS_PLAIN_LINES = b"\x1b[?1049l", "\x15\x04"
CODES = re.compile(rb"\x1b\[[ -?]*[@-~]")
SSH_OPTIONS = "StrictHostKeyChecking=no UserKnownHostsFile=/dev/null IdentitiesOnly=yes LogLevel=ERROR"


def stock(store, player):
    """Give a player games of each kind, early, late and finished."""
    for game, kind in GAMES.items():
        most = "you" + ",easy" * (kind.about.players[-1] - 1)
        for seats, share in (("you,human", 0.1), (most, 0.7), ("you,normal", 0.9), ("you,normal", 1)):
            table_at(store, game, seats, share=share, player=player)


def _opened(home, *arguments, **options):
    """Open the app, though the last run's keys may have turned on the setting for plain lines."""
    for file in home.rglob("*.toml"):
        if 'plain = "on"' in (settings := file.read_text()):
            file.write_text(settings.replace('plain = "on"', 'plain = "off"'))
    return Terminal(home, *arguments, **options)


def at_home(home, *flags):
    """Return a function that opens the app."""
    stock(Store(home / "games.sqlite"), 1)
    (home / "settings.toml").write_text('pace = "fast"')
    return lambda: _opened(home, *flags)


def served(server, name):
    """Return a function that runs OpenSSH's client with this name's key, and any words as its command."""
    key, key_file = key_of(name), server.home / f"{name}.key"
    key.write_private_key(key_file)
    key_file.chmod(0o600)
    enrol(Store(server.home / "server" / "games.sqlite"), name, key.get_fingerprint())
    options = [f"-o{each}" for each in SSH_OPTIONS.split()]
    ssh = ("ssh", "-t", "-e", "none", "-F", "/dev/null", "-i", str(key_file), *options)
    return lambda *words: _opened(server.home, "-p", server.port, f"{name}@{HOST}", *words, command=ssh)


def press_keys(open_app, seed, keys):
    """Fail on a crash, a hang or a blank screen. Return how often each screen was looked at."""
    dice, seen = random.Random(seed), Counter()
    while keys > 0:
        with open_app() as terminal:
            is_at_the_menu = terminal.wait_for("Quit|Help", 60) and "Quit" in terminal.redrawn()
            if is_at_the_menu and (opening := dice.choice(OPENINGS)):
                terminal.send(f"\x10{opening}{ENTER}")
                if opening == "Saved":
                    terminal.send(DOWN * dice.randrange(12) + ENTER)
            keys -= _run(terminal, dice, min(keys, KEYS_A_RUN), seen)
    return seen


def _run(terminal, dice, most, seen):
    size, sent = (80, 24), []
    while len(sent) < most:
        for _ in range(5):
            bunch = [random_input(dice, size) for _ in range(dice.choice([1, 1, 1, 2, 3, 9]))]
            if size[0] < 80 or size[1] < 24:  # where this key would leave the board for plain lines
                bunch = [key for key in bunch if key not in ("p", "P")]
            sent += bunch
            terminal.send("".join(bunch))
            if dice.random() < (0.03 if size[0] >= 80 else 0.5):
                terminal.set_size(*(size := dice.choice(SIZES)))
            # The long pause gets past the guard against held keys, so that games go on.
            read_for(terminal, dice.choice([0, 0.02, 0.02, 0.25]))
        if (text := _redrawn(terminal)) is None:
            if LEAVES_THE_SCREEN in terminal.raw:  # a p may be read only after the window has shrunk
                terminal.send(ENDS_PLAIN_LINES)
            assert terminal.exit_status() == 0, f"it crashed or hung after {sent[-40:]}:\n{terminal.text}"
            break
        seen.update(name for name, mark in SCREENS.items() if mark in text)
        if dice.random() < 0.4:
            terminal.send("g")  # on a server, to a table that waits
    return len(sent)


def read_for(terminal, seconds):
    end = time.monotonic() + seconds
    while (left := end - time.monotonic()) > 0 and terminal.process.poll() is None:
        terminal.read(left)


def _redrawn(terminal, seconds=30):
    """Ask for the whole screen, which must have a footer. None if the app has ended, or does not answer."""
    start, end = len(terminal.raw), time.monotonic() + seconds
    terminal.send(REDRAW)
    while terminal.process.poll() is None and time.monotonic() < end:
        terminal.read(0.05)
        text = CODES.sub(b" ", terminal.raw[start:]).decode("utf-8", "replace")
        if re.search(r"Help|Back|Cancel|More room", text):
            return text
    return None
