"""The options of each step, in lists that are short enough to hear. The likely ones come first."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from ....description import Choice, Choices, Group
from ..components import ROLES, Components, Role
from ..moves import Accept, Act, Buy, Choose, Discard, Done, Move, Shift, Use
from ..rules.legal import legal_moves
from ..state import Placing, View, Working
from .cell_menus import CellMenus
from .cells import CellOptions
from .clean_up import discards, discards_only
from .lists import PAGE, Entry, group, paged
from .option import Option
from .steps import previewed, shifting, shifts_by_cube, step_options
from .turn import TurnOptions


def choices(parts: Components, view: View) -> Choices:
    match view.position.task:
        case None if view.position.phase == "action":
            found = _actions(parts, view)
        case None if view.position.phase == "role":
            found = _roles(parts, view)
        case None:
            found = _clean_up(parts, view)
        case Placing() | Working("build" | "fund"):
            found = CellMenus(parts, view, CellOptions(parts, view)).entries()
        case _:
            found = _step(parts, view)
    return sorted(found, key=lambda entry: isinstance(entry, Choice) and not entry.moves)


def _actions(parts: Components, view: View) -> list[Entry]:
    turn = TurnOptions(parts, view)
    build, deliver, fund, upgrade = (_main(turn.actions(role)) for role in ROLES)
    draw, *removals_and_skip = turn.engine()
    shifts = [
        group("Shift a cube", "Which cube?", partial(_cubes, parts, view, *each.moves))
        for each in deliver
        if each.asks_more
    ]
    starts = [move for move in legal_moves(parts, view.position, view.hand) if isinstance(move, Act | Use)]
    more: list[Entry] = [
        *shifts,
        *removals_and_skip,
        *(each for each in upgrade if each.asks_more or not each.moves),
    ]
    if starts:
        more.append(_starts(parts, view, "Begin an Action, and choose afterwards", starts))
    return [
        *(each for each in deliver if not each.asks_more),
        *build,
        *fund,
        draw,
        *_purchases(upgrade),
        group("More", "Which Action?", lambda: more),
    ]


def _roles(parts: Components, view: View) -> list[Entry]:
    turn = TurnOptions(parts, view)
    build, deliver, fund, upgrade = (_main(turn.roles(role)) for role in ROLES)
    deliveries, purchases = [each for each in deliver if each.is_delivery], _purchases(upgrade)
    best: list[Entry] = [*deliveries[:1]] or [Choice(("Deliver",), objection=deliver[0].objection)]
    if deliveries[1:]:
        best.append(group("Other deliveries", "Which delivery?", lambda: deliveries[1:]))

    def more() -> list[Entry]:
        idle = [each for each in (*deliver, *upgrade) if each.ends_in(Done)]
        open_roles: list[Role] = [
            role for role, left in zip(ROLES, view.position.stacks, strict=True) if left
        ]
        return [*_own_ways(deliveries), *(_boosts(parts, view, role) for role in open_roles), *idle]

    return [
        *best,
        *build,
        *fund,
        *(purchases or [Choice(("Buy an Upgrade",), objection=upgrade[0].objection)]),
        group("More", "Which Role?", more),
    ]


def _clean_up(parts: Components, view: View) -> list[Entry]:
    pick = discards(parts, view)
    keep = pick.choice(frozenset())
    if not view.hand:
        return [keep]
    more = group("More", "Discard?", lambda: [discards_only(parts, view)])
    return [replace(keep, label=("Keep all",)), pick, Choice(("Discard all",), (Discard(),)), more]


def _step(parts: Components, view: View) -> list[Entry]:
    """An Action or a Role that has begun, and needs no cell."""
    options = step_options(parts, view)
    match view.position.task:
        case Working("deliver", 0):
            return [*paged(_cubes(parts, view), "Other cubes", ("Which cube?",), PAGE - 1), *options]
        case Working("deliver"):
            deliveries = [each for each in options if each.is_delivery]
            first = paged(deliveries, "Other deliveries", ("Which delivery?",), shown=3)
            return [*first, *_own_ways(deliveries), *options[len(deliveries) :]]
        case Working("upgrade", 0):
            # Whoever meant to buy has had the chance, so the default spends no money.
            options.sort(key=lambda each: each.ends_in(Buy))
        case _:
            pass
    return paged(options, "More", ("Which?",))


def _main(options: Iterable[Option]) -> list[Option]:
    return [each for each in options if not each.spare]


def _purchases(options: list[Option]) -> list[Group]:
    buys = [each for each in options if each.ends_in(Buy)]
    return [group("Buy an Upgrade", "Which Upgrade?", lambda: buys)] if buys else []


def _cubes(parts: Components, view: View, *before: Move) -> list[Entry]:
    """A Group for each cube, of the cities that it can be shifted to."""

    def options(shifts: list[Shift]) -> list[Option]:
        return [shifting(parts, view.position, shift).after(*before) for shift in shifts]

    groups: list[Entry] = []
    for shifts in shifts_by_cube(parts, view.position):
        first = shifts[0]
        label = f"{first.colour.title()} in {first.source.title()}{', wanted next door' * first.complete}"
        groups.append(group(label, "Where to?", partial(options, shifts), first.source))
    return groups


def _own_ways(deliveries: list[Option]) -> list[Group]:
    """The same deliveries, but stopping before the best way is taken."""

    def options() -> list[Option]:
        return [
            Option(each.label, tuple(move for move in each.moves if move != Accept()), subject=each.subject)
            for each in deliveries
        ]

    return [group("Deliver by a way of your own", "Which delivery?", options)] if deliveries else []


def _boosts(parts: Components, view: View, role: Role) -> Group:
    moves = [Choose(role, boost) for boost in range(view.hand.count(role) + 1)]
    return _starts(parts, view, f"{role.title()}, with more or fewer cards", moves)


def _starts(parts: Components, view: View, label: str, moves: Iterable[Move]) -> Group:
    """Moves that only begin an Action or a Role, with whichever cards the player likes."""
    return group(label, "Which?", lambda: [previewed(parts, view, move) for move in moves])
