"""What a list of games knows of each, without opening its steps."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..core.game import Setup
from ..core.timeline import Timeline
from .seats import OPEN, YOU, Seat, told_apart, without_you

# Only a game of the first kind can count in records.
Origin = Literal[
    "fair", "chosen seed", "custom components", "imported", "tutorial", "open hands", "outside bot"
]
LONGEST_LIVE_TURN = 3600  # seconds; a table with a longer clock is played by turns


class SavedGame(Struct, frozen=True):
    game: str
    variant: str
    seed: str
    components: str  # their fingerprint
    origin: Origin
    seats: tuple[Seat, ...]
    id: int = 0
    shared: bool = False  # a table on a server
    assisted: bool = False
    finished: bool = False
    cursor: int = 0
    revision: int = 0
    turn: int | None = None
    progress: str = ""
    updated: float = 0.0
    open_hands: bool = False  # every seat's secrets are on show
    code: str = ""  # with which a friend joins a shared table
    private: bool = False  # found only by its code, or by invitation
    turn_seconds: int = 0  # 0 unless it is shared
    rematch_of: int | None = None
    daily: str = ""  # the UTC date, if it is a daily game
    decided: float | None = None  # when every player's result was fixed
    closed: bool = False  # a server's host ended it

    @property
    def setup(self) -> Setup:
        return Setup(len(self.seats), self.seed, self.variant)

    @property
    def names(self) -> tuple[str, ...]:
        seats = without_you(self.seats)
        if self.finished or not any(seat.is_person and seat.bot for seat in seats):
            return tuple(seat.name for seat in seats)
        marked = (
            replace(seat, name=f"{seat.name} (bot)") if seat.is_person and seat.bot else seat
            for seat in seats
        )
        return tuple(seat.name for seat in told_apart(tuple(marked)))

    @property
    def winning_seats(self) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.won]

    @property
    def winners(self) -> list[str]:
        return [self.names[n] for n in self.winning_seats]

    @property
    def playing(self) -> list[int]:
        """The seats that people still play, at any keyboard."""
        return [n for n, seat in enumerate(self.seats) if seat.is_person and not seat.resigned]

    @property
    def outlaster(self) -> int | None:
        """The seat that won because every other person resigned."""
        people = {n: seat for n, seat in enumerate(self.seats) if seat.is_person}
        others = [seat for seat in people.values() if not seat.won]
        if others and len(others) == len(people) - 1 and all(seat.resigned for seat in others):
            return next(n for n, seat in people.items() if seat.won)
        return None

    @property
    def is_decided(self) -> bool:
        """Whether nothing more can change anybody's records."""
        settled = any(seat.settlement for seat in self.seats)
        return self.finished or (settled and not any(map(self.is_at_stake, self.seats)))

    def has_a_result(self, seat: Seat) -> bool:
        """Whether this seat's game, played out or settled, is in its player's records."""
        if seat.settlement:
            return seat.settlement.why != "void"
        return self.finished and seat.has_records and self.counts_for(seat)

    def counts_for(self, seat: Seat) -> bool:
        """Whether this seat's play was unaided, in a fair game."""
        return self.origin == "fair" and not self.assisted and not seat.assisted

    def is_at_stake(self, seat: Seat) -> bool:
        """Whether this seat's result is still open, and will go in somebody's records."""
        if self.finished or self.waiting or seat.settlement:
            return False
        return seat.has_records and self.counts_for(seat)

    def assisted_for(self, player: int) -> bool:
        """Whether anyone whom this player seated had help."""
        return self.assisted or any(seat.assisted and seat.player == player for seat in self.seats)

    @property
    def waiting(self) -> bool:
        return not self.finished and any(seat.kind == OPEN for seat in self.seats)

    @property
    def live(self) -> bool:
        return 0 < self.turn_seconds <= LONGEST_LIVE_TURN

    @property
    def by_turns(self) -> bool:
        return self.turn_seconds > LONGEST_LIVE_TURN

    @property
    def has_other_players(self) -> bool:
        """Whether people at different keyboards play in it."""
        return sum(seat.kind in (YOU, OPEN) for seat in self.seats) > 1

    def seats_of(self, player: int) -> list[int]:
        return [index for index, seat in enumerate(self.seats) if seat.is_person and seat.player == player]

    def seats_played_by(self, player: int) -> list[int]:
        """The seats at this player's keyboard. Only a shared table has any elsewhere."""
        if self.shared or not any(seat.player == player for seat in self.seats):
            return self.seats_of(player)
        return [index for index, seat in enumerate(self.seats) if seat.is_person]

    def seat_for(self, player: int | None) -> int | None:
        """The open seat that a player may take: one that is kept for them, or else for nobody."""
        if not self.waiting or (player is not None and self.seats_of(player)):
            return None
        open_seats = [(seat.kept_for, index) for index, seat in enumerate(self.seats) if seat.kind == OPEN]
        return next(
            (index for who in (player, None) for kept_for, index in open_seats if kept_for == who), None
        )

    def summing_up(self, timeline: Timeline) -> "SavedGame":
        """Bring the scores, the progress and the result up to date."""
        if self.closed:
            return self
        game = timeline.game
        view = game.view(timeline.state, None)
        standing = game.standing(view)
        people = [seat for seat in self.seats if seat.is_person]
        abandoned = bool(people) and all(seat.resigned for seat in people)
        finished = standing.over or abandoned
        rivals = [index for index, seat in enumerate(self.seats) if not seat.resigned and seat.kind != OPEN]
        winners = self.winning_seats
        if finished and not winners:
            winners = standing.leaders(rivals)
        seats = tuple(
            replace(seat, score=score.total, won=index in winners)
            for index, (seat, score) in enumerate(zip(self.seats, standing.scores, strict=True))
        )
        return replace(
            self,
            seats=seats,
            finished=finished,
            cursor=timeline.cursor,
            turn=None if finished else view.turn,
            progress="Resigned" if abandoned else standing.progress,
        )
