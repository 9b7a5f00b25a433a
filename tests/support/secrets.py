"""States that differ only in what a seat may not know.

They are made from the state itself. `view` and `imagine` are under test, so neither is used here.
"""

from msgspec.structs import replace

from tabletui.core.tuples import put


def rotated(items):
    return items[1:] + items[:1]


def exchanged(hand, pile):
    """Swap a card of the hand for a different one of the pile, if there is one."""
    for held, card in enumerate(hand):
        for place, other in enumerate(pile):
            if card != other:
                return tuple(sorted(put(hand, held, other))), put(pile, place, card)
    return hand, pile


def caboose_secrets(game, state, seat):
    yield "draw_pile", replace(state, draw_pile=rotated(state.draw_pile))
    yield "box", replace(state, box=rotated(state.box))
    for other, hand in enumerate(state.hands):
        if other != seat and not state.over:
            hand, box = exchanged(hand, state.box)
            yield "hands", replace(state, hands=put(state.hands, other, hand), box=box)


def caboodle_secrets(game, state, seat):
    return ()


def rails_secrets(game, state, seat):
    yield "city_stack", replace(state, city_stack=rotated(state.city_stack))
    yield "upgrade_deck", replace(state, upgrade_deck=rotated(state.upgrade_deck))
    yield "decks", replace(state, decks=tuple(map(rotated, state.decks)))
    undealt = tuple(sorted(set(range(len(game.components.routes))).difference(*state.routes)))
    for other in range(len(state.hands)):
        if other != seat and not state.position.over:
            hand, deck = exchanged(state.hands[other], state.decks[other])
            hands, decks = put(state.hands, other, hand), put(state.decks, other, deck)
            yield "hands", replace(state, hands=hands, decks=decks)
            yield "routes", replace(state, routes=put(state.routes, other, undealt[:6]))


SECRETS = {"caboose": caboose_secrets, "caboodle": caboodle_secrets, "rails": rails_secrets}
SECRET_FIELDS = {
    "caboose": {"seed", "draw_pile", "box", "hands"},
    "caboodle": {"seed"},
    "rails": {"seed", "city_stack", "upgrade_deck", "decks", "hands", "routes"},
}


def with_one_secret_changed(game, state, seat):
    """Yield the name of a field that the seat may not see all of, and a state that differs in it."""
    yield "seed", replace(state, seed=f"not {state.seed}")
    for field, changed in SECRETS[game.about.id](game, state, seat):
        if getattr(changed, field) != getattr(state, field):
            yield field, changed


def with_every_secret_changed(game, state, seat):
    for field in sorted(SECRET_FIELDS[game.about.id]):
        state = dict(with_one_secret_changed(game, state, seat)).get(field, state)
    return state
