"""Who is at a table, as one keyboard sees it: whose cards may show, and who is away."""

from ..identity import Session
from .table import Table


class Presence:
    def __init__(self, table: Table, session: Session) -> None:
        self._table, self._session = table, session
        self.at_the_keyboard: int | None = None  # among several people here, who has said that they are

    @property
    def viewer(self) -> int | None:
        """Whose secrets may be on the screen."""
        people, turn = self._table.people, self._table.turn
        if self._table.saved.waiting:
            return None  # a seat may yet change hands
        if len(people) <= 1:
            return people[0] if people else None
        hidden = self._table.game.about.has_secrets and not self._table.saved.open_hands
        uncovered = turn == self.at_the_keyboard or not hidden
        return turn if turn in people and uncovered else None

    @property
    def my_turn(self) -> bool:
        return self.viewer is not None and self.viewer == self._table.turn and not self._table.bot_to_move

    @property
    def covered(self) -> bool:
        """Whether the keyboard is on its way to the next person."""
        return self._table.turn in self._table.people and self.viewer != self._table.turn

    @property
    def away(self) -> list[int]:
        saved = self._table.saved
        present = self._session.players_at(saved.id)
        elsewhere = [seat for seat in self._table.playing if seat not in self._table.people]
        return [seat for seat in elsewhere if saved.seats[seat].player not in present]
