"""Opens a face on this machine. It does without click, which would slow the start."""

import gc
import os
import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from ..core.game import BadInput
from ..core.wording import listed
from ..play.client import Client
from ..play.opening import Opening
from ..play.outside.folder import BotFolder
from ..saves.database import CannotWrite
from ..saves.home import Home
from ..saves.players import LOCAL
from ..saves.store import Store
from ..saves.texts.settings import SettingsFile
from ..saves.waiting import once_unlocked
from ..tui.session import Session, Terminal
from .process import running_a_command

if TYPE_CHECKING:
    from ..lines.console import Console


class Flags(Struct, frozen=True):
    """`--ascii`, `--plain` and `--player`."""

    ascii: bool = False
    plain: bool = False
    player: str | None = None


def open_menu() -> None:
    """Run `tabletui` with no arguments."""
    with running_a_command():
        launch(lambda client: None, Flags(), may_be_new=True)


def launch(opening: Callable[[Client], Opening], flags: Flags, *, may_be_new: bool = False) -> None:
    """Open the boards or plain lines at `opening`, and exit. `may_be_new` lets `--player` make a profile."""
    files = Home.find(os.environ)
    client = _impatient_client(files)
    in_lines = flags.plain or client.wants_lines(os.environ.get("TERM", ""))

    def check_terminal() -> None:
        if not (in_lines or (sys.stdin.isatty() and sys.stdout and sys.stdout.isatty())):
            raise BadInput("playing needs a terminal; over SSH, use 'ssh -t'. --plain needs none")

    def as_the_player() -> Opening:
        choose_player(client, flags.player, may_be_new=may_be_new)
        return opening(client)

    def say_that_it_waits() -> None:
        check_terminal()
        print("Another program has locked the saved games. Waiting for it; Ctrl+C gives up.", flush=True)

    if may_be_new:
        check_terminal()  # first, so that a refused command makes no profile
    first = once_unlocked(as_the_player, say_that_it_waits)
    check_terminal()
    if not in_lines:
        # Importing makes no garbage, and looking for some would take a tenth of the start.
        gc.disable()
        from ..tui.run import run

        outcome = run(Session(client, files.crash_log, local_terminal(flags.ascii)), first)
        if isinstance(outcome, int):
            sys.exit(outcome)
        first = outcome.opening
    from ..lines import run as lines

    sys.exit(lines.run(client, first, console(), files.crash_log))


@cache
def console() -> "Console":
    """The process's only console. A second would miss what this one has read ahead."""
    from ..lines.console import Console

    return Console()


def choose_player(client: Client, name: str | None, *, may_be_new: bool) -> None:
    """Switch to the profile that `--player` names, if it was given."""
    if name is None:
        return
    if (player := client.profiles.find(name)) is None:
        if not may_be_new:
            known = listed(client.profiles.names().values(), "or")
            raise BadInput(f"there is no profile {name!r}; choose {known}")
        player = client.profiles.add(name)
        print(f"Made a new profile, {name}.", file=sys.stderr)
    client.profiles.switch_to(player)


def local_terminal(insists_on_ascii: bool) -> Terminal:
    environ = dict(os.environ)
    # Python quietly turns the C locale into C.UTF-8, which says nothing of the terminal.
    if sys.flags.utf8_mode and environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8"):
        del environ["LC_CTYPE"]
    return Terminal.described_by(environ, insists_on_ascii=insists_on_ascii)


def _impatient_client(files: Home) -> Client:
    """A face's client, which gives up quickly under a lock, and keeps to memory if nothing can be saved."""
    try:
        store, unsaved_because = Store(files.store), ""
    except CannotWrite as error:
        store, unsaved_because = Store(None), str(error)
    settings, bots = SettingsFile(files.settings), BotFolder.at_home(files)
    return Client(LOCAL, store, settings, files.cache, unsaved_because=unsaved_because, bots=bots)
