"""Checks that no seat is shown a secret.

A game does not say which parts of its state are secret. They are whatever `imagine` makes up afresh.
"""

from typing import Any

import msgspec
from msgspec.structs import replace

from ..base import Move
from ..chance import Chance
from ..description import said
from ..events import Events
from ..game import AnyGame, mover_view
from ..timeline import Step
from .contract import Rule, expect, testing
from .opened import NAMES, all_words, opened, panel_items

DREAMS = 12  # imagined deals, of which one must differ from a rival's real hand
SHORTEST_NAME = 6  # letters. A shorter name, such as "3", may be in an event by accident


def check_imagine(game: AnyGame, state: Any, players: int, seed: str) -> None:
    for seat in (None, *range(players)):
        who = _who(seat)
        with testing(Rule.SECRETS, f"showing the game to {who}"):
            view = game.view(state, seat)
            told = game.describe(view), opened(game.choices(view))
            expect(seed not in repr(view), Rule.SECRETS, f"the view of {who} holds the seed")
            expect(seed not in repr(told), Rule.SECRETS, f"the description for {who} holds the seed")
        with testing(Rule.IMAGINE, f"imagining from the view of {who}"):
            dreamt = game.imagine(view, Chance("dream"))
            seen = game.view(dreamt, seat)
            differing = [
                name for name in view.__struct_fields__ if getattr(seen, name) != getattr(view, name)
            ]
            complaint = f"{who} would see another {' and '.join(differing)} in the imagined state"
            expect(not differing, Rule.IMAGINE, f"{complaint}. Either imagine is wrong, or that is a secret")
            again = game.imagine(view, Chance("dream"))
            expect(again == dreamt, Rule.IMAGINE, "one view and one chance gave two states")
            expect(seed not in repr(dreamt), Rule.SECRETS, "the imagined state holds the real seed")
        with testing(Rule.SECRETS, f"describing an imagined state to {who}"):
            alike = told == (game.describe(seen), opened(game.choices(seen)))
            expect(alike, Rule.SECRETS, f"the description for {who} depends on more than the view")


def check_events(game: AnyGame, before: Step | None, step: Step, players: int, seed: str) -> None:
    """Test what the others are told of a step."""
    with testing(Rule.DESCRIPTION, "wording an event"):
        for event in step.events:
            expect(event.words, Rule.DESCRIPTION, f"the event {event.kind!r} has no words")
            event.sentence(NAMES[:players])
            veiled = event.secret_of is None or event.veiled
            expect(veiled, Rule.DESCRIPTION, f"the secret event {event.kind!r} has no veiled words")
    expect(seed not in repr(step.events), Rule.SECRETS, "an event holds the seed")
    if not game.about.has_secrets:
        return
    with testing(Rule.SECRETS, "playing in an imagined state"):
        public = " ".join(event.seen_by(None).sentence(NAMES) for event in step.events).lower()
        for seat in range(players):
            earlier = _private_things(game, before.state, seat) if before else set[str]()
            new = _private_things(game, step.state, seat) - earlier
            told = new and all(len(name) >= SHORTEST_NAME and name in public for name in new)
            expect(not told, Rule.SECRETS, f"everybody is told what only seat {seat} sees: {public!r}")
        for seat in (None, *range(players)) if before else ():
            assert before
            _check_told_alike(game, before.state, game.parse(step.move), step, seat)


def _check_told_alike(game: AnyGame, before: Any, move: Move, step: Step, seat: int | None) -> None:
    """If a seat sees the same before and after, with other secrets, it must be told the same."""
    dreamt = game.imagine(game.view(before, seat), Chance("dream"))
    if not hasattr(dreamt, "seed"):
        return
    dreamt = replace(dreamt, seed=before.seed)  # so that dice fall alike
    if move in game.moves(mover_view(game, dreamt)):
        after, events = game.play(dreamt, move)
        if game.view(after, seat) == game.view(step.state, seat):
            real, other = _public(step.events), _public(events)
            words = " ".join(event.sentence(NAMES) for event in real if event not in other)
            expect(real == other, Rule.SECRETS, f"{_who(seat)} is told what their view hides: {words!r}")


def rivals_hand_is_known(game: AnyGame, state: Any, players: int) -> bool | None:
    """Whether a view lets `imagine` rebuild what only another seat is shown. None if nobody is shown more."""
    holders = [seat for seat in range(players) if _private_things(game, state, seat)]
    if not holders or not game.about.has_secrets:
        return None
    holder = holders[0]
    hand = msgspec.json.encode(game.view(state, holder))
    for seat in (None, *(seat for seat in range(players) if seat != holder)):
        dreams = (game.imagine(game.view(state, seat), Chance(f"dream {n}")) for n in range(DREAMS))
        if all(msgspec.json.encode(game.view(dreamt, holder)) == hand for dreamt in dreams):
            return True
    return False


def _private_things(game: AnyGame, state: Any, seat: int) -> set[str]:
    """The names of the items that this seat is shown, and a spectator is not told of at all."""
    public = " ".join(all_words(game.describe(game.view(state, None)))).lower()
    names = (said(item.name, NAMES).lower() for item in panel_items(game.describe(game.view(state, seat))))
    return {name for name in names if name not in public}


def _public(events: Events) -> Events:
    return tuple(event.seen_by(None) for event in events)


def _who(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"
