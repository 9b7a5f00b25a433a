"""A player's own games: listing, opening, beginning and deleting them."""

from typing import TYPE_CHECKING

from ..core.game import BadInput
from ..saves.database import CannotWrite
from ..saves.players import LOCAL
from ..saves.saved_game import SavedGame
from ..saves.seats import HUMAN, YOU, Seat
from ..saves.store import Store
from .identity import Identity
from .table.new_game import NewGame
from .table.table import Table

if TYPE_CHECKING:
    from .people.account import Account
    from .questions import Question


class Games:
    def __init__(self, me: Identity, account: "Account | None") -> None:
        """On a server, the account says whether there is room for another game."""
        self._me, self._account = me, account

    def listed(self, limit: int = -1) -> list[SavedGame]:
        """Newest first."""
        return self._me.store.games(self._me.player, limit=limit)

    def in_play_and_latest(self, finished: int) -> list[SavedGame]:
        """Newest first: all that are not over, and so many that are."""
        return self._me.store.in_play_and_latest(self._me.player, finished)

    def latest_unfinished(self) -> SavedGame | None:
        return next(iter(self._me.store.games(self._me.player, limit=1, unfinished=True)), None)

    def begin(self, new: NewGame) -> Table:
        me = self._me
        if me.unsaved_because:
            raise CannotWrite(me.unsaved_because)
        if new.shared and not me.link:
            raise BadInput("a shared table needs a server")
        self._make_room()
        return Table.begin(me.store, me.player, me.name, new)

    def begin_unsaved(self, new: NewGame) -> Table:
        """Begin a game in memory, for when nothing can be saved."""
        return Table.begin(Store(None), LOCAL, self._me.name, new)

    def play_on_from(self, finished: Table, cursor: int) -> Table:
        self._make_room()
        return finished.branch(cursor)

    def again(self, finished: Table) -> NewGame:
        """A new game for the same people and bots, at one keyboard."""

        def fresh(seat: Seat) -> Seat:
            if seat.has_records:
                return Seat(YOU if seat.player == finished.player else HUMAN, seat.name)
            return Seat(seat.kind, seat.name if seat.is_person else "", program=seat.program)

        saved = finished.saved
        return NewGame(
            finished.box, tuple(map(fresh, saved.seats)), saved.variant, open_hands=saved.open_hands
        )

    def before_deleting(self, saved: SavedGame) -> "Question":
        from .questions import before_deleting

        # A damaged game is listed with no seats, and must be deletable.
        if saved.seats and not any(seat.player == self._me.player for seat in saved.seats):
            raise BadInput("that is not one of your games")
        return before_deleting(self._me.store, self._me.player, saved)

    def delete(self, game_id: int) -> None:
        """Take a game off this player's list, and nobody else's."""
        self._me.store.delete(game_id, self._me.player)

    def _make_room(self) -> None:
        if self._account:
            self._account.make_room_for_a_game()
