"""Who is at a shared table, and whether it goes on."""

from collections.abc import Container

from ...saves.saved_game import SavedGame

AWAY_SECONDS = 60  # from a live table, before a bot stands in


def is_paused(saved: SavedGame, present: Container[int | None]) -> bool:
    """Whether all its people have left. At a table by turns, only running out of time is leaving."""
    people = [seat for seat in saved.seats if seat.is_person and not seat.resigned]
    if saved.by_turns:
        return all(seat.stand_in for seat in people)
    # Somebody who has let their time run out is not there, though their screen may be.
    return not any(seat.player in present and not seat.stand_in for seat in people)
