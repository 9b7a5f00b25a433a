"""A player of Kit & Caboodle for each face, who takes the defaults, and comes back when cut off.

`sit` goes to a game, `play` answers whatever is asked, and `look` returns the log that has been shown.
"""

import re
from contextlib import suppress
from http.client import HTTPException

from support.monkey import read_for, served
from support.terminal import ENTER
from support.web import moves_in, revision_in, words_in


class InATerminal:
    game = None

    def __init__(self, server, name, *command):
        server.set_pace(name, "fast")
        self.name, self._ssh, self._command, self._terminal = name, served(server, name), command, None

    def sit(self, game):
        self.leave()
        self.game = game  # one of their own is the menu's default
        self._terminal = self._ssh(*self._command, *(["join", game.code] if game.shared else []))

    def play(self):
        if self._terminal.process.poll() is not None:
            self.sit(self.game)
        self.look()
        self._terminal.send(self._key(self._terminal))

    def look(self):
        read_for(self._terminal, 0.02)
        while self._terminal.read(0):  # even if the client has ended
            pass
        return self._told(self._terminal)

    def leave(self):
        if self._terminal:
            self._terminal.__exit__()


class AtABoard(InATerminal):
    face = "boards"

    def _key(self, terminal):
        if "Continue" in terminal.text or "Roll the dice" in terminal.text or "Roll 3" in terminal.text:
            return ENTER
        return "r" if "r Roll" in terminal.text else ""

    def _told(self, terminal):
        """The rows within the log's frame."""
        title = re.search(r"╭─ What happened ─*╮", terminal.text)
        before, after = (terminal.text[: title.start()], terminal.text[title.end() :]) if title else ("", "")
        left = len(before.rpartition("\n")[2])
        rows = after.partition("\n" + " " * left + "╰")[0].splitlines()[1:]
        return " ".join(row[left + 1 :].partition("│")[0] for row in rows)


class InLines(InATerminal):
    face = "lines"

    def _key(self, terminal):
        question = terminal.raw.rpartition(b"\r\n\r\n")[2]  # an empty line is the echo of the last Enter
        return ENTER if b"Enter" in question and b"Rematch" not in question else ""

    def _told(self, terminal):
        return terminal.raw.decode()


class OnTheWeb:
    face, game = "web", None

    def __init__(self, server, name):
        server.set_pace(name, "fast")
        self.name, self._browser = name, server.browser(name)

    def sit(self, game):
        self.game, self._page, self._logs = game, "", ""

    def play(self):
        moves, address = moves_in(self._page), f"/games/{self.game.id}"
        form = {"move": moves[0], "revision": revision_in(self._page)} if moves else None
        with suppress(ConnectionError, HTTPException):
            self._page = self._browser.open(address, form)
            self._logs += words_in("<body" + self._page.partition('id="log"')[2])

    def look(self):
        return self._logs

    def leave(self):
        self._browser.close()
