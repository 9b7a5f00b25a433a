"""The people who play on one machine."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from ...core.game import BadInput
from ...core.wording import count
from ...saves import profiles
from ...saves.database import Locked, StoreError
from ...saves.players import LOCAL
from ...saves.seats import HUMAN, YOU, Seat, is_proper, name_for_seat
from ..identity import Identity

if TYPE_CHECKING:
    from ..questions import Question


class Profiles:
    def __init__(self, me: Identity) -> None:
        self._me, self._store = me, me.store

    def names(self) -> dict[int, str]:
        """Each profile's name by its id, the first profile first. A server has none."""
        if self._me.link:
            return {}
        known = profiles.profiles(self._store)
        # The store learns the first profile's name from the settings only when the app runs.
        return known | {LOCAL: self._me.settings.values.name or known[LOCAL]}

    def as_seats(self) -> list[Seat]:
        """A seat for each other profile that can be given one in this profile's game."""
        others = (name for player, name in self.names().items() if player != self._me.player)
        return [Seat(HUMAN, name) for name in others if is_proper(name)]

    def find(self, name: str) -> int | None:
        return profiles.named(self.names(), name)

    def switch_to(self, player: int) -> None:
        self._check_exists(player)
        self._me.player = player

    def add(self, name: str) -> int:
        self._check_is_free(name, None)
        return profiles.find_or_add(self._store, name)

    def rename(self, name: str) -> None:
        """Rename the profile in use."""
        me = self._me
        with suppress(Locked):  # a lock must not keep anyone from changing a setting
            self._check_is_free(name, me.player)
        if me.is_named_in_settings:
            me.settings.change("name", name)
        else:
            self._store.players.rename(me.player, name)

    def store_own_name(self) -> None:
        """Copy the first profile's name from the settings to the store, where its games read it."""
        if not self._me.link and (name := self._me.settings.values.name):
            self._store.players.rename(LOCAL, name)

    def before_deleting(self, player: int) -> "Question":
        from ..questions import Question

        self._check_exists(player)
        games = count(len(self._store.games(player)), "saved game")
        name = self.names()[player]
        text = f"{name}'s {games}, records and puzzles go for good. Others keep theirs."
        return Question(f"Delete {name}?", text, "Delete", "Keep")

    def delete(self, player: int) -> None:
        self._check_exists(player)
        profiles.delete(self._store, player)
        if self._me.player == player:
            self._me.player = LOCAL

    def could_be_made_for(self, seats: Sequence[Seat], index: int) -> bool:
        """Whether to offer a profile to the person who has just been named in this seat."""
        seat = seats[index]
        is_somebody = seat.kind == HUMAN and seat.name != name_for_seat(index)
        with suppress(StoreError):
            return is_somebody and not self._me.link and self.find(seat.name) is None
        return False

    def make_for(self, seats: Sequence[Seat], index: int) -> None:
        """Make a profile for this seat. Ours, if still "You", takes its seat's name, so it can be seated."""
        self.add(seats[index].name)
        own = next((seat.name for seat in seats if seat.kind == YOU), "")
        if is_proper(own) and not is_proper(self._me.name) and self.find(own) is None:
            with suppress(BadInput):
                self.rename(own)
                self.store_own_name()

    def _check_exists(self, player: int) -> None:
        if player not in self.names():
            raise BadInput("there is no such profile")

    def _check_is_free(self, name: str, player: int | None) -> None:
        if self._me.link:
            raise BadInput("a server has no profiles")
        if self.find(name) not in (None, player):
            raise BadInput(f"Another profile is called {name} already.")


def offer_for(name: str) -> str:
    return f"With a profile, {name} has records, a rating and puzzles of their own."
