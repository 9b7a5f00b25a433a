"""Plug-in games for tests: the two examples, and two more that use the other kinds of panel and choice."""

import sys
from functools import partial
from pathlib import Path

from tabletui import (
    About,
    Cards,
    Chance,
    Choice,
    Description,
    Event,
    Facts,
    Game,
    Grid,
    Group,
    Item,
    Link,
    Move,
    Pick,
    Sheet,
    Standing,
    Struct,
    Token,
    View,
    added,
    put,
    replace,
    totals,
)
from tabletui.core import registry

TESTS = Path(__file__).parent.parent
FOLDERS = [str(TESTS.parent / "examples" / name) for name in ("pig", "oh-hell")]
sys.path += FOLDERS

import oh_hell  # noqa: E402
import pig  # noqa: E402

OhHell, Pig = oh_hell.OhHell, pig.Pig

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
SQUARES = [f"{row} {column}" for row in ("top", "middle", "bottom") for column in ("left", "centre", "right")]


class Mark(Move, frozen=True):
    square: int


class Squares(Struct, frozen=True):
    squares: tuple[int | None, ...] = (None,) * 9


class SquaresView(View, frozen=True):
    squares: tuple[int | None, ...]


def line_owner(squares):
    return next((squares[a] for a, b, c in LINES if None is not squares[a] == squares[b] == squares[c]), None)


class Noughts(Game[Squares, SquaresView, Mark]):
    about = About("noughts", "Noughts and Crosses", "Three in a row.", range(2, 3), has_secrets=False)

    def start(self, setup):
        return Squares(), ()

    def view(self, state, seat):
        made = 9 - state.squares.count(None)
        over = made == 9 or line_owner(state.squares) is not None
        return SquaresView(seat, None if over else made % 2, made, state.squares)

    def moves(self, view):
        return [Mark(n) for n, owner in enumerate(view.squares) if owner is None and view.is_my_turn]

    def play(self, state, move):
        seat = (9 - state.squares.count(None)) % 2
        marked = Event("mark", (seat, f" marked the {SQUARES[move.square]}."))
        return Squares(put(state.squares, move.square, seat)), (marked,)

    def standing(self, view):
        winner = line_owner(view.squares)
        return Standing.by_points([int(seat == winner) for seat in (0, 1)], "", over=view.turn is None)

    def describe(self, view):
        items = tuple(Item(n, (SQUARES[n],), owner=owner) for n, owner in enumerate(view.squares))
        grid = Grid("board", "Board", items, tuple((n % 3, n // 3) for n in range(9)))
        return Description(("Make a line of three.",), ("Mark where?",), (grid,))

    def choices(self, view):
        return [
            Choice((f"Mark the {SQUARES[move.square]}",), (move,), subject=move.square)
            for move in self.moves(view)
        ]


FRUITS = ("apple", "blood orange", "cherry")
TOWNS = {"Ayr": (0, 0), "Bath": (1, 0), "Cork": (1, 1)}


class Sell(Move, frozen=True):
    fruits: tuple[int, ...]


class Travel(Move, frozen=True):
    town: int


class Stall(Struct, frozen=True):
    seed: str
    money: tuple[int, ...]
    town: int = 0
    turns_played: int = 0


class StallView(View, frozen=True):
    money: tuple[int, ...]
    town: int


class Market(Game[Stall, StallView, Sell | Travel]):
    """It has a pick, a group, a warning, facts, a sheet and links."""

    about = About("market", "Market", "Sell fruit.", range(1, 3), has_secrets=False)

    def start(self, setup):
        return Stall(setup.seed, (0,) * setup.players), ()

    def view(self, state, seat):
        turn = state.turns_played % len(state.money) if state.turns_played < 4 else None
        return StallView(seat, turn, state.turns_played, state.money, state.town)

    def moves(self, view):
        baskets = [(0,), (1,), (2,), (0, 1), (0, 2), (1, 2)]
        return [*map(Sell, baskets), *map(Travel, range(3))] if view.is_my_turn else []

    def play(self, state, move):
        seat, after = (
            state.turns_played % len(state.money),
            replace(state, turns_played=state.turns_played + 1),
        )
        if isinstance(move, Travel):
            return replace(after, town=move.town), (Event("travel", (seat, " travelled.")),)
        takings = sum(move.fruits) + Chance(state.seed).below(2, state.turns_played)
        sold = Event("sell", (seat, f" sold fruit for {takings}."), reveals=True)
        return replace(after, money=added(state.money, seat, takings)), (sold,)

    def standing(self, view):
        return Standing.by_points(view.money, "", over=view.turn is None)

    def describe(self, view):
        towns = tuple(Item(town, (town,), sprite=town[:3]) for town in TOWNS)
        roads = Link(("Ayr", "Bath"), ("2",)), Link(("Bath", "Cork"))
        here = Item("here", ("Here",), (list(TOWNS)[view.town], ", with a ", Token("cube", "red"), " cube"))
        panels = (
            Cards("fruit", "Fruit", self._fruit()),
            Grid("map", "Map", towns, tuple(TOWNS.values()), roads),
            Sheet("prices", "Prices", self._fruit(), (("Today",),), (("0",), ("1",), ("2",))),
            Facts("news", "News", (here,)),
        )
        return Description(totals(view.money), ("Sell or travel?",), panels)

    def _fruit(self):
        return tuple(Item(fruit, (fruit.capitalize(),)) for fruit in FRUITS)

    def choices(self, view):
        def selling(places):
            if len(places) not in (1, 2):
                return Choice(("Sell these",), objection="Sell one or two.")
            return Choice((f"Sell {len(places)}",), (Sell(tuple(sorted(places))),))

        def journey(n, town):
            warning = "You are there already." if n == view.town else ""
            return Choice((f"To {town}",), (Travel(n),), ("it takes a day",), town, warning)

        journeys = partial(list, [journey(n, town) for n, town in enumerate(TOWNS)])
        sell = Pick(("Sell fruit",), ("Which?",), self._fruit(), frozenset({0}), selling)
        return [sell, Group(("Travel",), ("Where to?",), journeys)] if view.is_my_turn else []


class Faulty(Pig):
    """It raises when somebody holds."""

    about = replace(Pig.about, id="faulty", title="Faulty Pig")

    def play(self, state, move):
        return super().play(state, move) if move == pig.Roll() else 1 / 0


class Unsorted(Noughts):
    """Its moves come in the order of a set of strings."""

    about = replace(Noughts.about, id="unsorted")

    def moves(self, view):
        return [Mark(SQUARES.index(name)) for name in {SQUARES[move.square] for move in super().moves(view)}]


class Classic(Noughts):
    """Its first variant has a name of its own."""

    about = replace(Noughts.about, id="classic", variants=("classic", "quick"))


PLUGINS = (Market, Noughts, OhHell, Pig)


def install(monkeypatch, *games):
    """In this process, for one test."""
    for game in games:
        monkeypatch.setitem(registry.GAMES, game.about.id, game)


def installed_in(folder, **targets):
    """The environment of a command that finds these entry points, as after `pip install`."""
    metadata = folder / "site" / "some_games-1.0.dist-info"
    metadata.mkdir(parents=True)
    lines = [f"{name.replace('_', '-')} = {target}" for name, target in targets.items()]
    (metadata / "entry_points.txt").write_text("\n".join(["[tabletui.games]", *lines]))
    # Examples that really are installed are hidden by an earlier copy of each that has no games.
    for name in ("tabletui_pig", "tabletui_oh_hell"):
        (hiding := folder / "site" / f"{name}-1.0.dist-info").mkdir()
        (hiding / "entry_points.txt").touch()
    return {"TABLETUI_PLUGINS": "on", "PYTHONPATH": ":".join([str(folder / "site"), str(TESTS), *FOLDERS])}
