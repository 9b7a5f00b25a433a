"""What to do about a fault of our own."""

import traceback
from contextlib import suppress
from pathlib import Path

from ..core.game import GameFault
from .identity import Identity
from .values import StoreError


def report(error: BaseException, me: Identity, log: Path) -> str:
    """Log it, and return what to tell the player. A visitor is told nothing of the host's files."""
    if isinstance(error, StoreError) and not me.link:
        return f"tabletui: {error}"
    where = "could not be written to"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            traceback.print_exception(error, file=file)
        where = "are in"
    name = "the host's crash log" if me.link else log
    if isinstance(error, GameFault):
        return f"tabletui: {error}\nYour game is safe. The details {where} {name}"
    return f"tabletui: something went wrong, but your game is safe.\nThe details {where} {name}"
