"""A saved game and the standing of its result, in a few words."""

import time
from collections.abc import Callable

from ..core.registry import GAMES
from ..core.wording import count, listed
from ..saves.saved_game import SavedGame
from ..saves.seats import without_you

UNITS = (("year", 365 * 86400), ("day", 86400), ("hour", 3600), ("min", 60))
UNRATED_BECAUSE = {"outside bot": "an outside bot", "custom components": "the host's own components"}


def title(saved: SavedGame) -> str:
    return GAMES.lid(saved.game).about.title if saved.game in GAMES else saved.game


def lineup(saved: SavedGame) -> str:
    return ", ".join(f"{seat.name} {seat.score}" for seat in without_you(saved.seats))


def status(saved: SavedGame, player: int) -> str:
    mine = [saved.seats[seat] for seat in saved.seats_of(player)]
    if saved.waiting:
        words = "Waiting for players"
    elif len(mine) == 1 and mine[0].won and len(saved.seats) > 1:
        words = "Won"
    elif mine and all(seat.resigned for seat in mine):
        words = "Resigned"
    elif saved.closed:
        words = "Closed"
    elif saved.finished and len(mine) == 1 and len(saved.seats) > 1:
        words = "Lost"
    elif saved.finished:
        words = "Finished"
    else:
        words = saved.progress
    if saved.origin == "tutorial":
        return f"{words}, lesson"
    fixed = {seat.settlement.why for seat in mine if seat.settlement}
    marks = {
        "daily": bool(saved.daily),
        "assisted": saved.assisted_for(player),
        "settled": "judged" in fixed,
        "void": "void" in fixed and not saved.assisted_for(player),
        "stand-in": any(seat.stood_in for seat in saved.seats),
    }
    return ", ".join([words, *(mark for mark, applies in marks.items() if applies)])


def whether_it_counts(saved: SavedGame, player: int, shorten: Callable[[str], str] = str) -> str:
    """The standing of a finished game's result, for one of its players or a watcher."""
    own = saved.seats[next(iter(saved.seats_of(player)), 0)]
    why = own.settlement.why if own.settlement else None
    alone = len(saved.seats_played_by(player)) <= 1
    if why == "judged" and (alone or saved.assisted):
        return "Assisted: counts as it was settled"
    if (saved.assisted or (own.assisted and alone)) and not saved.has_a_result(own):
        return "Assisted: not in records"
    if saved.origin != "fair":
        return f"{saved.origin.capitalize()}: not in records"
    if why == "void" and not own.assisted:
        return "Void: not in records"
    if helped := who_had_help(saved, shorten):
        return helped
    return f"{'With a stand-in' if stand_ins(saved) else 'Finished'}: counts in records"


def why_it_will_not_count(saved: SavedGame) -> str:
    """A warning for whoever comes to a shared table, and so did not set it up. As a rule there is none."""
    if saved.shared and not saved.finished and (cause := UNRATED_BECAUSE.get(saved.origin)):
        return f"This table has {cause}, so its game will not count in records or ratings."
    return ""


def who_had_help(saved: SavedGame, shorten: Callable[[str], str] = str) -> str:
    names = [shorten(saved.names[n]) for n, seat in enumerate(saved.seats) if seat.assisted]
    return f"Assisted: {listed(names)}" if names else ""


def stand_ins(saved: SavedGame) -> str:
    names = [saved.names[n] for n, seat in enumerate(saved.seats) if seat.stood_in]
    return f"A bot stood in for {listed(names)}, for part of the game." if names else ""


def early_result(saved: SavedGame, shorten: Callable[[str], str] = str) -> str:
    """The result of a game that now goes on only for fun, or nothing."""
    if saved.finished:
        return ""
    if (last := saved.outlaster) is not None:
        return f"{shorten(saved.names[last])} won"
    if saved.decided is None or saved.assisted:
        return ""
    return "Settled" if any(saved.has_a_result(seat) for seat in saved.seats) else "Void"


def age(saved: SavedGame) -> str:
    seconds = time.time() - saved.updated
    for unit, length in UNITS:
        if seconds >= length:
            return f"{count(int(seconds // length), unit)} ago"
    return "just now"
