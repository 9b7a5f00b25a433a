"""Give seeded random input to all three faces at once: keys, lines, and a page's links and forms.

Two players are at home. Three share a server's tables with an outside bot, and are sent notices while away.

uv run --group test python benchmarks/random_keys.py
"""

import random
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import click

from tabletui.core.plugins import BUILT_IN
from tabletui.saves.hosted.notices import AWAY_AFTER
from tabletui.saves.store import Store

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from faces.lines_monkey import QUESTIONS, type_lines
from faces.server import FullServer, add_the_bot
from faces.web_monkey import PAGES, browse

from support.hosting import DAY
from support.inbox import Inbox
from support.monkey import KEYS_A_RUN, SCREENS, at_home, press_keys, served, stock

FACES = {"ann": "boards", "ben": "lines", "cy": "web"}  # of those who share the server
ABSENT = "dee"
MOST_TABLES = 6
# Random input resigns, undoes and deletes, so each move is noted as it is saved.
NOTE_MOVES = (
    "CREATE TABLE made (shared, player, program)",
    """CREATE TRIGGER note AFTER INSERT ON steps BEGIN
        INSERT INTO made SELECT shared, player, program FROM seats JOIN games ON games.id = seats.game
        WHERE id = new.game AND seat = new.seat AND (kind = 'you' OR program != '')
        AND NOT (stand_in OR resigned OR fault != '');
    END""",
)


def deal(server, dice, tables):
    """Open a table for all three faces and the outside bot. The oldest is closed, as by the host."""
    people = dice.sample(sorted(FACES), len(FACES))
    tables.append(server.deal(dice.choice(sorted(BUILT_IN)), *people, turn_seconds=dice.choice([30, DAY])))
    if len(tables) > MOST_TABLES:
        server.close(tables.pop(0))
    with server.store().database.transaction(write=True) as sql:
        sql.execute("DELETE FROM wrong_guesses")  # or rubbish that was typed as a code would bar this one
    return tables[-1].code


def visit(server, tables, name, seed, inputs):
    """Come many times, to a new table or to the menu, and sometimes stay away until a notice is due."""
    dice, seen, ssh = random.Random(seed), Counter(), served(server, name)
    for number, done in enumerate(range(0, inputs, KEYS_A_RUN)):
        code = "" if number % 2 else deal(server, dice, tables)
        command, run = ["join", code] if code else [], (dice.random(), min(KEYS_A_RUN, inputs - done))
        if FACES[name] == "boards":
            seen += press_keys(partial(ssh, *command), *run)
        elif FACES[name] == "lines":
            seen += type_lines(partial(ssh, "plain", *command), *run)
        else:
            seen += browse(server.browser(name), f"/tables/{code}" if code else "/", *run)
        time.sleep(dice.choice([0, AWAY_AFTER + 2]))
    return seen


def note_moves(store):
    with store.database.transaction(write=True) as sql:
        for statement in NOTE_MOVES:
            sql.execute(statement)


def moves(store, where, *values):
    with store.database.transaction() as sql:
        return sql.execute(f"SELECT count(*) FROM made WHERE {where}", values).fetchone()[0]


def moves_made(server, homes):
    made, store = {}, server.store()
    for face, home in homes.items():
        made[f"{face} at home"] = moves(home, "program = ''")
    for name, face in FACES.items():
        made[f"{face} served"] = moves(store, "program = '' AND player = ?", server.player(name))
    made["of those, at shared tables"] = moves(store, "program = '' AND shared")
    made["outside bots"] = sum(moves(each, "program != ''") for each in (store, *homes.values()))
    return made


def listed(counts, names):
    return ", ".join(f"{name} {counts[name]:,}" for name in names)


@click.command(help=__doc__)
@click.option("--keys", default=50_000, show_default=True, help="Inputs in all, a fifth for each player.")
@click.option("--seed", default=0, show_default=True)
def main(keys, seed):
    with tempfile.TemporaryDirectory() as folder, Inbox() as inbox:
        root = Path(folder)
        server, tables, homes = FullServer(root, inbox), [], {}
        players = {
            "boards at home": partial(press_keys, at_home(root / "boards")),
            "lines at home": partial(type_lines, at_home(root / "lines", "--plain")),
        }
        for face in ("boards", "lines"):
            add_the_bot(root / face)
            homes[face] = Store(root / face / "games.sqlite")
        for name, face in FACES.items():
            stock(server.store(), server.player(name))
            server.set_pace(name, "instant" if face == "web" else "fast")
            players[f"{face} served"] = partial(visit, server, tables, name)
        for store in (server.store(), *homes.values()):
            note_moves(store)
        server.deal("caboose", "ann", invited=ABSENT)  # so that even a short run has a notice
        with server, ThreadPoolExecutor(len(players)) as threads:
            runs = {
                who: threads.submit(play, f"{seed} {who}", keys // len(players))
                for who, play in players.items()
            }
        failures = [
            f"{who}: {type(error).__name__}: {error}"
            for who, run in runs.items()
            if (error := run.exception())
        ]
        failures += server.crashes() + re.findall(".*(?:session crashed|is started again).*", server.log)
        if failures:
            sys.exit("\n\n".join(failures))
        made, seen = moves_made(server, homes), {who: run.result() for who, run in runs.items()}
    click.echo(f"Screens: {listed(seen['boards at home'] + seen['boards served'], SCREENS)}")
    click.echo(f"Lines: {listed(seen['lines at home'] + seen['lines served'], QUESTIONS)}")
    click.echo(f"Pages: {listed(seen['web served'], PAGES)}")
    click.echo(f"Statuses: {listed(seen['web served'], sorted(seen['web served'].keys() - PAGES))}")
    click.echo(f"Moves: {listed(made, made)}\nNotices: {len(inbox.taken):,}")
    if not (all(made.values()) and inbox.taken):
        sys.exit("That reached too little. Give it more keys.")
    click.echo(f"{keys:,} inputs gave no crash, traceback, 5xx, hang or blank screen.")


if __name__ == "__main__":
    main()
