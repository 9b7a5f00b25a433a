"""The menu of each step. An option goes as far as it can, so that an Action or a Role is one choice."""

from functools import lru_cache

from ..components import ROLES, Components
from ..moves import Accept, Act, Buy, Choose, Done, Engine, Lift, Move, Shift, Take, Throw, Use
from ..rules import hauls, prices
from ..rules.legal import legal_moves
from ..state import Hauling, Placing, View, Working
from ..words.names import money
from ..words.previews import preview
from .cities import Sites
from .clean_up import clean_up
from .cubes import cube_row, lead_gained
from .rows import UPGRADES, Menu, Option, Row, means, only, refused, why_no_means
from .track import lacking, track_row


@lru_cache(maxsize=8)
def menu(parts: Components, view: View) -> Menu:
    position = view.position
    if position.phase == "clean-up":
        return clean_up(parts, view)
    if isinstance(position.task, Hauling):
        return _crossings(parts, view, position.task)
    sites = Sites(parts, view)
    cubes, track, take = cube_row(parts, view), track_row(parts, view, sites), _take(parts, view)
    cities, upgrades, more = sites.rows(), _upgrades(parts, view), _more(parts, view)
    rows = [cubes, track, take, *more, *(row for row, _ in cities), *upgrades]
    if position.task:
        rows = [row for row in rows if row.first.moves or _is_at_hand(view, row)]
    best_city = [row for row, _ in sorted(cities, key=lambda city: -city[1]) if row.first.moves][:1]
    upgrades.sort(key=lambda row: _upgrade_rank(parts, view, str(row.first.subject)), reverse=True)
    if position.phase == "action":
        likely = [*best_city, take, *upgrades, track]
    else:
        likely = [*upgrades, *best_city, track, take]
    sensible = (
        row for row in (cubes, *likely, *more, *rows) if row in more or _is_sensible(parts, view, row.first)
    )
    return Menu(rows, rows.index(next(sensible, rows[0])))


def _upgrade_rank(parts: Components, view: View, name: str) -> tuple[int, int]:
    """What an Upgrade would score the mover now, and then its full price, as a guide to what else it does."""
    position, card = view.position, parts.upgrade[name]
    counts = position.map.owned_by(position.turn), position.mover.deliveries, len(position.mover.techs) + 1
    return card.effects.end_vp(*counts), card.cost


def _is_at_hand(view: View, row: Row) -> bool:
    """Whether a row is an offer that the work which has begun could take, but for its price."""
    match view.position.task:
        case Placing() | Working("fund"):
            return row.first.subject in view.position.city_pool
        case Working("upgrade", _, 0):
            return row.heading == UPGRADES
        case _:
            return False


def _is_sensible(parts: Components, view: View, option: Option) -> bool:
    """Whether an option achieves something, loses no ground, and takes apart nothing of the mover's."""
    match option.moves:
        case (*_, Shift(complete=complete)):
            return complete
        case _ if option.way:
            return lead_gained(parts, view.position, option.way) > 0
        case (*_, Buy(name)):
            is_refreshing = view.position.task == Working("upgrade", 0)
            return not is_refreshing and _upgrade_rank(parts, view, name)[0] >= 0
        case moves if option.cell is not None and option.subject == option.cell:
            return lacking(view.position, option.cell) > 0 and not any(
                isinstance(move, Lift) for move in moves
            )
        case moves:
            return bool(moves)


def _take(parts: Components, view: View) -> Row:
    if not (starts := means(parts, view, "fund")):
        return refused("Take money", why_no_means(view, "fund"))
    most = max(icons for _, icons in starts)
    ways = [
        Option(("Take ", money(max(1, icons))), (*start, Take()))
        for start, icons in (reversed(starts) if most else starts[:1])
    ]
    return Row([ways], ways_differ_in="amount")


def _upgrades(parts: Components, view: View) -> list[Row]:
    """Each purchase plays the fewest cards that get its lowest price."""
    position, starts, rows = view.position, means(parts, view, "upgrade"), list[Row]()
    if isinstance(position.task, Working) and position.task.done:
        return []
    for name in dict.fromkeys(position.upgrade_pool):
        costs = [prices.upgrade_price(parts, position.mover, name, icons) for _, icons in starts]
        title, price = name.title(), min(costs, default=prices.upgrade_price(parts, position.mover, name, 0))
        moves, objection = (), why_no_means(view, "upgrade")
        if starts and price > position.mover.money:
            objection = f"It costs ${price}, and you have ${position.mover.money}."
        elif starts:
            moves, objection = (*starts[costs.index(price)].moves, Buy(name)), ""
        label = (f"Buy {title} for ", money(price)) if moves else (title,)
        rows.append(only(Option(label, moves, (title,), (money(price),), name, objection), UPGRADES))
    return rows


def _more(parts: Components, view: View) -> list[Row]:
    """What is seldom wanted: the Engine, stopping, and beginning with other cards than the usual."""
    position, moves = view.position, legal_moves(parts, view.position, view.hand)
    if position.task:
        rest = sorted((move for move in moves if isinstance(move, Done | Throw)), key=lambda m: m != Done())
        return [only(_plain(parts, view, move)) for move in rest]
    removals = [move for move in moves if isinstance(move, Engine) and move.remove]
    removals.sort(key=lambda move: -position.mover.cards.count(move.remove))
    starts = [move for role in reversed(ROLES) for each in means(parts, view, role) for move in each.moves]
    rest = [Engine(), *removals, Done(), *starts] if position.phase == "action" else starts
    name = "Engine, or more" if position.phase == "action" else "Other boosts"
    return [Row([[_plain(parts, view, move)] for move in rest], name, question="Which?", folded=True)]


def _plain(parts: Components, view: View, move: Move) -> Option:
    subject = None
    match move, view.position.task:
        case Engine(None), _:
            label = "Draw a card"
        case Engine(role), _ if role:
            label, subject = f"Remove {role.title()}", role
        case Act("upgrade"), _:
            label = "Refresh Upgrades"
        case Act(role), _:
            label = f"Play {role.title()}"
        case Use(name), _:
            label, subject = f"Use {name.title()}", name
        case Choose(role, boost), _:
            label = f"{role.title()}, boost {boost}" if boost else f"{role.title()}, no boost"
        case Throw(name), _:
            return Option((f"Throw out {name.title()}",), (move,), subject=name)
        case _, Working("upgrade", 0, thrown):
            label = f"Turn up {thrown + 1}"
        case _, None:
            label = "Skip the Action"
        case _:
            label = "Stop"
    return Option((label,), (move,), subject=subject)


def _crossings(parts: Components, view: View, task: Hauling) -> Menu:
    """A delivery by a way of the player's own: each link that can come next, and who gets its VP."""
    position, ways = view.position, dict[str, list[Option]]()
    for via in hauls.crossings(position, task.path, task.goal, task.points):
        option = Option(
            (preview(parts, view, via),), (via,), (f"Cross to {via.city.title()}",), subject=via.city
        )
        ways.setdefault(via.city, []).append(option)
    best = hauls.best_way(position, task.path, task.goal, task.points)
    rest = Option((preview(parts, view, Accept()),), (Accept(),), ("Go the best way",), way=best)
    links = [Row([each], ways_differ_in="pay-out") for each in ways.values()]
    return Menu([only(rest), *links])
