"""What a player is told of a fault. A visitor to a server is told no secret, and nothing of its files."""

import traceback
from contextlib import suppress
from pathlib import Path

from ..core.game import GameFault
from .identity import Identity
from .values import StoreError


def in_words(error: BaseException, me: Identity, log: Path) -> str:
    """What to say of an error after which the player goes on. What a visitor may not read is logged."""
    if me.link and (words := _in_place_of(error, me)):
        _write(error, log)
        return words
    return str(error)


def report(error: BaseException, me: Identity, log: Path) -> str:
    """Log an error that ends the app, and return what to tell the player."""
    if isinstance(error, StoreError) and not me.link:
        return f"tabletui: {error}"
    where = "are in" if _write(error, log) else "could not be written to"
    name = "the host's crash log" if me.link else log
    if isinstance(error, GameFault) and not me.link:
        return f"tabletui: {error}\nYour game is safe. The details {where} {name}"
    return f"tabletui: something went wrong, but your game is safe.\nThe details {where} {name}"


def may_hold_a_secret(error: BaseException) -> bool:
    """What a plug-in raised may name a hidden card."""
    return any(isinstance(each, GameFault) and each.__cause__ for each in (error, error.__cause__))


def _in_place_of(error: BaseException, me: Identity) -> str:
    """Other words for an error that a visitor may not read, or else nothing."""
    if may_hold_a_secret(error):
        return "This game has a fault, which is in the host's crash log. Nothing is lost."
    if isinstance(error, StoreError) and (file := me.store.database.path) and str(file.parent) in str(error):
        return "The server cannot use its saved games just now. Try again, or tell its host."
    return ""


def _write(error: BaseException, log: Path) -> bool:
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            traceback.print_exception(error, file=file)
        return True
    return False
