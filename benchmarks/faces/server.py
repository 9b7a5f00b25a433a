"""A server with all that it can run: the web, notices to an inbox on loopback, and an outside bot."""

import socket
from contextlib import suppress

from support.hosting import DAY, enrol
from support.outside_bots import EXAMPLES
from support.ssh import HOST, Server, key_of
from tabletui.core.game import BadInput
from tabletui.core.registry import open_box
from tabletui.play.people import admission
from tabletui.play.table.new_game import NewGame, Terms
from tabletui.play.table.table import Table
from tabletui.saves.hosted.people import moderation
from tabletui.saves.seats import OPEN, OUTSIDE, YOU, Seat
from tabletui.saves.store import Store

from .web_monkey import Browser

BOT = "starter.py"


def add_the_bot(folder):
    (folder / "bots").mkdir(parents=True)
    (folder / "bots" / BOT).symlink_to(EXAMPLES / BOT)


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


class FullServer(Server):
    """It has the same ports each time that it is started."""

    def __init__(self, home, inbox):
        self.web_port = free_port()
        super().__init__(home, "--port", free_port(), "--web", self.web_port, "--notify", inbox.url())
        add_the_bot(home / "server")

    def store(self):
        return Store(self.home / "server" / "games.sqlite")

    def player(self, name):
        return enrol(self.store(), name, key_of(name).get_fingerprint())

    def set_pace(self, name, pace):
        (folder := self.home / "server" / "players").mkdir(exist_ok=True)
        (folder / f"{self.player(name)}.toml").write_text(f'pace = "{pace}"')

    def browser(self, name):
        return Browser(self.web_port, admission.new_browser(self.store(), self.player(name), ""))

    def deal(self, game, host, *others, invited=None, turn_seconds=DAY):
        """Seat these people and the outside bot. The game is a shared table unless the host is alone."""
        store, opened = self.store(), [Seat(OPEN) for _ in others]
        if invited:
            opened.append(Seat(OPEN, kept_for=self.player(invited)))
        seats = Seat(YOU), *opened, Seat(OUTSIDE, program=BOT)
        new = NewGame(open_box(game), seats, shared=bool(opened), terms=Terms(turn_seconds))
        saved = Table.begin(store, self.player(host), host, new).saved
        for name in others:
            Table.open(store, self.player(name), saved.id).join(name)
        return saved

    def table(self, name, saved):
        return Table.open(self.store(), self.player(name), saved.id)

    def close(self, saved):
        """As `tabletui host close` does. A game that has already ended is left as it is."""
        with suppress(BadInput):
            moderation.close(self.store().database, saved)

    def crashes(self):
        logs = [log.read_text() for log in self.home.rglob("crash.log")]
        return [*logs, self.log] if "Traceback" in self.log else logs
