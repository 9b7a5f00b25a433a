"""Kill a server's processes with `kill -9`, while people play on all three faces and notices are sent.

Linux only. `saves.py kills` does the same to the app at home.

uv run --group test python benchmarks/kills.py
"""

import ctypes
import os
import random
import re
import signal
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from threading import Timer

import click

from tabletui.core.description import said
from tabletui.core.log import in_full, turns
from tabletui.lines.speech import speakable
from tabletui.saves.hosted import subscriptions

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from faces.players import AtABoard, InLines, OnTheWeb
from faces.server import BOT, FullServer

from support.inbox import Inbox
from support.ssh import children

VICTIMS = "server", "worker", "web", "visitor", "outside bot"
ABSENT = "dee"  # who never comes, and so is sent notices
# Every move of Kit & Caboodle is told in one of these ways, on every face.
MOVE = re.compile(r"(?:rolled|scored \d+ in|took a zero in) [^.;]+(?=[.;])")
TRIES = 400
# The fork server, the worker, the web's 3, 4 visitors, 2 for a review, and 2 for the bot in each of 6 games.
MOST_PROCESSES = 23
PR_SET_CHILD_SUBREAPER = 36


def until(condition, complaint, meanwhile=lambda: time.sleep(0.05)):
    """Tries are counted, and not seconds, so that a pause of the machine fails nothing."""
    for _ in range(TRIES):
        if condition():
            return
        meanwhile()
    raise AssertionError(complaint())


def moves_told(text):
    return {speakable(f"{words}.") for words in MOVE.findall(" ".join(text.split()))}


def moves_stored(table):
    game, names, told = table.game, table.saved.names, []
    for turn in turns(table.timeline):
        told += [event.sentence(names) for event in turn.events]
        if turn.finished and turn.seat is not None:
            told += [
                in_full(table.timeline, turn, names),
                said(game.recap(turn.events, turn.seat, turn.after), names),
            ]
    return moves_told(" ".join(told))


def descendants(pid):
    with suppress(OSError):
        return [each for child in children(pid) for each in (child, *descendants(child))]
    return []


def command_of(pid):
    """Empty, once it has ended."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/cmdline").read_text().replace("\0", " ")
    return ""


def orphans(server):
    """Whatever has outlived its parent, and so has been handed to this process."""
    commands = {pid: command_of(pid) for pid in children(os.getpid()) if pid != server.process.pid}
    return {pid: command for pid, command in commands.items() if command and not command.startswith("ssh ")}


def check_that_none_is_left(server):
    until(lambda: not orphans(server), lambda: f"left behind: {orphans(server)}")
    assert len(ours := descendants(server.process.pid)) <= MOST_PROCESSES, [*map(command_of, ours)]


def victims(server, kind):
    """The ids of those processes of one kind that our server has running."""
    web = int(re.findall(r"pages are served by process (\d+)", server.log)[-1])
    ours = [server.process.pid, *descendants(server.process.pid)]
    ids = {
        "server": [server.process.pid],
        "worker": [server.worker()],
        "web": [web],
        "visitor": [pid for pid in server.sessions() if pid != web],
        "outside bot": [pid for pid in ours if BOT in command_of(pid)],
    }
    return [pid for pid in ids[kind] if pid in ours]


def play(players, pause=0.2):
    """A board takes a key that comes any sooner for a held one."""
    for player in players:
        player.play()
    time.sleep(pause)


class Games:
    """Each face has a player at one shared table, and another in a game of their own, all with the bot."""

    def __init__(self, server):
        self.server, self.shown = server, Counter()
        together, alone = (
            [AtABoard(server, board), InLines(server, lines, "plain"), OnTheWeb(server, web)]
            for board, lines, web in (("ann", "ben", "cy"), ("eve", "flo", "gus"))
        )
        self.players, self._parties = together + alone, [together, *([each] for each in alone)]

    def table(self, player):
        return self.server.table(player.name, player.game)

    def deal(self):
        """Replace each game that has ended, or has lost its outside bot."""
        dealt = []
        for party in self._parties:
            if party[0].game:
                old = self.table(party[0])
                if not (old.saved.finished or old.saved.seats[-1].fault):
                    continue
                self.server.close(old.saved)
            game = self.server.deal("caboodle", *(player.name for player in party))
            for player in party:
                player.sit(game)
            dealt += party
        self.play_a_round(dealt)

    def play_a_round(self, players):
        """Go on until each has made a move of their own, or their game has ended."""
        since = {player: self.table(player).timeline.cursor for player in players}

        def has_moved(player):
            table = self.table(player)
            movers = {step.seat for step in table.timeline.played[since[player] + 1 :]}
            return table.saved.finished or table.own_seat in movers

        def have_all_moved():
            for player in [*filter(has_moved, since)]:
                del since[player]
            return not since

        until(
            have_all_moved,
            lambda: f"no move by {[(each.name, each.look()[-300:]) for each in since]}",
            lambda: play([each for each in players if each.game in [other.game for other in since]]),
        )

    def check_the_store(self):
        """What was shown is read first, since some of the games may be going on."""
        shown = {player: moves_told(player.look()) for player in self.players}
        with self.server.store().database.transaction() as sql:
            assert sql.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        for player, moves in shown.items():
            lost = moves - moves_stored(self.table(player))
            assert not lost, f"{player.name} was shown {lost}, which the store lacks"
            self.shown[player.face] += len(moves)


class Notices:
    """Gives an absent member a turn, an invitation and a result to be told of, around each kill."""

    def __init__(self, server, inbox):
        self._server, self._inbox, self._host = server, inbox, OnTheWeb(server, "hal")
        server.set_pace("hal", "instant")
        self._topic = subscriptions.topic(server.store().database, server.player(ABSENT))
        self.due = []  # the first words of each, and its table's code
        inbox.refuses = lambda topic: time.sleep(0.3)  # so that kills find some on their way

    def cause(self):
        server, host = self._server, self._host
        last = host.game
        host.sit(server.deal("caboodle", host.name, ABSENT))
        host.play()
        until(lambda: server.table(ABSENT, host.game).turn == 1, host.look, lambda: play([host], 0.05))
        self.due += [
            ("Your turn", host.game.code),
            ("hal invites", server.deal("rails", "hal", invited=ABSENT).code),
        ]
        if last:
            server.close(last)
            self.due.append(("The host closed", last.code))

    def arrivals(self):
        """How many times each has come."""
        texts = [text for topic, text in self._inbox.taken if topic == self._topic]
        return [
            sum(text.startswith(words) and text.endswith(code) for text in texts) for words, code in self.due
        ]


def kill_in_mid_play(server, games, kind, dice):
    ids = []
    while not ids:  # a bot is started only when it is to move
        games.deal()
        for _ in range(dice.randrange(8)):
            play(games.players)
        ids = victims(server, kind)
    victim, players = dice.choice(ids), dice.sample(games.players, len(games.players))
    # A terminal's key is still on its way as the timer starts, and a browser waits for its page meanwhile.
    for player in players:
        if player.face != "web":
            player.play()
    Timer(dice.random() * 0.03, os.kill, (victim, signal.SIGKILL)).start()
    play([player for player in players if player.face == "web"])
    until(lambda: not command_of(victim), lambda: f"{victim} lives on")


def kill_and_check(server, games, notices, kind, dice):
    notices.cause()
    kill_in_mid_play(server, games, kind, dice)
    games.check_the_store()
    check_that_none_is_left(server)
    if kind == "server":
        server.__exit__(None, None, None)
        server.__enter__()
    games.play_a_round(games.players)
    until(lambda: all(notices.arrivals()), lambda: f"of {notices.due[-3:]}, came {notices.arrivals()[-3:]}")


@click.command(help=__doc__)
@click.option("--times", default=100, show_default=True)
@click.option("--seed", default=0, show_default=True)
def main(times, seed):
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    dice = random.Random(seed)
    kinds = [VICTIMS[number % len(VICTIMS)] for number in range(times)]
    dice.shuffle(kinds)
    with tempfile.TemporaryDirectory() as folder, Inbox() as inbox:
        with FullServer(Path(folder), inbox) as server:
            games, notices = Games(server), Notices(server, inbox)
            try:
                for number, kind in enumerate(kinds, start=1):
                    click.echo(f"{number} of {times}: the {kind}", err=True)
                    kill_and_check(server, games, notices, kind, dice)
            finally:
                for player in games.players:
                    player.leave()
        check_that_none_is_left(server)
        if crashes := server.crashes():
            sys.exit("\n\n".join(crashes))
    arrivals = notices.arrivals()
    click.echo(f"{times} kills: {', '.join(f'{kind} {kinds.count(kind)}' for kind in VICTIMS)}.")
    click.echo("The store always opened, every game went on, and no process was left behind.")
    shown = ", ".join(f"{face} {count:,}" for face, count in games.shown.items())
    click.echo(f"Moves that had been shown, and were found in the store, summed over the kills: {shown}.")
    click.echo(f"All {len(arrivals)} notices came, {sum(count > 1 for count in arrivals)} of them twice.")
    if not all(games.shown.values()):
        sys.exit("A face was never seen to show a move.")


if __name__ == "__main__":
    main()
