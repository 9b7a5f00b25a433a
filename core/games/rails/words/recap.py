"""A finished turn in a few words, which lead with what it gained and account for every point and dollar.

The figures are read from the events' words, since those are all that a saved game holds.
"""

import re
from collections import defaultdict

from msgspec import Struct

from ....description import Phrase, Token, sentences
from ....events import Event, Events
from ....wording import count
from ..components import Components
from ..event_kinds import EventKind
from ..state import View
from .names import joined, money, points, sums


class Deed(Struct):
    """One thing that a player did, and what it brought them."""

    words: Phrase = ()
    vp: int = 0
    dollars: int = 0

    @property
    def sums(self) -> list[Phrase]:
        return sums(self.vp, self.dollars)


def recap(parts: Components, events: Events, seat: int, after: View | None) -> Phrase:
    paid = pay_outs(events)
    deeds = _deeds(events, paid.pop(seat, Deed()))
    for name, vp in _upgrade_gains(parts, events, seat, after).items():
        bought = [deed for deed in deeds if deed.words[0] == f"bought {name.title()} for "]
        if bought:
            bought[0].vp = vp
        elif vp:
            deeds.append(Deed((name.title(),), vp))
    told: list[Phrase] = [(seat, " ", *_story(deeds), ".")]
    if paid:
        shares = [(other, " ", *joined(share.sums, " and ")) for other, share in paid.items()]
        told.append(("That earned ", *joined(shares), "."))
    return sentences(*told, *(event.words for event in events if event.kind == EventKind.LAST))


def pay_outs(events: Events) -> dict[int, Deed]:
    """What links and returned tokens paid each seat. In their words, a seat is followed by its share."""
    paid: defaultdict[int, Deed] = defaultdict(Deed)
    seat = 0
    for event in events:
        if event.kind in (EventKind.PAYOUT, EventKind.REFUND):
            for word in event.words:
                if isinstance(word, int):
                    seat = word
                elif word == " 1 VP":
                    paid[seat].vp += 1
                elif "$" in word:
                    paid[seat].dollars += _dollars(word)
    return dict(paid)


def _story(deeds: list[Deed]) -> Phrase:
    """Say the whole gain, and then each deed. A delivery's figures are left out where they are the whole."""
    if not deeds:
        return ("did nothing",)
    total = Deed((), sum(deed.vp for deed in deeds), sum(deed.dollars for deed in deeds))
    clauses: list[Phrase] = []
    for deed in deeds:
        is_delivery = isinstance(deed.words[0], Token)
        share = Deed((), 0 if is_delivery and deed.vp == total.vp else deed.vp)
        if deed.words == ("took",):
            clauses.append(("took ", money(deed.dollars)))
            continue
        if deed.dollars != total.dollars or total.vp <= 0:
            share.dollars = deed.dollars
        clauses.append((*deed.words, " (", *joined(share.sums), ")") if share.sums else deed.words)
    if total.vp > 0:
        return "gained ", *joined(total.sums, " and "), ": ", *joined(clauses)
    if total.vp < 0:
        return "lost ", points(-total.vp), ": ", *joined(clauses)
    return joined(clauses)


def _deeds(events: Events, tolls: Deed) -> list[Deed]:
    """What the mover did that lasts. `tolls` is what their Role's delivery paid them on its way."""
    deeds: list[Deed] = []
    for before, event, after in zip((None, *events), events, (*events[1:], None), strict=False):
        words = _clause(event)
        match event.kind, words.split():
            case EventKind.DELIVER, [_, colour, _, city, _, vp, *_]:
                deed = Deed((Token("cube", colour), f" to {city}"), int(vp), _dollars(words))
                if before and before.kind == EventKind.PAYOUT:
                    deed.vp, deed.dollars = deed.vp + tolls.vp, deed.dollars + tolls.dollars
                deeds.append(deed)
            case EventKind.SHIFT, [_, colour, *_, city] if not after or after.kind != EventKind.DELIVER:
                deeds.append(Deed(("shifted ", Token("cube", colour), f" to {city}")))
            case EventKind.CITY | EventKind.UPGRADE, ["bought", *_]:
                deeds.append(Deed((words.partition("$")[0], money(_dollars(words)))))
            case EventKind.CITY, _:
                deeds.append(Deed((words,)))
            case _:
                pass
    if taken := sum(_dollars(_clause(event)) for event in events if event.kind == EventKind.MONEY):
        deeds.append(Deed(("took",), dollars=taken))
    kinds = [event.kind for event in events]
    if laid := kinds.count(EventKind.TRACK):
        deeds.append(Deed((f"laid {laid} track",)))
    if thrown := kinds.count(EventKind.THROW):
        deeds.append(Deed((f"threw out {count(thrown, 'Upgrade')}",)))
    return deeds


def _upgrade_gains(parts: Components, events: Events, seat: int, after: View | None) -> dict[str, int]:
    """How much more each of the mover's Upgrades is worth than before the turn."""
    bought = [
        _clause(event).removeprefix("bought ").rpartition(" for ")[0].lower()
        for event in events
        if event.kind == EventKind.UPGRADE
    ]
    if after is None:
        return {name: parts.upgrade[name].effects.vp * bought.count(name) for name in bought}
    player, kinds = after.position.players[seat], [event.kind for event in events]
    now = after.position.map.owned_by(seat), player.deliveries, len(player.techs)
    added = kinds.count(EventKind.CITY), kinds.count(EventKind.DELIVER), len(bought)
    then = [number - more for number, more in zip(now, added, strict=True)]
    gains: dict[str, int] = {}
    for name in player.techs:
        worth, copies = parts.upgrade[name].effects.end_vp, player.techs.count(name)
        gains[name] = copies * worth(*now) - (copies - bought.count(name)) * worth(*then)
    return gains


def _clause(event: Event) -> str:
    return str(event.words[-1]).strip(" .")


def _dollars(words: str) -> int:
    return sum(map(int, re.findall(r"\$(\d+)", words)))
