"""All that it takes to begin a game."""

from msgspec import Struct

from ...core.registry import Box
from ...saves.saved_game import Origin
from ...saves.seats import OUTSIDE, Seat
from ..turn_times import USUAL_TURN


class Terms(Struct, frozen=True):
    """What a shared table has beside its game. `SavedGame` has the same fields."""

    turn_seconds: int = USUAL_TURN
    private: bool = False
    rematch_of: int | None = None


class NewGame(Struct, frozen=True):
    box: Box
    seats: tuple[Seat, ...]
    variant: str = "full"
    seed: str | None = None
    tutorial: bool = False
    shared: bool = False
    open_hands: bool = False
    terms: Terms = Terms()  # if it is shared
    daily: str = ""  # the UTC date, if it is a daily game

    @property
    def origin(self) -> Origin:
        if self.tutorial:
            return "tutorial"
        if any(seat.kind == OUTSIDE for seat in self.seats):
            return "outside bot"  # whose strength is unknown, and which may be made to lose
        if self.box.custom:
            return "custom components"
        if self.seed is not None and not self.daily:
            return "chosen seed"
        return "open hands" if self.shows_secrets else "fair"

    @property
    def shows_secrets(self) -> bool:
        return self.open_hands and self.box.game.about.has_secrets
