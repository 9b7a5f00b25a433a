"""How the Rail Game is told."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ....description import said
from ....events import Event, Events, Words
from ....wording import count, listed
from ..components import Components
from ..event_kinds import EventKind
from ..rules.routes import is_met
from ..state import View
from .recap import pay_outs

OUTCOMES = (EventKind.TRACK, EventKind.CITY, EventKind.MONEY, EventKind.SHIFT, EventKind.UPGRADE)


def retell(turn: Events) -> Events:
    """Tell each delivery, and each run of track, as one event.

    The figures are read from the events' words, since those are all that a saved game holds.
    """
    told: list[Event] = []
    for kind, run in groupby(_notable(turn), lambda event: event.kind):
        events = list(run)
        if kind == EventKind.TRACK and len(events) > 1:
            events = [_all_track(events)]
        elif kind == EventKind.PAYOUT and len(events) > 1:
            events = [_all_payouts(events)]
        elif kind == EventKind.DELIVER:
            starts = [
                place for place, each in enumerate(told) if each.kind in (EventKind.HAUL, EventKind.SHIFT)
            ]
            if starts:
                events = [_from_its_source(events[0], told.pop(starts[-1]))]
        told += events
    return tuple(told)


def _notable(turn: Events) -> Iterator[Event]:
    """Leave out Upgrades that turned up, cards drawn unseen, and an Action whose outcome is told."""
    for event, then in zip(turn, [*(event.kind for event in turn[1:]), None], strict=False):
        unseen = event.kind == EventKind.DRAW and event.secret_of is None
        if not (
            event.kind == EventKind.POOL or unseen or (event.kind == EventKind.ACTION and then in OUTCOMES)
        ):
            yield event


def _all_track(laid: list[Event]) -> Event:
    cities = dict.fromkeys(str(event.words[1]).rstrip(".").split()[-1] for event in laid)
    return replace(laid[0], words=(laid[0].words[0], f" laid {len(laid)} track beside {listed(cities)}."))


def _all_payouts(links: list[Event]) -> Event:
    words: Words = ()
    for seat, share in pay_outs(tuple(links)).items():
        sums = listed(said(amount, ()) for amount in share.sums)
        words += (", and " if words else f"The {len(links)} links paid ", seat, f" {sums}")
    return replace(links[-1], words=(*words, "."))


def _from_its_source(delivered: Event, start: Event) -> Event:
    seat, words = delivered.words
    source = str(start.words[1]).split(" from ")[1].split()[0]
    return replace(delivered, words=(seat, str(words).replace(" to ", f" from {source} to ", 1)))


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
