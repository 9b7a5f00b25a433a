"""Who is at a table, as one keyboard sees it: whose cards may show, who is away, and the time left."""

from typing import Literal, NamedTuple

from ...saves.hosted import clocks
from ..link import OnlinePlayer, ServerLink
from .attendance import is_paused
from .table import Table

WARNS_AT = 0.25  # of a turn


class TimeLeft(NamedTuple):
    state: Literal["running", "not yet running", "stopped", "paused"]
    seconds: float


class Presence:
    def __init__(self, table: Table, link: ServerLink | None) -> None:
        self._table, self._link = table, link
        self._online: tuple[OnlinePlayer, ...] = ()
        self._found: list[OnlinePlayer] = []
        self.deadline: clocks.Deadline | None = None  # as last read. The server keeps the time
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
    def _present(self) -> set[int]:
        return {self._table.player, *(each.player for each in self._here)}

    @property
    def _here(self) -> list[OnlinePlayer]:
        """Those who have this table open. The list of who is online is long, and seldom changes."""
        online = self._link.online if self._link else ()
        if online is not self._online:
            self._online, self._found = (
                online,
                [each for each in online if each.table == self._table.saved.id],
            )
        return self._found

    @property
    def away(self) -> list[int]:
        if self._table.saved.finished:
            return []
        elsewhere = [seat for seat in self._table.playing if seat not in self._table.people]
        present = self._present if elsewhere else set[int]()
        return [seat for seat in elsewhere if self._table.saved.seats[seat].player not in present]

    @property
    def watchers(self) -> list[str]:
        """The names of the others who have this table open, and no seat at it."""
        saved = self._table.saved
        here = {each.player: each.name for each in self._here}
        return [
            name
            for player, name in here.items()
            if player != self._table.player and not saved.seats_of(player)
        ]

    @property
    def is_paused(self) -> bool:
        return self._table.turn is not None and is_paused(self._table.saved, self._present)

    def about_the_mover(self) -> str:
        """To follow the mover's name."""
        return "is playing" if self._table.bot_to_move else "is choosing"

    def about_the_absentee(self) -> str:
        """To follow the mover's name, if they are away."""
        table = self._table
        if table.turn not in self.away or table.bot_to_move:
            return ""
        if not table.people:
            return "is away."
        if table.saved.live:
            return "is away. A bot stands in within a minute."
        if self._link and self._link.arrival.notice_services:
            return "is away. You can leave too: Notices can tell you of your turn."
        return "is away. You can leave too, and look in later."

    def about_the_stand_in(self) -> str:
        if not self._table.has_a_stand_in:
            return ""
        return (
            "You ran out of time, and the game is paused." if self.is_paused else "A bot stands in for you."
        )

    def read_the_clock(self) -> None:
        self.deadline = clocks.deadline(self._table.store.database, self._table.saved.id)

    def time_left(self, now: float) -> TimeLeft | None:
        """Of a person's turn at a shared table."""
        table, deadline, whole = self._table, self.deadline, self._table.saved.turn_seconds
        if table.turn is None or table.bot_to_move or not whole:
            return None
        if self.is_paused:
            return TimeLeft("paused", whole)
        if table.saved.live and table.turn in self.away:
            return TimeLeft("stopped", whole)
        if deadline and (deadline.turns_played, deadline.seat) == (table.view(None).turns_played, table.turn):
            return TimeLeft("running", min(whole, deadline.due - now))
        return TimeLeft("not yet running", whole)

    def must_hurry(self, seconds_left: float) -> bool:
        return (
            self._table.turn in self._table.people
            and seconds_left <= WARNS_AT * self._table.saved.turn_seconds
        )
