"""Report the Rail Game's balance, from games between `normal` bots.

uv run python benchmarks/balance.py --games 1000
"""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean, median

import click

from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.rails.components import ROLES
from tabletui.core.rails.instinct import Instinct
from tabletui.core.rails.moves import Choose
from tabletui.core.rails.routes import is_met
from tabletui.core.registry import open_box


def one_role_bot(game, role):
    """`normal`, made to choose one role while its stack lasts. It plans its Actions knowing that."""

    def bot(view, chance):
        stocked = view.position.stacks[ROLES.index(role)]
        values = Instinct(game.components, view, (role,) if stocked else ROLES).values()
        allowed = [
            move for move in values if not (stocked and isinstance(move, Choose) and move.role != role)
        ]
        return max(allowed, key=lambda move: values[move] + 1e-9 * chance.fraction(str(move)))

    return bot


def one_role_wins(text, seed, role, number):
    game = open_box("rails", text).game
    return play_round(game, [one_role_bot(game, role), bot_of(game, "normal")], seed, "full", number)[0].wins[
        0
    ]


def measure(text, seed, players, number):
    game = open_box("rails", text).game
    _, steps = play_round(game, [bot_of(game, "normal")] * players, seed, "full", number)
    state = steps[-1].state
    position, standing = state.position, game.standing(game.view(state, None))
    routes = [(game.components.routes[index], seat) for seat, own in enumerate(state.routes) for index in own]
    return {
        "first": (position.first in standing.winners) / len(standing.winners),
        "rounds": position.last_round,
        "cities": len(position.map.cities),
        "deliveries": [player.deliveries for player in position.players],
        "roles": Counter(step.move.split()[1] for step in steps if step.move.startswith("role ")),
        "vp": sum((Counter(dict(score.parts)) for score in standing.scores), Counter()),
        "dealt": Counter(route.vp for route, _ in routes),
        "met": Counter(route.vp for route, seat in routes if is_met(position.map, route, seat)),
        "turned up": Counter({name for step in steps for name in step.state.position.upgrade_pool}),
        "bought": Counter(name for player in position.players for name in player.techs),
    }


def report(games):
    def total(key):
        return sum((game[key] for game in games), Counter())

    roles, vp, dealt, met = map(total, ("roles", "vp", "dealt", "met"))
    bought = sorted((total("bought")[name] / seen, name) for name, seen in total("turned up").items())
    yield "Starting player's wins", f"{fmean(game['first'] for game in games):.1%}"
    yield "Roles chosen", ", ".join(f"{role} {roles[role] / roles.total():.1%}" for role in ROLES)
    yield "Rounds, median", median(game["rounds"] for game in games)
    yield "Cities, median", median(game["cities"] for game in games)
    yield "Deliveries a player, median", median(count for game in games for count in game["deliveries"])
    yield "VP from deliveries and pay-outs", f"{(vp['Deliveries'] + vp['Pay-outs']) / vp.total():.1%}"
    by_vp = ", ".join(f"{value} VP {met[value] / dealt[value]:.0%}" for value in sorted(dealt))
    yield "Routes met", f"{met.total() / dealt.total():.1%} ({by_vp})"
    yield "Upgrades bought when turned up", ", ".join(f"{name} {share:.0%}" for share, name in bought)


@click.command(help=__doc__)
@click.option("--games", default=1000)
@click.option("--players", default=2, type=click.IntRange(2, 4))
@click.option("--one-role-games", default=1000, help="Games for each one-role bot, with two players only.")
@click.option("--seed", default="balance")
@click.option("--components", type=click.Path(exists=True, path_type=Path))
@click.option("--jobs", type=int)
def main(games, players, one_role_games, seed, components, jobs):
    text = components.read_text("utf-8") if components else None
    with ProcessPoolExecutor(jobs) as pool:
        for name, figure in report(
            list(pool.map(partial(measure, text, seed, players), range(games), chunksize=5))
        ):
            click.echo(f"{name:<33}{figure}")
        for role in ROLES if players == 2 and one_role_games else ():
            wins = pool.map(partial(one_role_wins, text, seed, role), range(one_role_games), chunksize=5)
            click.echo(f"{f'Always {role} wins':<33}{fmean(wins):.1%}")


if __name__ == "__main__":
    main()
