"""Runs the app on a real terminal."""

import gc
import sys
import threading

from ..play import crash
from ..play.opening import Opening, ToLines
from .app import Tabletui
from .session import Session


def run(session: Session, first: Opening) -> int | ToLines:
    """Return the exit status, or where to carry on in lines, once the terminal is as it was."""
    # A thinking bot hands over to the keys ten times sooner than it would by default.
    sys.setswitchinterval(0.0005)
    # What is imported lives for ever, and scanning it for garbage would stall a key now and then.
    gc.freeze()
    gc.enable()
    # Drawing makes many objects that are soon freed, so collect seldom. But a closed screen is all cycles
    # of old objects, so take the generations in turn: by default, a hundred such screens would pile up.
    gc.set_threshold(10_000, 0, 0)
    app = Tabletui(session, first)
    threading.excepthook = lambda died: app.crash(died.exc_value or RuntimeError(died.thread))
    farewell = app.run()
    if (error := app.failure) is None:
        if farewell:
            print(farewell)
        return app.to_lines or 0
    print(crash.report(error, session.client, session.crash_log), file=sys.stderr)
    return 1
