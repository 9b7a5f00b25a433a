"""What a seat sees, and what follows from that alone."""

from collections import Counter

from ...chance import Chance
from ...game import Score, Standing
from .components import Components
from .rules import prices
from .rules.referee import deal_routes, stacked
from .rules.routes import is_met
from .state import Cards, Position, State, View


def view(state: State, seat: int | None) -> View:
    position = state.position
    over = position.over
    shown = [over or other == seat for other in range(len(state.hands))]
    return View(
        seat=seat,
        turn=None if over else position.turn,
        turns_played=position.turns_played,
        position=position,
        cities_left=len(state.city_stack),
        hand_sizes=tuple(map(len, state.hands)),
        hands=tuple([hand if shown[other] else None for other, hand in enumerate(state.hands)]),
        routes=tuple([routes if shown[other] else None for other, routes in enumerate(state.routes)]),
    )


def imagine(parts: Components, view: View, chance: Chance) -> State:
    position = view.position
    hands: list[Cards] = []
    decks: list[Cards] = []
    for seat, (player, hand) in enumerate(zip(position.players, view.hands, strict=True)):
        unseen = Counter(player.cards) - Counter(player.played + player.discards + (hand or ()))
        cards = chance.shuffled(unseen.elements(), "cards", seat)
        held = view.hand_sizes[seat] if hand is None else 0
        hands.append(hand or tuple(sorted(cards[:held])))
        decks.append(cards[held:])
    known_routes = {route for routes in view.routes for route in routes or ()}
    spare_routes = [route for route in range(len(parts.routes)) if route not in known_routes]
    dealt = iter(deal_routes(parts, spare_routes, view.routes.count(None), chance))
    cities = {*position.map.index, *position.city_pool}
    owned = [name for player in position.players for name in player.techs]
    upgrades = Counter(parts.upgrade_deck()) - Counter([*position.upgrade_pool, *position.thrown, *owned])
    return State(
        seed=chance.fork("seed").seed,
        position=position,
        city_stack=stacked(parts, [name for name in parts.city if name not in cities], chance),
        upgrade_deck=chance.shuffled(upgrades.elements(), "upgrades"),
        hands=tuple(hands),
        decks=tuple(decks),
        routes=tuple(routes or next(dealt) for routes in view.routes),
    )


def upgrade_vp(parts: Components, position: Position, seat: int) -> int:
    player = position.players[seat]
    counts = position.map.owned_by(seat), player.deliveries, len(player.techs)
    return sum([tech.end_vp(*counts) for tech in prices.effects(parts, player)])


def standing(parts: Components, view: View) -> Standing:
    """The scores so far. Routes count only once the game is over and they are open."""
    position, over = view.position, view.turn is None
    scores: list[Score] = []
    for seat, player in enumerate(position.players):
        routes = [parts.routes[index] for index in view.routes[seat] or ()] if over else []
        met = [route.vp for route in routes if is_met(position.map, route, seat)]
        vp = (
            ("Deliveries", player.delivery_vp),
            ("Pay-outs", player.payout_vp),
            ("Routes", sum(met)),
            ("Upgrades", upgrade_vp(parts, position, seat)),
        )
        scores.append(Score(vp, (sum(points for _, points in vp), player.money), f"${player.money}"))
    if over:
        return Standing(tuple(scores), "Game over", over)
    now = f"Round {position.round}"
    if position.last_round:
        return Standing(tuple(scores), f"{now} of {position.last_round}", over)
    return Standing(tuple(scores), f"{now} · Cities left {view.cities_left}", over, brief_progress=now)
