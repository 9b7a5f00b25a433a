"""The heaviest components that are accepted, and players who make the most of them."""

import random
from itertools import product
from string import ascii_lowercase

import msgspec
import tomlkit

from tabletui.core.bots.match import play_out
from tabletui.core.game import Setup
from tabletui.core.rails import moves as rail
from tabletui.core.rails.components import COLOURS, ROLES
from tabletui.core.registry import open_box

NAMES = ["".join(letters) for letters in product(ascii_lowercase, repeat=2)]


def game_with(game_id, **changes):
    """The default components with these keys changed, read from text as any file is."""
    usual = msgspec.json.decode(msgspec.json.encode(open_box(game_id).game.components))
    return open_box(game_id, tomlkit.dumps({"game": game_id} | usual | changes)).game


def rails(demands=COLOURS, stations=(1,), movement=9, costs=(0,)):
    """As many cities, cubes, Upgrades and tokens as are allowed, and Routes that are slow to rule out."""
    chance = random.Random(1)
    cities = [
        {
            "name": name,
            "stage": 1,
            "stations": chance.choices(stations, k=4),
            "cubes": chance.sample(COLOURS, 3),
            "demand": demands[number % len(demands)],
            "vp": chance.randrange(10),
            "money": 9,
        }
        for number, name in enumerate(NAMES[:40])
    ]
    lavish = {"station_discount": 9, "toll": 9, "extra_track": 9, "movement": movement, "cities_per_vp": 1}
    upgrades = [
        {"name": name, "cost": costs[number % len(costs)], "effects": lavish | {"action": ROLES[number % 4]}}
        for number, name in enumerate(NAMES[:30])
    ]
    routes = [
        {"vp": vp, "chain": [*chance.choices(demands, k=5), last], "own": own}
        for vp, last, own in product((1, 2, 3, 4), COLOURS[1:], (0, 1))
    ]
    limits = {"role_cards": 60, "track_tokens": 20, "cubes_of_each_colour": 20, "movement_per_icon": 3}
    return game_with("rails", cities=cities, upgrades=upgrades, routes=routes, **limits)


def rail_hoarder(game, spread=1, buyers=(0,)):
    """A player who grows the map and never delivers: in a block, or with `spread` -1 in a long line.

    The `buyers` take every Upgrade, and the others leave them in a pool that grows.
    """

    def appeal(view, move):
        position = view.position
        # Cities are the clock, so they wait until there has been time for the Upgrades.
        wanted = "upgrade" if position.round < 16 else "fund"
        match move:
            case rail.Site((x, y)) if wanted == "fund":
                return 100 - spread * max(abs(x), abs(y))
            case rail.Buy() if view.seat in buyers:
                return 5
            case rail.Use(tech) if game.components.upgrade[tech].effects.action == wanted:
                return 4
            case rail.Choose(role) if role == wanted and position.stacks[ROLES.index(role)] > 1:
                return 4
            case rail.Act(role) if role == wanted:
                return 3
            case rail.Take() | rail.Discard(None) | rail.Choose("build"):
                return 2
            case rail.Done():
                return 1
        return 0

    return lambda view, chance: max(game.moves(view), key=lambda move: appeal(view, move))


def turn_starts(game, player):
    """The state at the start of each turn of a game between as many of this player as can sit down."""
    players = game.about.players[-1]
    starts = {}
    for step in play_out(game, Setup(players, "heavy"), [player] * players):
        view = game.view(step.state, None)
        if view.turn is not None:
            starts.setdefault(view.turns_played, step.state)
    return list(starts.values())
