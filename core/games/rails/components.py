"""The cards: cities, Upgrades and Routes."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from msgspec import Meta

from ...components import Part, Word, require
from ...wording import count
from .lid import MOST_PLAYERS

Role = Literal["build", "deliver", "fund", "upgrade"]
Colour = Literal["red", "green", "blue", "yellow", "purple"]
ROLES: tuple[Role, ...] = get_args(Role)
COLOURS: tuple[Colour, ...] = get_args(Colour)

POOL = 3
HAND = 4
LARGEST_HAND = 8  # with the Engine's card, a boost is still one digit
MOST_UPGRADES = 30
FIRST_COPIES = 2  # of each role, in a starting deck
ROUTES_DEALT = (1, 2, 2, 3, 3, 4)  # by their VP

Small = Annotated[int, Meta(ge=0, le=9)]
Icons = Annotated[int, Meta(ge=1, le=3)]
Station = Annotated[int, Meta(ge=1, le=9)]
Purse = Annotated[int, Meta(ge=0, le=20)]
Title = Annotated[str, Meta(pattern=r"\A(?=.{1,15}\Z)[a-z]+(?: [a-z]+)*\Z")]


class City(Part, frozen=True):
    name: Word
    stage: Annotated[int, Meta(ge=1, le=3)]
    stations: tuple[Station, Station, Station, Station]  # north, east, south, west
    cubes: Annotated[tuple[Colour, ...], Meta(max_length=3)]
    demand: Colour
    vp: Small
    money: Small = 0

    @property
    def faces_west(self) -> bool:
        """In pictures, so that the cities of a Stage do not all look alike."""
        return len(self.name) % 2 == 1

    @property
    def bonus(self) -> str:
        return f"{self.vp} VP" + (f" and ${self.money}" if self.money else "")


class Effects(Part, frozen=True):
    """The closed set of things that an Upgrade can do."""

    station_discount: Small = 0
    upgrade_discount: Small = 0
    toll: Small = 0
    extra_track: Small = 0
    movement: Small = 0
    icons: Annotated[tuple[Role, ...], Meta(max_length=3)] = ()
    action: Role | None = None
    vp: Annotated[int, Meta(ge=-9, le=9)] = 0
    cities_per_vp: Small = 0
    deliveries_per_vp: Small = 0
    upgrades_per_vp: Small = 0
    hand: Small = 0

    @property
    def text(self) -> str:
        """The card's wording. It is made from the effects, so the two cannot disagree."""
        lines = (
            (self.station_discount, f"Buy cities for ${self.station_discount} less."),
            (self.upgrade_discount, f"Upgrades cost ${self.upgrade_discount} less."),
            (self.toll, f"${self.toll} more when your city gets the $1."),
            (self.extra_track, f"{self.extra_track} more track each time that you lay some."),
            (self.movement, f"{self.movement} more movement in a Deliver Role."),
            *(
                (True, f"{count(self.icons.count(role), f'more {role.title()} icon')}.")
                for role in dict.fromkeys(self.icons)
            ),
            (self.action, f"The {(self.action or '').title()} Action, with no card."),
            (self.hand, f"{count(self.hand, 'more card')} in your hand."),
            (self.vp > 0, f"{self.vp} VP at the end."),
            (self.vp < 0, f"Lose {-self.vp} VP at the end."),
            (self.cities_per_vp, f"1 VP per {count(self.cities_per_vp, 'city', 'cities')} you own."),
            (self.deliveries_per_vp, f"1 VP per {count(self.deliveries_per_vp, 'delivery', 'deliveries')}."),
            (self.upgrades_per_vp, f"1 VP per {count(self.upgrades_per_vp, 'Upgrade')} you own."),
        )
        return " ".join(line for applies, line in lines if applies).replace("per 1 ", "per ")

    def end_vp(self, cities: int, deliveries: int, upgrades: int) -> int:
        rates = (self.cities_per_vp, self.deliveries_per_vp, self.upgrades_per_vp)
        return self.vp + sum(
            n // per for n, per in zip((cities, deliveries, upgrades), rates, strict=True) if per
        )


class Upgrade(Part, frozen=True):
    name: Title
    cost: Annotated[int, Meta(ge=0, le=20)]
    effects: Effects
    copies: Annotated[int, Meta(ge=1, le=9)] = 1

    def __post_init__(self) -> None:
        require(self.effects.text, "effects", f"{self.name} does nothing")


class Route(Part, frozen=True, cache_hash=True):
    vp: Annotated[int, Meta(ge=1, le=4)]
    chain: Annotated[tuple[Colour, ...], Meta(min_length=2, max_length=6)]
    own: Small

    def __post_init__(self) -> None:
        require(self.own <= len(self.chain), "own", f"the chain has only {len(self.chain)} cities")

    @property
    def text(self) -> str:
        return f"Link {', '.join(self.chain)} cities in that order, and own at least {self.own} of them."


class RoleIcons(Part, frozen=True):
    """How many icons a card of each role shows."""

    build: Icons = 1
    deliver: Icons = 1
    fund: Icons = 1
    upgrade: Icons = 1

    def of(self, role: Role) -> int:
        return getattr(self, role)


class StartingMoney(Part, frozen=True):
    """For each number of players, each one's money, from whoever starts."""

    two: tuple[Purse, Purse] = (0, 0)
    three: tuple[Purse, Purse, Purse] = (0, 0, 0)
    four: tuple[Purse, Purse, Purse, Purse] = (0, 0, 0, 0)

    def of(self, players: int) -> tuple[int, ...]:
        return (self.two, self.three, self.four)[players - 2]


class Components(Part, frozen=True, dict=True, cache_hash=True):
    role_cards: Annotated[int, Meta(gt=FIRST_COPIES * MOST_PLAYERS, le=60)]
    track_tokens: Annotated[int, Meta(ge=1, le=20)]
    cubes_of_each_colour: Annotated[int, Meta(ge=1, le=20)]
    movement_per_icon: Annotated[int, Meta(ge=1, le=3)]
    cities: Annotated[tuple[City, ...], Meta(min_length=POOL + 2, max_length=40)]
    upgrades: Annotated[tuple[Upgrade, ...], Meta(max_length=MOST_UPGRADES)]
    routes: Annotated[tuple[Route, ...], Meta(max_length=100)]
    role_icons: RoleIcons = RoleIcons()
    starting_money: StartingMoney = StartingMoney()

    def __post_init__(self) -> None:
        for key, cards in (("cities", self.cities), ("upgrades", self.upgrades)):
            names = [card.name for card in cards]
            for name in names:
                require(names.count(name) == 1, key, f"two are named {name!r}")
        deck = self.upgrade_deck()
        require(
            len(deck) <= MOST_UPGRADES,
            "upgrades",
            f"with their copies there are {len(deck)}, and the limit is {MOST_UPGRADES}",
        )
        hand = HAND + sum(card.effects.hand * card.copies for card in self.upgrades)
        require(
            hand <= LARGEST_HAND,
            "upgrades",
            f"together they make a hand of {hand}, and the limit is {LARGEST_HAND}",
        )
        for vp in set(ROUTES_DEALT):
            needed, found = (
                ROUTES_DEALT.count(vp) * MOST_PLAYERS,
                sum(route.vp == vp for route in self.routes),
            )
            require(
                found >= needed, "routes", f"four players need {needed} of {vp} VP, and there are {found}"
            )

    def upgrade_deck(self) -> list[str]:
        return [card.name for card in self.upgrades for _ in range(card.copies)]

    @cached_property
    def city(self) -> dict[str, City]:
        return {city.name: city for city in self.cities}

    @cached_property
    def upgrade(self) -> dict[str, Upgrade]:
        return {upgrade.name: upgrade for upgrade in self.upgrades}
