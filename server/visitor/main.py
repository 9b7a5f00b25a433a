"""One visitor's own process: the same app as at home, on a pseudo-terminal."""

import fcntl
import os
import signal
import socket
import sys
import termios
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from ...core.game import BadInput
from ...lines import run as lines
from ...lines.console import Console
from ...lines.dialogue import Quit
from ...play.client import Client
from ...play.link import OnlinePlayer
from ...play.opening import Invitation, Opening
from ...play.outside.folder import BotFolder
from ...play.people import admission
from ...saves.database import StoreError
from ...saves.hosted import club, tables
from ...saves.hosted.codes import Guesser
from ...saves.store import Store
from ...saves.texts.settings import SettingsFile
from ...saves.waiting import once_unlocked
from ...tui.run import run
from ...tui.session import Session, Terminal
from ..keys.lists import check_not_shut_out
from ..link import Link
from ..machine import this_process
from ..machine.resources import cores_are_full
from . import status
from .visit import Visit

T = TypeVar("T")

ERASE_THE_LAST_LINE = "\x1b[A\x1b[2K"


def play(visit: Visit, descriptor: int, connection: socket.socket) -> str:
    """Run a visit. Return its exit status, and after it the reason, if the visitor is turned away."""
    terminal = Terminal.described_by({**visit.environ, "SSH_TTY": os.ttyname(descriptor)})
    _attach_terminal(descriptor)
    bots = BotFolder.of_server(visit.home)
    # Nothing of the host's environment may shape what a visitor sees.
    os.environ.clear()
    os.environ.update(visit.environ)
    # If memory runs out after all, Linux should end one session rather than the server.
    this_process.set_oom_score(500)
    console = Console()
    try:
        if visit.status:
            _print_status(visit, console)
            return "0"
        client = _arrive(visit, connection, console, bots)
    except (KeyboardInterrupt, Quit):
        return "0"
    except BadInput as error:
        print(f"tabletui: {error}")
        return f"2 {error}"
    except StoreError as error:
        print("tabletui: the server cannot use its saved games. Please tell its host.")
        return f"1 {str(error).splitlines()[0]}"
    first: Opening = Invitation(visit.code) if visit.code else None
    try:
        if not (visit.plain or client.wants_lines(visit.environ.get("TERM", ""))):
            outcome = run(Session(client, visit.home.crash_log, terminal, cores_are_full), first)
            if isinstance(outcome, int):
                return str(outcome)
            first = outcome.opening
        with console.watching_the_typing() if visit.has_a_terminal else nullcontext():
            return str(lines.run(client, first, console, visit.home.crash_log))
    finally:
        with suppress(OSError):  # the terminal may have gone
            if last_words := client.account.leave():
                print(last_words, flush=True)


def _arrive(visit: Visit, connection: socket.socket, console: Console, bots: BotFolder) -> Client:
    home = visit.home
    store = Store(home.store)
    if visit.code:
        # First, so that a wrong code leaves no player behind.
        _patiently(
            partial(tables.with_code, store, visit.code, Guesser(visit.arrival.address, visit.arrival.key))
        )
    known = _recognise(visit, store, console)
    secret = _patiently(lambda: club.daily_secret(store.database))
    player = known or _patiently(partial(admission.admit_as_a_visitor, store, visit.suggested_name))
    name = store.players.name(player)
    taken_name = "" if known or name == visit.suggested_name else visit.suggested_name
    arrival = replace(visit.arrival, newcomer=not known, taken_name=taken_name)
    link = Link(connection, OnlinePlayer(player, name), arrival, visit.limits.allowance, home.components)
    settings = SettingsFile(home.config / f"{player}.toml")
    client = Client(player, store, settings, home.cache, link, daily_secret=secret, bots=bots)
    if visit.arrival.key:
        with suppress(BadInput):  # the menu says why there is no room
            _patiently(client.account.take_a_place)
    return client


def _print_status(visit: Visit, console: Console) -> None:
    """Answer `ssh host status`. This makes no player, and tells the hub of nobody."""
    store = Store(visit.home.store)
    # A script, which has no terminal, must not be left waiting at a question.
    if (player := _recognise(visit, store, console if visit.has_a_terminal else None)) is None:
        print(status.STRANGER, flush=True)
        return
    waiting = _patiently(partial(status.waiting_tables, store, player, visit.arrival.addresses))
    print(*waiting, sep="\n", flush=True)


def _recognise(visit: Visit, store: Store, console: Console | None) -> int | None:
    """The player who has this visitor's key or pass. With a console, they may be asked for the pass.

    `BadInput` says why they may not come in. The list of members was applied as they logged in.
    """

    def look_up(words: str) -> int:
        return _patiently(partial(admission.known_by_pass, store, visit.arrival.address, words))

    def erase_and_look_up(words: str) -> int:
        """Or the pass would be on the screen after they have left. Plain lines never move the cursor."""
        if visit.has_a_terminal and (visit.status or not visit.is_in_lines):
            print(ERASE_THE_LAST_LINE, end="", flush=True)
        return look_up(words)

    if visit.pass_given:
        player = look_up(visit.pass_given)
    elif console and _patiently(lambda: admission.is_asked_for_a_pass(store, visit.arrival.key)):
        player = lines.ask_for_a_pass(console, erase_and_look_up)
    else:
        player = _patiently(lambda: admission.known_by_key(store, visit.arrival.key))
    if player is not None:
        _patiently(partial(check_not_shut_out, store, player, visit.blocked))
    return player


def _patiently(use_the_store: Callable[[], T]) -> T:
    words = "The server's saved games are locked. Trying again; Ctrl+C leaves."
    return once_unlocked(use_the_store, partial(print, words, flush=True))


def _attach_terminal(descriptor: int) -> None:
    """Make the pseudo-terminal this process's own, so that a hang-up or a resize reaches it."""
    os.setsid()
    # A script that put the server in the background has had this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_IGN)  # or Ctrl+\ would dump core on the host
    fcntl.ioctl(descriptor, termios.TIOCSCTTY, 0)
    # Textual reads and writes the originals, which are still the fork server's.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(descriptor, number)
        stream = os.fdopen(number, "w" if number else "r", encoding="utf-8", errors="replace", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    os.close(descriptor)
