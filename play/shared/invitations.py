"""An invitation is an open seat that is kept for somebody. A rematch keeps one for everybody."""

from msgspec.structs import replace

from ...core.game import BadInput
from ...saves.database import StoreError
from ...saves.hosted import tables
from ...saves.saved_game import SavedGame
from ...saves.seats import OPEN, YOU, Seat
from ..session import Session
from ..table.table import NewGame, Table, Terms
from ..turn_times import USUAL_TURN


def host_of(saved: SavedGame) -> Seat:
    """Whoever started a table holds its open seats."""
    holder = next((seat.player for seat in saved.seats if seat.kind == OPEN), None)
    people = [seat for seat in saved.seats if seat.is_person]
    return next((seat for seat in people if seat.player == holder), (people or saved.seats)[0])


def sit_down(session: Session, game_id: int) -> Table:
    """Open a table, and take a seat if there is one for this player."""
    table = Table.open(session.store, session.player, game_id)
    if table.saved.seat_for(session.player) is not None:
        table.join(session.name)
    return table


def invite(session: Session, table: Table, player: int) -> None:
    while not any(seat.kept_for == player for seat in table.saved.seats):
        if table.saved.seats_of(player):
            raise BadInput("They are at your table already.")
        if (index := table.saved.seat_for(player)) is None:
            raise BadInput("Your table has no seat left to offer.")
        table.reseat(index, replace(table.saved.seats[index], kept_for=player))
    session.tell(table.saved.id)


def release_seat(session: Session, table: Table, player: int) -> None:
    """Keep a seat for this player no longer: they have declined, or the host will not wait."""
    while kept := [index for index, seat in enumerate(table.saved.seats) if seat.kept_for == player]:
        table.reseat(kept[0], replace(table.saved.seats[kept[0]], kept_for=None))
    session.tell(table.saved.id, player)


def rematch(session: Session, finished: Table) -> Table:
    """Offer everyone at a finished shared table their seat again, or accept if somebody was first."""
    store, saved = session.store, finished.saved
    if (offer := tables.rematch_of(store, saved.id)) is None:
        seats = tuple(_again(seat, session.player) for seat in saved.seats)
        terms = Terms(saved.turn_seconds or USUAL_TURN, saved.private, rematch_of=saved.id)
        new = NewGame(finished.box, seats, saved.variant, shared=True, terms=terms)
        try:
            return Table.begin(store, session.player, session.name, new)
        except StoreError:
            if (offer := tables.rematch_of(store, saved.id)) is None:
                raise
    if offer.finished:
        raise BadInput("That game has had its rematch. Start a new table from the lobby.")
    return sit_down(session, offer.id)


def _again(seat: Seat, player: int) -> Seat:
    if seat.kind == YOU and seat.player != player:
        return Seat(OPEN, kept_for=seat.player)
    return Seat(seat.kind)
