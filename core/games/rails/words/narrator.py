"""How the Rail Game is told."""

from ....events import Events
from ....wording import count, listed
from ..components import Components
from ..event_kinds import EventKind
from ..rules.routes import is_met
from ..state import View


def retell(turn: Events) -> Events:
    """Leave out the Upgrades that turned up, and the choice of an Action whose outcome is told."""
    following = [*(event.kind for event in turn[1:]), None]
    outcomes = (EventKind.TRACK, EventKind.CITY, EventKind.MONEY, EventKind.SHIFT, EventKind.UPGRADE)
    return tuple(
        event
        for event, then in zip(turn, following, strict=False)
        if event.kind != EventKind.POOL and not (event.kind == EventKind.ACTION and then in outcomes)
    )


def what_scored(parts: Components, view: View, seat: int) -> str:
    position, player = view.position, view.position.players[seat]
    told: list[str] = []
    if player.deliveries:
        told.append(f"{player.delivery_vp} from {count(player.deliveries, 'delivery', 'deliveries')}")
    if player.payout_vp:
        told.append(f"{player.payout_vp} from pay-outs")
    # Routes count only in a game that was played to its end.
    routes = [parts.routes[index] for index in view.routes[seat] or ()] if position.over else []
    if met := [f"{'–'.join(r.chain)} ({r.vp})" for r in routes if is_met(position.map, r, seat)]:
        told.append(f"{'Routes' if len(met) > 1 else 'the Route'} {listed(met)}")
    counts = position.map.owned_by(seat), player.deliveries, len(player.techs)
    worth = [(name, parts.upgrade[name].effects.end_vp(*counts)) for name in player.techs]
    if upgrades := [f"{name.title()} ({vp})" for name, vp in worth if vp]:
        told.append(f"{'Upgrades' if len(upgrades) > 1 else 'the Upgrade'} {listed(upgrades)}")
    return "; ".join(told) or "nothing"
