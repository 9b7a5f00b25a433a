"""A rail game: what lies open on the table, what is secret, and what one seat sees."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ... import base
from ...grid import Cell
from ...tuples import put
from .components import Colour, Role
from .railmap import Path, RailMap

Cards = tuple[Role, ...]
Phase = Literal["action", "role", "clean-up"]


def in_order(cards: Cards) -> Cards:
    return tuple(sorted(cards))


class Player(Struct, frozen=True, omit_defaults=True):
    cards: Cards  # all that they have learned, wherever it lies
    played: Cards = ()
    discards: Cards = ()
    removed: Cards = ()
    tokens: tuple[Cell, ...] = ()
    techs: tuple[str, ...] = ()  # the Upgrades that they own, under the name that saved games hold
    money: int = 0
    deliveries: int = 0
    delivery_vp: int = 0
    payout_vp: int = 0

    @property
    def vp(self) -> int:
        return self.delivery_vp + self.payout_vp


class Working(Struct, frozen=True, tag=True):
    """An Action or a Role that has been chosen, and is being carried out."""

    role: Role
    icons: int  # 0 in an Action
    done: int = 0  # tokens placed, or Upgrades thrown out
    lifted: Cell | None = None  # where the token that is being moved came from


class Placing(Struct, frozen=True, tag=True):
    """A cell has been chosen, and wants a city."""

    cell: Cell
    buying: bool


class Hauling(Struct, frozen=True, tag=True):
    """A cube and its goal have been chosen, and want a path. The cube is at the end of `path`."""

    colour: Colour
    path: Path
    goal: int
    points: int


Task = Working | Placing | Hauling


class Position(Struct, frozen=True):
    """Everything that is open."""

    map: RailMap
    cubes: tuple[tuple[Colour, ...], ...]  # on each city of the map
    supply: tuple[int, ...]  # cubes, by colour
    city_pool: tuple[str, ...]
    upgrade_pool: tuple[str, ...]
    stacks: tuple[int, ...]  # role cards, by role
    players: tuple[Player, ...]
    first: int
    turn: int
    thrown: tuple[str, ...] = ()
    phase: Phase = "action"
    task: Task | None = None
    turns_played: int = 0
    last_round: int | None = None

    @property
    def round(self) -> int:
        return self.turns_played // len(self.players) + 1

    @property
    def over(self) -> bool:
        return self.last_round is not None and self.round > self.last_round

    @property
    def mover(self) -> Player:
        return self.players[self.turn]

    def with_player(self, seat: int, player: Player) -> "Position":
        return replace(self, players=put(self.players, seat, player))

    def with_mover(self, player: Player) -> "Position":
        return self.with_player(self.turn, player)

    def with_money(self, seat: int, amount: int) -> "Position":
        player = self.players[seat]
        return self.with_player(seat, replace(player, money=player.money + amount))

    def moved_on(self) -> "Position":
        """End the Action or the Role."""
        phase: Phase = "role" if self.phase == "action" and any(self.stacks) else "clean-up"
        return replace(self, phase=phase, task=None)


class State(Struct, frozen=True):
    seed: str
    position: Position
    city_stack: tuple[str, ...]  # top first, as are the decks
    upgrade_deck: tuple[str, ...]
    hands: tuple[Cards, ...]
    decks: tuple[Cards, ...]
    routes: tuple[tuple[int, ...], ...]  # by their place in the components

    @property
    def hand(self) -> Cards:
        return self.hands[self.position.turn]

    def with_hand(self, hand: Cards) -> "State":
        return replace(self, hands=put(self.hands, self.position.turn, hand))

    def at(self, position: Position) -> "State":
        return replace(self, position=position)


class View(base.View, frozen=True):
    position: Position
    cities_left: int
    hand_sizes: tuple[int, ...]
    hands: tuple[Cards | None, ...]  # None where secret, as are Routes
    routes: tuple[tuple[int, ...] | None, ...]

    @property
    def hand(self) -> Cards:
        return () if self.seat is None else self.hands[self.seat] or ()

    @property
    def own_routes(self) -> tuple[int, ...]:
        return () if self.seat is None else self.routes[self.seat] or ()

    def deck_size(self, seat: int) -> int:
        player = self.position.players[seat]
        return len(player.cards) - len(player.played) - len(player.discards) - self.hand_sizes[seat]
