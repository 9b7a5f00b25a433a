"""Runs the app on a real terminal."""

import gc
import sys
import threading
import traceback
from contextlib import suppress

from ..play.opening import Opening, ToLines
from ..play.values import StoreError
from .app import Tabletui
from .session import Session


def run(session: Session, first: Opening) -> int | ToLines:
    """Return the exit status, or where to carry on in lines, once the terminal is as it was."""
    # A thinking bot hands over to the keys ten times sooner than it would by default.
    sys.setswitchinterval(0.0005)
    # What is imported lives for ever, and scanning it for garbage would stall a key now and then.
    gc.freeze()
    gc.enable()
    gc.set_threshold(10_000)  # drawing makes many objects that are soon freed, and few cycles
    app = Tabletui(session, first)
    threading.excepthook = lambda died: app.crash(died.exc_value or RuntimeError(died.thread))
    farewell = app.run()
    if (error := app.failure) is None:
        if farewell:
            print(farewell)
        return app.to_lines or 0
    if isinstance(error, StoreError) and not session.client.link:
        print(f"tabletui: {error}", file=sys.stderr)
        return 1
    where = "could not be written to"
    with suppress(OSError):
        session.crash_log.parent.mkdir(parents=True, exist_ok=True)
        with session.crash_log.open("a", encoding="utf-8") as log:
            traceback.print_exception(error, file=log)
        where = "are in"
    log_name = "the host's crash log" if session.client.link else session.crash_log
    print(
        f"tabletui: something went wrong, but your game is safe.\nThe details {where} {log_name}",
        file=sys.stderr,
    )
    return 1
