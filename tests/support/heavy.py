"""The heaviest components that are accepted, and players who make the most of them."""

import random
import sys
from functools import partial
from itertools import product
from string import ascii_lowercase

import msgspec
import tomlkit
from msgspec.structs import replace

from tabletui.core.bots.match import play_out
from tabletui.core.game import Setup
from tabletui.core.games.caboodle.sheet import CATEGORIES, CLASSES
from tabletui.core.games.caboose.components import Card
from tabletui.core.games.caboose.moves import lays
from tabletui.core.games.caboose.state import PenaltyPile
from tabletui.core.games.caboose.state import State as CabooseState
from tabletui.core.games.caboose.track import Track
from tabletui.core.games.rails import moves as rail
from tabletui.core.games.rails.components import COLOURS, HAND, LARGEST_HAND, ROLES
from tabletui.core.registry import open_box
from tabletui.core.tuples import put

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
    upgrades[0]["effects"]["hand"] = LARGEST_HAND - HAND
    routes = [
        {"vp": vp, "chain": [*chance.choices(demands, k=5), last], "own": own}
        for vp, last, own in product((1, 2, 3, 4), COLOURS[1:], (0, 1))
    ]
    limits = {"role_cards": 60, "track_tokens": 20, "cubes_of_each_colour": 20, "movement_per_icon": 3}
    icons = dict.fromkeys(ROLES, 3)
    return game_with("rails", cities=cities, upgrades=upgrades, routes=routes, role_icons=icons, **limits)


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


def holding_only_deliver(state):
    """The mover with a full hand of Deliver cards, each of which brings more of the map within reach."""
    position, hand = state.position, ("deliver",) * LARGEST_HAND
    mover = replace(position.mover, cards=tuple(sorted(position.mover.cards + hand)))
    decks = put(state.decks, position.turn, state.decks[position.turn] + state.hand)
    return replace(state.at(position.with_mover(mover)), decks=decks).with_hand(hand)


def caboose(die=(0, 1, 2, 2, 3, 3), copies=30):
    """So many of each kind of card, of which half are broken, with none in the box."""
    kinds = dict.fromkeys(("straights", "curves", "broken_straights", "broken_curves"), copies)
    cards = [{"number": number} | kinds for number in (1, 2, 3, 4)]
    return game_with("caboose", die=die, cards=cards, boxed={"two": 0, "three": 0, "four": 0})


def caboodle():
    """No two faces alike but for jesters, in sets that overlap, so that few rolls score the same."""
    chance = random.Random(1)
    pictures = NAMES[:34]
    faces = [*pictures, "jester", "jester"]
    game = game_with(
        "caboodle",
        dice=[faces[die::6] for die in range(6)],
        kits={"wings": pictures[:20], "shells": pictures[14:], "oranges": pictures[::2]},
        caboodles={name: chance.sample(pictures, 12) for name in CLASSES} | {"syllables": pictures[:5]},
    )
    # Solving is not a move, and a blank table is as much work to use as the real one.
    game.learn("full", bytes(8 * 2 ** len(CATEGORIES)))
    return game


def last_move(game):
    """In Loose Caboose this player always passes, and so comes to hold a huge hand."""
    return lambda view, chance: game.moves(view)[-1]


def first_move(game):
    """In Loose Caboose this player lays all that they can, so a slow die leaves a long track."""
    return lambda view, chance: game.moves(view)[0]


def long_track_and_huge_hand(game):
    """A Loose Caboose position with half of the cards in a winding track, and most of the rest in a hand."""
    chance = random.Random(1)
    deck, track = list(game.components.deck()), Track().extended(Card(1), "straight")
    deck.remove(Card(1))
    chance.shuffle(deck)
    while len(track.pieces) < len(deck):
        move = chance.choice(lays(track, tuple(deck), 0))
        deck.remove(move.card)
        track = track.extended(move.card, move.way)
    hands = (tuple(sorted(deck[10:])), (), (), ())
    return CabooseState("1", track, hands, (PenaltyPile(),) * 4, tuple(deck[:10]), (), 0)


def longest_derailment(game):
    """A Loose Caboose position where eleven cards may be drawn blind, most of them from the discards."""
    deck = list(game.components.deck())
    hand, climb = tuple(sorted(deck[::10])), [Card(1 + place % 4) for place in range(12)]
    discards = [Card(number, curve=True) for number in (1, 2, 3, 4)] * 8
    for card in [Card(1), *hand, *climb, *discards]:
        deck.remove(card)
    random.Random(1).shuffle(deck)
    track, piles = (
        Track().extended(Card(1), "straight"),
        (PenaltyPile(face_up=tuple(climb)),) + (PenaltyPile(),) * 3,
    )
    return CabooseState(
        "1", track, (hand, (), (), ()), piles, tuple(deck[:5]), tuple(deck[5:]), 0, tuple(discards)
    )


def turn_starts(game, player):
    """The state at the start of each turn of a game between as many of this player as can sit down."""
    players = game.about.players[-1]
    starts = {}
    for step in play_out(game, Setup(players, "heavy"), [player] * players):
        view = game.view(step.state, None)
        if view.turn is not None:
            starts.setdefault(view.turns_played, step.state)
    return list(starts.values())


def afresh(game, state):
    """Return the state as it is when just loaded, and forget all that the game has worked out."""
    for name, module in list(sys.modules.items()):
        if name.startswith(f"tabletui.core.{game.about.id}."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    vars(game).pop("judges", None)
    return msgspec.json.decode(msgspec.json.encode(state), type=game.state_type)


def played_by(make_player):
    return lambda game: turn_starts(game, make_player(game))


def hoarded(**habits):
    """Rail positions, each also with the hand that gives most to think about."""

    def states(game):
        starts = turn_starts(game, rail_hoarder(game, **habits))
        return [state for start in starts for state in (start, holding_only_deliver(start))]

    return states


# Each is some components, and hard positions for them, with the hardest last.
CASES = {
    "caboose, a fast die and 64 cards": (partial(caboose, copies=4), played_by(last_move)),
    "caboose, a fast die and 480 cards": (caboose, played_by(last_move)),
    "caboose, a slow die": (partial(caboose, die=(0,) * 17 + (1, 2, 3)), played_by(first_move)),
    "caboose, a long track and a huge hand": (caboose, lambda game: [long_track_and_huge_hand(game)]),
    "caboose, the longest derailment": (caboose, lambda game: [longest_derailment(game)]),
    "caboodle, 35 pictures": (caboodle, lambda game: played_by(first_move)(game)[::-1]),
    "rails, 40 cheap cities in a block": (rails, hoarded()),
    "rails, in a line": (rails, hoarded(spread=-1)),
    "rails, all of one colour": (partial(rails, demands=("red",)), hoarded()),
    "rails, with uneven links": (
        partial(rails, demands=COLOURS[:3], stations=(1, 1, 1, 9), movement=1, costs=range(21)),
        hoarded(),
    ),
    "rails, 30 Upgrades on offer": (partial(rails, costs=range(21)), hoarded(buyers=())),
}
