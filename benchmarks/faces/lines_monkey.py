"""Seeded numbers, commands and rubbish, typed in plain lines."""

import random
import re
from collections import Counter

from support.monkey import read_for

COMMON = [""] * 12 + [*"11122233456789"] + ["back", "leave", "go", "go"]
COMMANDS = [
    "help", "choices", "summary", "scores", "inspect", "what", "why", "log", "hint", "undo", "redo", "rules",
    "resign", "leave", "say", "chat", "mute", "time", "invite", "watchers", "watch", "wait", "review", "yes",
    "no", "hand", "dice", "sheet", "map", "from", "track", "roll", "keep", "score", "lay", "pass",
]  # fmt: skip
RUBBISH = [
    "0", "-1", "99", "1.5", "1 2 3", "9" * 30, "²", "٣", "½", " ", "\t", "'", '"', "\\", "%s", "{0}", "../",
    "[b]q[/]", "<b>", "к", "語", "❤️", "e\u0301", "\u202e", "İß", "\x00", "x" * 900, "語 " * 150,
]  # fmt: skip
TYPING = ["\x1b[A", "\x1b", "\x7f", "\x15"]  # an arrow, Escape, and the keys that erase
QUESTIONS = {
    "menu": "Menu.", "more": "More.", "lobby": "Shared tables. ", "open seats": "Waiting for players",
    "caboose": "Room for", "caboodle": "rolls left", "rails": "Role", "coach": "Coach:", "hints": "Best:",
    "result": "Rematch", "review": "ccuracy", "puzzle": "Find ", "settings": "Change what?",
    "text": "Press Enter alone", "refusal": "is not a choice",
}  # fmt: skip
LINES_A_RUN = 250
HELP = b"or its first word"


def random_line(dice, heard):
    kind = dice.random()
    if kind < 0.65:
        return dice.choice(COMMON)
    # Words that have just been said are the names of cards, cities and choices.
    words = dice.choice([COMMANDS, RUBBISH + TYPING, [*"123456"], re.findall(r"\w{2,}", heard) or COMMANDS])
    first = dice.choice(COMMANDS if kind < 0.85 else words)
    return " ".join([first, *dice.choices(words, k=dice.choice([0, 0, 1, 2]))])


def type_lines(open_app, seed, lines):
    """Fail on a crash, a hang or an escape code. Return how often each question was heard."""
    dice, heard = random.Random(seed), Counter()
    while lines > 0:
        with open_app() as terminal:
            terminal.wait_for("help", 60)
            lines -= _run(terminal, dice, min(lines, LINES_A_RUN))
        text = terminal.raw.decode(errors="replace")
        assert "\x1b" not in text and "Traceback" not in text, text
        heard.update({name: text.count(mark) for name, mark in QUESTIONS.items() if mark in text})
    return heard


def _run(terminal, dice, most):
    sent = []
    while len(sent) < most:
        for _ in range(10):
            sent.append(random_line(dice, terminal.raw[-600:].decode(errors="replace")))
            terminal.send(f"{sent[-1]}\r")
            read_for(terminal, dice.choice([0, 0.02, 0.02, 0.2]))
        if not _answers(terminal):
            end = terminal.raw[-3000:].decode(errors="replace")
            assert terminal.exit_status() == 0, f"it crashed or hung after {sent[-20:]}:\n{end}"
            break
    return len(sent)


def _answers(terminal):
    """Ask for help until it comes. A question that wants a name takes the word, so Enter follows."""
    start = len(terminal.raw)
    for _ in range(30):
        terminal.send("help\r")
        for _ in range(50):
            read_for(terminal, 0.02)
            if HELP in terminal.raw[start:]:
                return True
            if terminal.process.poll() is not None:
                return False
        terminal.send("\r")
    return False
