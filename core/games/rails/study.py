"""The Rail Game's part of the balance report: roles, ways to place a city, Upgrades and Routes."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from ...study import Ban, Findings, Option
from .bots.judges import RailsJudges
from .bots.quick_judge import PLACEMENTS, Placement, Style, is_within
from .components import ROLES, Components, Role, Route
from .measures import measures
from .moves import Buy, Choose, Move, Place, Throw
from .rules.routes import is_met
from .state import Placing, State, View

# An option, the seat that it was offered to, and whether they took it.
Offer = tuple[Option, int, bool]


class RailsStudy:
    def __init__(self, components: Components) -> None:
        self._parts = components

    def options(self, variant: str) -> list[Option]:
        routes = dict.fromkeys(map(_route, sorted(self._parts.routes, key=lambda route: route.vp)))
        return [
            *map(_role, ROLES),
            *map(_placement, PLACEMENTS),
            *map(_upgrade, self._parts.upgrade),
            *routes,
        ]

    def findings(self, states: Sequence[State], moves: Sequence[Move]) -> Findings:
        offers = [*_choices(states, moves), *_upgrades(states), *self._routes(states[-1])]
        trigger = next(state for state in states if state.position.last_round is not None)
        return Findings(
            {"the city stack": not trigger.city_stack, "a role stack": bool(trigger.city_stack)},
            [(option, seat) for option, seat, _ in offers],
            [(option, seat) for option, seat, taken in offers if taken],
            measures(self._parts, states, moves),
        )

    def ban(self, options: Collection[Option]) -> Ban[View, Move]:
        """A barred role is never chosen, but its Action stays. A barred Route is never worked towards."""
        roles: tuple[Role, ...] = tuple([role for role in ROLES if _role(role) not in options])
        placements: tuple[Placement, ...] = tuple(
            [placement for placement in PLACEMENTS if _placement(placement) not in options]
        )

        def mask(view: View) -> View:
            pool = tuple([name for name in view.position.upgrade_pool if _upgrade(name) not in options])
            routes = tuple(
                own and tuple([index for index in own if _route(self._parts.routes[index]) not in options])
                for own in view.routes
            )
            return replace(view, position=replace(view.position, upgrade_pool=pool), routes=routes)

        def allows(view: View, move: Move) -> bool:
            if isinstance(move, Buy | Throw):
                return _upgrade(move.upgrade) not in options
            return is_within(view.position, move, roles, placements)

        return Ban(allows, RailsJudges(self._parts, Style(roles, placements)), mask)

    def _routes(self, end: State) -> Iterator[Offer]:
        """A Route is offered when it is dealt, and taken when it is met."""
        for seat, own in enumerate(end.routes):
            for route in [self._parts.routes[index] for index in own]:
                yield _route(route), seat, is_met(end.position.map, route, seat)


def _choices(states: Sequence[State], moves: Sequence[Move]) -> Iterator[Offer]:
    """Roles count each time that one is chosen, and building and buying each time that a city is placed."""
    for state, move in zip(states, moves, strict=False):
        position = state.position
        match move, position.task:
            case Choose(chosen, _), _:
                for role, left in zip(ROLES, position.stacks, strict=True):
                    if left:
                        yield _role(role), position.turn, role == chosen
            case Place(), Placing(_, buying):
                yield _placement("building"), position.turn, not buying
                yield _placement("buying"), position.turn, buying
            case _:
                pass


def _upgrades(states: Sequence[State]) -> Iterator[Offer]:
    """An Upgrade counts once for each player who had it in the pool on a turn of theirs."""
    seen = {(name, state.position.turn) for state in states[:-1] for name in state.position.upgrade_pool}
    for name, seat in sorted(seen):
        yield _upgrade(name), seat, name in states[-1].position.players[seat].techs


def _role(role: str) -> Option:
    return Option("Roles", role)


def _placement(placement: str) -> Option:
    return Option("Ways to place a city", placement)


def _upgrade(name: str) -> Option:
    return Option("Upgrades", name.title())


def _route(route: Route) -> Option:
    chain = "".join(colour[0].upper() for colour in route.chain)
    return Option(f"Routes of {route.vp} VP", f"{route.vp} VP {chain} own {route.own}")
