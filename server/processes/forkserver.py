"""A program that loads the app once, and forks the server's other processes. They share its memory.

multiprocessing's fork server dies if a fork fails, and its children then seem to have died too.
It also takes the host's environment, and imports from the working directory.

A request comes on standard input, which is a socket. It carries a status socket, a link to the server, and
a visitor's terminal, or else a pulse. For the web, its listening sockets follow.

On the status socket waits a `Visit`, a study's `Job`, the worker's `Home` or the `WebOptions`. The answer
there is a line with the process's id, or with minus the error number. As it ends it writes its exit status,
with the reason after it if the visitor was turned away.
"""

import gc
import os
import pickle
import pkgutil
import signal
import socket
import traceback
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from ...core.bots.match import bot_of, play_out
from ...core.game import MADE_BOARD, Setup
from ...core.plugins import BUILT_IN
from ...core.registry import open_box, released_boxes
from ...core.rule_book import sections
from ...saves.home import Home
from ...tui import screens
from ...tui.games.looks import board_type
from ...tui.widgets.rule_book import blocks_of
from ..machine.lifeline import signal_on_activity
from ..visitor.main import play
from ..web.options import WebOptions
from ..worker.main import work
from .study import study
from .study_job import Job

MOST_DESCRIPTORS = 64


def main() -> None:
    # If it has been stopped, it wakes to take a request, or to find that the server has gone.
    signal_on_activity(0, signal.SIGCONT)
    _preload()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that children leave no zombies
    requests = socket.socket(fileno=0)
    # An error on this socket means that the server has stopped.
    with suppress(ConnectionError):
        requests.sendall(b"ready")
        while True:
            message, descriptors, _, _ = socket.recv_fds(requests, 1, MOST_DESCRIPTORS)
            if not message:
                return
            if len(descriptors) == message[0]:
                _fork(*descriptors)
            for descriptor in descriptors:
                os.close(descriptor)


def _preload() -> None:
    for screen in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(screen.name)
    import_module(MADE_BOARD.partition(":")[0])
    # A plug-in is not played here, where its fault would keep everybody out.
    for game_id in BUILT_IN:
        board_type(game_id)
        released_boxes(game_id)
        for section in sections(game_id).values():
            blocks_of(section)
        # One game fills the judges' tables, which each visitor would otherwise work out again.
        game = open_box(game_id).game
        list(play_out(game, Setup(2, ""), [bot_of(game, "normal")] * 2))
    # Collecting garbage writes to every object, which would copy every shared page.
    gc.freeze()


def _fork(status: int, *descriptors: int) -> None:
    try:
        if os.fork() == 0:
            _run_child(status, *descriptors)
    except OSError as error:
        with suppress(OSError):
            os.write(status, f"-{error.errno}\n".encode())


def _run_child(status: int, link: int, terminal_or_pulse: int = -1, *listeners: int) -> NoReturn:
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        with os.fdopen(status, "rb", closefd=False) as file:
            job = pickle.load(file)
        # The server writes no more here, and closes its end only as it ends.
        signal_on_activity(status, signal.SIGKILL)
        os.write(status, f"{os.getpid()}\n".encode())
        connection = socket.socket(fileno=link)
        # Drop the inherited request socket, so that a request to a dead fork server fails at once.
        os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), 0)
        os.close(nothing)
        if isinstance(job, Home):
            outcome = work(job, connection, socket.socket(fileno=terminal_or_pulse))
        elif isinstance(job, WebOptions):
            from ..web.main import serve_pages  # which needs the extra `club`

            outcome = serve_pages(job, connection, socket.socket(fileno=terminal_or_pulse), listeners)
        elif isinstance(job, Job):
            outcome = study(job, connection)
        else:
            outcome = play(job, terminal_or_pulse, connection)
        os.write(status, str(outcome).encode())
    except Exception:
        os.write(status, traceback.format_exc().encode(errors="replace"))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
