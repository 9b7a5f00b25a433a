"""Who is at a table, as one keyboard sees it: whose cards may show, who is away, who runs the bots."""

from typing import TYPE_CHECKING

from ...core.wording import listed
from ...styles.inks import CURSOR
from ..widgets.board import name_tag
from ..widgets.canvas import Line
from .table import Table

if TYPE_CHECKING:
    from ..ssh.link import Link


class Company:
    def __init__(self, table: Table, link: "Link | None") -> None:
        self._table, self._link = table, link
        self.at_the_keyboard: int | None = None  # among several people here, who has said that they are

    @property
    def viewer(self) -> int | None:
        """Whose secrets may be on the screen."""
        people, turn = self._table.people, self._table.turn
        if self._table.saved.waiting:
            return None  # a seat may yet change hands
        if len(people) <= 1:
            return people[0] if people else None
        uncovered = turn == self.at_the_keyboard or not self._table.game.about.has_secrets
        return turn if turn in people and uncovered else None

    @property
    def my_turn(self) -> bool:
        return self.viewer is not None and self.viewer == self._table.turn

    @property
    def covered(self) -> bool:
        """Whether the keyboard is on its way to the next person."""
        return self._table.turn in self._table.people and not self.my_turn

    @property
    def away(self) -> list[int]:
        table = self._table
        present = {table.player, *(self._link.players_at(table.saved.id) if self._link else ())}
        return [seat for seat in self._playing if table.saved.seats[seat].player not in present]

    @property
    def runs_the_bots(self) -> bool:
        """The lowest seat that is here does. An overlap does no harm, since stale moves are dropped."""
        table = self._table
        if not self._playing:
            return table.is_member
        return next((seat for seat in self._playing if seat not in self.away), None) in table.people

    @property
    def _playing(self) -> list[int]:
        return [n for n, seat in enumerate(self._table.saved.seats) if seat.is_person and not seat.resigned]

    def status(self) -> Line:
        """Say what is being waited for, while the board has no moves to offer."""
        saved, turn = self._table.saved, self._table.turn
        if saved.waiting:
            return [("Waiting for players.", CURSOR), " Friends can join this table from the lobby."]
        if turn is None:
            winners = [seat.name for seat in saved.seats if seat.won and len(saved.seats) > 1]
            return [("Game over.", CURSOR), f" {listed(winners)} won." * bool(winners)]
        if self.covered:
            words = "to play. Pass the keyboard: cards are hidden till then."
        elif self.my_turn:
            words = "can do only one thing, so it is done at once."
        elif self._table.bot_to_move:
            words = "is playing…"
        else:
            words = "is away. The game will wait." if turn in self.away else "is choosing…"
        return [name_tag(saved.names, turn), f" {words}"]
