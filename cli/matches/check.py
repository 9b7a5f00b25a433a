"""`tabletui check`: test a game against its contract."""

import traceback
from collections.abc import Iterator
from textwrap import indent

import click

from ...core.check.contract import Rule
from ...core.check.games import FEWEST_GAMES, Failure, check_game, games_to_check, setups
from ...core.registry import GAMES, LOAD_FAILURES, Box, open_box
from ...core.wording import count, listed
from ..common import with_a_bar
from .check_bot import check_the_bot
from .check_elsewhere import check_elsewhere
from .pool import GAMES as HOW_MANY

MOVES_SHOWN = 400
REPLAYED_ELSEWHERE = 50  # games at most
UNLOADED = {point.name: error for point, error in LOAD_FAILURES.items()}


@click.command()
@click.argument("game", type=click.Choice([*dict.fromkeys([*GAMES, *UNLOADED])], case_sensitive=False))
@click.option(
    "--games",
    type=HOW_MANY,
    metavar="N",
    help="For each number of players.  [default: 3, or more if they are short]",
)
@click.option("--seed", default=1, metavar="S", show_default=True, help="The same seed gives the same games.")
@click.option("--bot", metavar="PATH", help="Test this outside bot, and not the game.")
def check(game: str, games: int | None, seed: int, bot: str | None) -> None:
    """Test a game, or an outside bot, with random play."""
    if game not in GAMES:
        click.echo(_traceback(UNLOADED[game]))
        raise SystemExit(1)
    box = open_box(game)
    if bot is None:
        _check_the_game(box, games or games_to_check(box.game), str(seed))
    else:
        check_the_bot(box, bot, games or FEWEST_GAMES, str(seed))


def _check_the_game(box: Box, games: int, seed: str) -> None:
    about, failures = box.game.about, dict[Rule, Failure]()
    every = list(setups(about, games, seed))

    def play_all() -> Iterator[float]:
        for done, setup in enumerate(every):
            yield done / len(every)
            if failure := check_game(box.game, setup):
                failures.setdefault(failure.broken.rule, failure)
        if not failures and (failure := check_elsewhere(box.game, every[:REPLAYED_ELSEWHERE])):
            failures[failure.broken.rule] = failure

    with_a_bar("Checking", play_all())
    for failure in failures.values():
        click.echo(_report(failure))
    if failures:
        raise click.ClickException(f"{about.title} breaks {count(len(failures), 'rule')}")
    played = f"{count(len(every), 'random game')}, for {listed(about.players)} players"
    click.echo(f"{about.title} keeps all {len(Rule)} rules in {played}.")


def _report(failure: Failure) -> str:
    broken, setup, moves = failure
    players = count(setup.players, "player")
    more = f", and {len(moves) - MOVES_SHOWN:,} more" if len(moves) > MOVES_SHOWN else ""
    lines = [
        f"Broken rule: {broken.rule.value}",
        f"  What:  {broken}",
        f"  Seed:  {setup.seed} (for 'play --seed'), with {players}, in the variant {setup.variant}",
        f"  Moves: {'; '.join(moves[:MOVES_SHOWN]) or 'none yet'}{more}",
    ]
    if broken.__cause__:
        lines += ["", _traceback(broken.__cause__)]
    return "\n".join([*lines, ""])


def _traceback(error: BaseException) -> str:
    return indent("".join(traceback.format_exception(error)).rstrip(), "  ")
