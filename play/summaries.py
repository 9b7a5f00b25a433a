"""A saved game in a few words, for lists."""

import time

from ..core.registry import GAMES
from ..core.wording import count
from ..saves.saved_game import SavedGame
from ..saves.seats import without_you

UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("min", 60))


def title(saved: SavedGame) -> str:
    return GAMES[saved.game].about.title if saved.game in GAMES else saved.game


def lineup(saved: SavedGame) -> str:
    return ", ".join(f"{seat.name} {seat.score}" for seat in without_you(saved.seats))


def status(saved: SavedGame, player: int) -> str:
    mine = [saved.seats[seat] for seat in saved.seats_of(player)]
    if saved.waiting:
        words = "Waiting for players"
    elif mine and all(seat.resigned for seat in mine):
        words = "Resigned"
    elif saved.finished and len(mine) == 1 and len(saved.seats) > 1:
        words = "Won" if mine[0].won else "Lost"
    elif saved.finished:
        words = "Finished"
    else:
        words = saved.progress
    if saved.origin == "tutorial":
        return f"{words}, lesson"
    words = f"{words}, daily" if saved.daily else words
    return f"{words}, assisted" if saved.assisted_for(player) else words


def age(saved: SavedGame) -> str:
    seconds = time.time() - saved.updated
    for unit, length in UNITS:
        if seconds >= length:
            return f"{count(int(seconds // length), unit)} ago"
    return "just now"
