"""How a game is set up, which is remembered for each game."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..core.bots.levels import LEVELS
from ..core.game import About, BadInput
from ..core.registry import GAMES, open_box
from ..core.wording import listed
from ..saves.players import LastSetup, Memory
from ..saves.seats import (
    HUMAN,
    OPEN,
    OPEN_NAME,
    OUTSIDE,
    YOU,
    Seat,
    SeatKind,
    is_proper,
    parse_seat,
    share_a_keyboard,
)
from .house_variants import HouseVariant
from .identity import Identity
from .table.new_game import NewGame, Terms
from .turn_times import TURN_TIMES, USUAL_TURN

USUAL_RIVAL = Seat("normal")
SHARED = " shared"
ABOUT_SEATS: dict[SeatKind, str] = {
    YOU: "Your seat. Its result goes in your records.",
    HUMAN: "Somebody else at this keyboard.",
    OPEN: "For a friend whom you invite, or anyone if the table is public.",
    "random": "This bot plays any legal move.",
    "easy": "This bot makes a beginner's mistakes. Good for a first game.",
    "normal": "This bot plays sensibly, a turn at a time.",
    "expert": "This bot looks to the end of the game.",
    "master": "This bot plays for the win, and takes risks when it is behind.",
    OUTSIDE: "A program from the bots folder. The game is not in records.",
}


def name_on_offer(seat: Seat) -> str:
    """What a setup calls an open seat or a bot."""
    return OPEN_NAME if seat.kind == OPEN else seat.program or f"{seat.kind.title()} bot"


class GameSetup(Struct, frozen=True):
    game: str
    variant: str = ""
    seats: tuple[Seat, ...] = (Seat(YOU), USUAL_RIVAL)
    open_hands: bool = False
    shared: bool = False
    terms: Terms = Terms(USUAL_TURN)  # if it is shared
    house: HouseVariant | None = None  # a server's own components, in place of the game's

    @classmethod
    def last_used(cls, memory: Memory, game_id: str) -> "GameSetup":
        last = memory.setup_of(game_id)
        seats = tuple(seat for seat in _seats_of(last) if seat.kind != OPEN)
        setup = cls(game_id, last.variant, open_hands=last.open_hands)
        return (replace(setup, seats=seats) if seats else setup).made_legal()

    @classmethod
    def last_shared(cls, memory: Memory, game_id: str) -> "GameSetup":
        last = memory.setups.get(game_id + SHARED, LastSetup(seats=(YOU, OPEN)))
        seats = tuple(seat for seat in _seats_of(last) if seat.kind != HUMAN) or (Seat(YOU), Seat(OPEN))
        terms = Terms(last.turn_seconds if last.turn_seconds in TURN_TIMES else USUAL_TURN, last.private)
        return cls(game_id, last.variant, seats, shared=True, terms=terms).made_legal()

    def inviting(self, player: int) -> "GameSetup":
        """Keep the first open seat for somebody, or else the last seat."""
        kinds = [seat.kind for seat in self.seats]
        index = kinds.index(OPEN) if OPEN in kinds else max(1, len(kinds) - 1)
        return replace(
            self, seats=(*self.seats[:index], Seat(OPEN, kept_for=player), *self.seats[index + 1 :])
        )

    def for_game(self, memory: Memory, game_id: str) -> "GameSetup":
        """Change to another game, as that was last set up, if it ever was."""
        if self.shared and game_id + SHARED in memory.setups:
            setup = GameSetup.last_shared(memory, game_id)
            invited = next((seat.kept_for for seat in self.seats if seat.kept_for), None)
            return setup.inviting(invited) if invited else setup
        if not self.shared and game_id in memory.setups:
            return GameSetup.last_used(memory, game_id)
        return replace(self, game=game_id, house=None)

    @property
    def variant_name(self) -> str:
        return self.house.name if self.house else self.variant

    def variants(self, me: Identity) -> dict[str, "GameSetup"]:
        """This setup with each variant, by name: the game's own, and at a shared table, the host's."""
        own = self.about.variants
        setups = [replace(self, variant=variant, house=None) for variant in own]
        if self.shared:
            # One that has left its folder is listed while it is chosen.
            houses = [*filter(None, [self.house]), *me.server.house_variants.of_game(self.game)]
            setups += [
                replace(self, variant=own[0], house=each) for each in sorted(houses, key=lambda it: it.name)
            ]
        return {setup.variant_name: setup for setup in setups}

    @property
    def about(self) -> About:
        return GAMES.lid(self.game).about

    def made_legal(self) -> "GameSetup":
        about = self.about
        seats = self.seats[: about.players[-1]] + (USUAL_RIVAL,) * (about.players[0] - len(self.seats))
        if not share_a_keyboard(seats):
            seats = tuple(Seat(YOU) if seat.kind == YOU else seat for seat in seats)
        variant = self.variant if self.variant in about.variants else about.variants[0]
        return replace(self, seats=seats, variant=variant, open_hands=self.open_hands and about.has_secrets)

    def with_players(self, players: int) -> "GameSetup":
        more = (Seat(OPEN) if self.shared else USUAL_RIVAL,) * players
        return replace(self, seats=(self.seats + more)[:players])

    def sitters(self, profiles: Sequence[Seat], outside_bots: Sequence[Seat]) -> list[Seat]:
        """Whom a seat can be given to. A bot that has left its folder is listed while it has a seat."""
        people = [Seat(OPEN)] if self.shared else [Seat(HUMAN), *profiles]
        seated = [seat for seat in self.seats if seat.kind == OUTSIDE]
        return [*people, *map(Seat, LEVELS), *dict.fromkeys((*outside_bots, *seated))]

    def unnamed(self, own_name: str) -> list[int]:
        """The people who still need a name, if several share the keyboard."""
        names = [seat.name or (own_name if seat.kind == YOU else "") for seat in self.seats]
        people = [n for n, seat in enumerate(self.seats) if seat.is_person]
        return [n for n in people if not is_proper(names[n])] if share_a_keyboard(self.seats) else []

    def summary(self) -> str:
        match [seat for seat in self.seats if seat.kind != YOU]:
            case []:
                rivals = "solo"
            case [rival] if rival.bot:
                rivals = f"the {rival.which_bot} bot"
            case people if all(person.name for person in people):
                rivals = f"with {listed(person.name for person in people)}"
            case others:
                rivals = f"{len(others)} rivals" if len(others) > 1 else "with a friend"
        lead = "Play" if self.variant == self.about.variants[0] else f"{self.variant.title()},"
        return f"{lead} {rivals}, open hands" if self.open_hands else f"{lead} {rivals}"

    def remember(self, me: Identity) -> None:
        """Keep this for next time. A shared table's is kept apart, since the menu starts only local games."""
        seats = tuple(map(_spelling, self.seats))
        if self.shared:
            last = LastSetup(self.variant, seats, False, self.terms.turn_seconds, self.terms.private)
            change = {self.game + SHARED: last}
        else:
            change = {self.game: LastSetup(self.variant, seats, self.open_hands)}
        me.remember(game=self.game, setups=me.memory.setups | change)

    def new_game(self) -> NewGame:
        return NewGame(
            self.house.box if self.house else open_box(self.game),
            self.seats,
            self.variant,
            shared=self.shared,
            open_hands=self.open_hands,
            terms=self.terms,
        )


def _spelling(seat: Seat) -> str:
    name = seat.program or seat.name
    return f"{seat.kind}:{name}" if name else seat.kind


def _seats_of(last: LastSetup) -> tuple[Seat, ...]:
    """The seats that were remembered, or none if one cannot be read."""
    try:
        return tuple(Seat(OPEN) if text == OPEN else parse_seat(text) for text in last.seats)
    except BadInput:
        return ()
