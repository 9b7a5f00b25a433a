"""The shared tables that wait for a player."""

from typing import Literal

from msgspec import Struct

from ...core.wording import listed
from ...saves.hosted import tables
from ...saves.saved_game import SavedGame
from ...saves.seats import OPEN, Seat
from ...saves.store import Store
from .. import summaries
from ..identity import Identity
from ..link import ServerLink, players_at
from ..table.attendance import is_paused

Reason = Literal["turn", "stand-in", "under way", "invitation", "rematch"]


class Call(Struct, frozen=True):
    table: int
    reason: Reason
    words: str
    code: str  # the table's

    @property
    def is_an_offer(self) -> bool:
        """Whether the player has yet to take the seat, and may decline it."""
        return self.reason in ("invitation", "rematch")


class Agenda:
    """The tables that wait, whichever was announced last first."""

    def __init__(self, me: Identity) -> None:
        self._me, self._calls = me, list[Call]()

    @property
    def waiting(self) -> list[Call]:
        """The calls to every table but the one that is open."""
        return [call for call in self._calls if call.table != self._me.server.me.table]

    def refresh(self) -> list[Call]:
        """Read the store, and return the calls that should be announced."""
        found = calls(self._me.store, self._me.player, self._me.link)
        known = {(call.table, call.reason) for call in self._calls}
        new = [call for call in found if (call.table, call.reason) not in known]
        place = {call.table: index for index, call in enumerate(self._calls)}
        self._calls = new + sorted(
            (call for call in found if call not in new), key=lambda call: place[call.table]
        )
        return [call for call in new if call in self.waiting]

    def take_next(self) -> Call | None:
        """The first that waits, which then joins the back of the queue."""
        if call := next(iter(self.waiting), None):
            self._calls.remove(call)
            self._calls.append(call)
        return call


def calls(store: Store, player: int, link: ServerLink | None = None) -> list[Call]:
    """What waits for a player: invitations, then live tables, then whichever has waited longest."""
    found = [invitation(saved) for saved in tables.invitations(store, player)]
    for saved in sorted(tables.of_player(store, player), key=lambda saved: not saved.live):
        seat = saved.seats_of(player)[0]
        where = whereabouts(saved, seat)
        if saved.seats[seat].stand_in:
            found.append(Call(saved.id, "stand-in", f"A bot stands in for you in {where}.", saved.code))
        elif saved.turn == seat and not saved.waiting:
            found.append(Call(saved.id, "turn", f"Your turn in {where}.", saved.code))
        elif saved.live and not saved.waiting and not is_paused(saved, players_at(link, saved.id) - {player}):
            found.append(Call(saved.id, "under way", f"The clock is running in {where}.", saved.code))
    return found


def whereabouts(saved: SavedGame, seat: int) -> str:
    """A table as this seat knows it, such as "Caboose, with Ann and Ben"."""
    rivals = [other.name for index, other in enumerate(saved.seats) if index != seat]
    return f"{summaries.title(saved)}, with {listed(rivals)}" if rivals else summaries.title(saved)


def invitation(saved: SavedGame) -> Call:
    host, title = _host_of(saved).name, summaries.title(saved)
    if saved.rematch_of:
        return Call(saved.id, "rematch", f"{host} offers a rematch of {title}.", saved.code)
    return Call(saved.id, "invitation", f"{host} invites you to {title}.", saved.code)


def _host_of(saved: SavedGame) -> Seat:
    """The seat of whoever started a table, who holds its open seats."""
    holder = next((seat.player for seat in saved.seats if seat.kind == OPEN), None)
    people = [seat for seat in saved.seats if seat.is_person]
    return next((seat for seat in people if seat.player == holder), (people or saved.seats)[0])
