"""What a player is asked before anything that costs them a game or its result.

No question gives the judge's chance, since that would be a free hint.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from ..core.wording import listed
from ..saves.database import StoreError
from ..saves.progress.results import is_rated_variant
from ..saves.saved_game import SavedGame
from ..saves.settling import at_stake, is_too_early
from ..saves.store import Store, check_deletable
from . import summaries
from .table.table import Table

TOO_EARLY = "Not everybody has had two turns, so it is void"


class Question(NamedTuple):
    heading: str
    text: str
    yes: str
    no: str


def before_a_hint(table: Table) -> Question | None:
    """The question before a hint, or None if it costs nothing more."""
    saved, turn = table.saved, table.hinted_seat
    if turn is None or saved.assisted:
        return _before_help(table, "A hint", "Show hints", "Play on unaided")
    if saved.seats[turn].assisted:
        return None
    name, others = saved.names[turn], "The others play on as before."
    if settling := _settling(table, [turn], "A hint"):
        return Question(f"Settle {name}'s game now?", f"{settling} {others}", "Show hints", "Play on unaided")
    text = f"A hint keeps this game out of {name}'s records for good. It still counts for the others."
    return Question(f"Mark {name} assisted?", text, "Show hints", "Play on unaided")


def before_undo(table: Table) -> Question | None:
    """The question before an undo, or None if it is free. `IllegalMove` if there can be no undo."""
    if not table.undo_would_assist():
        return None
    return _before_help(
        table, "Undoing past a roll, a draw or another player's move", "Undo", "Play on unaided"
    )


def before_export(table: Table) -> Question | None:
    """The question before an export, or None if it is free. `BadInput` if there can be no export."""
    if not table.export_would_assist():
        return None
    return _before_help(table, "An export shows the seed, so it", "Export it", "Keep it secret")


def before_resigning(table: Table, seat: int) -> Question:
    saved, own = table.saved, table.saved.seats[seat]
    if saved.waiting:
        return Question(
            "Give up your seat?", "The game has not begun, so this is no loss.", "Give it up", "Stay"
        )
    if own.won:
        return Question("End the game?", "You have won already, and that stands.", "End it", "Play on")
    then = "a bot finishes the seat" if len(table.playing) > 1 else "it ends now"
    if own.settlement:
        text = f"This game's result is fixed already, so resigning costs nothing, and {then}."
    elif saved.is_at_stake(own) and is_too_early(saved, table.timeline):
        text = f"{TOO_EARLY}: it is no loss, and {then}."
    else:
        who = f"{saved.names[seat]} loses" if len(table.people) > 1 else "You lose"
        text = f"{who} the game, and {then}."
    return Question("Resign?", text, "Resign", "Play on")


def before_deleting(store: Store, player: int, saved: SavedGame) -> Question:
    """The question before deleting a game. `BadInput` if it cannot be deleted yet."""
    check_deletable(saved, player)
    own = saved.seats_of(player)
    lines = [f"{summaries.title(saved)}: {summaries.lineup(saved)}."]
    if not saved.finished:
        lines.append("You cannot resume it after that.")
        with suppress(StoreError):  # a damaged game cannot be judged, but must be deletable
            if settling := _settling(Table.open(store, player, saved.id), own, "Deleting"):
                lines.append(settling)
    if any(saved.has_a_result(saved.seats[seat]) for seat in own):
        lines.append("Its result stays in your records.")
    return Question(f"Delete game {saved.id}?", "\n".join(lines), "Delete it", "Keep it")


def _before_help(table: Table, cause: str, yes: str, no: str) -> Question | None:
    saved = table.saved
    if saved.assisted or saved.origin == "tutorial":
        return None
    if settling := _settling(table, range(len(saved.seats)), cause):
        return Question("Settle this game now?", f"{settling} You can play on, for fun.", yes, no)
    if any(saved.has_a_result(seat) for seat in saved.seats):
        text = f"{cause} marks this game assisted for good. Its result is fixed already, and stands."
    elif len(saved.seats) > 1 and at_stake(saved, range(len(saved.seats))):
        text = f"{cause} marks this game assisted for good. {TOO_EARLY}, and will not count in your records."
    else:
        text = f"{cause} marks this game assisted for good. It will not count in your records."
    return Question("Mark this game assisted?", text, yes, no)


def _settling(table: Table, seats: Sequence[int], cause: str) -> str:
    """What settling these seats would do, or nothing if it would give nobody a result."""
    saved = table.saved
    staked = at_stake(saved, seats)
    if not staked or len(saved.seats) == 1 or is_too_early(saved, table.timeline):
        return ""
    whom = f" for {listed(saved.names[n] for n in staked)}" if table.hinted_seat is not None else ""
    how = "rated" if is_rated_variant(saved.game, saved.variant) else "judged"
    return (
        f"{cause} settles this game{whom}: it is {how} now, by the chance to win as it stands. "
        "Records count it as played, and as a loss for whoever is behind, but never as a win."
    )
