"""Count the keys and the prompts in a turn of the Rail Game, by playing a bot's moves on the real board.

uv run python benchmarks/keys.py

A prompt is each time that the board waits for a choice. The keys are the fewest that make the bot's moves,
so they leave out looking around.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click
from msgspec.structs import replace

from tabletui.core.bots.levels import LEVELS, choose, own_chance
from tabletui.core.games.rails.moves import Track
from tabletui.core.registry import open_box
from tabletui.play.client import Client
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.session import Session, Terminal

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.games import new_game
from support.rails import keys_for
from support.ui import playing


def next_moves(table, level):
    """The bot's moves to the end of this Action, Role or clean-up, with each cell's tokens together."""
    timeline, moves, began = table.timeline, [], table.view(0).position
    while timeline.turn == 0 and (view := table.game.view(timeline.state, 0)).position.phase == began.phase:
        moves.append(choose(table.game, level, view, own_chance(table.saved.seed, 0, timeline.cursor)))
        timeline = timeline.play(moves[-1])
    if all(isinstance(move, Track) for move in moves[1:]):
        moves.sort(key=moves[:].index)
    return moves


async def count_a_game(home, game, level):
    (home / "settings.toml").write_text('pace = "instant"\nmotion = "off"\n')
    settings, store = SettingsFile(home / "settings.toml"), Store(home / "games.sqlite")
    session = Session(Client(LOCAL, store, settings, home / "cache"), home / "crash.log", Terminal(settle=0))
    counts, turns = Counter(), set()
    async with playing(session, game) as player:
        table, board = player.screen.table, player.screen.board
        while await player.my_move():
            before, keys = table.saved.revision, keys_for(board, next_moves(table, level))
            turns.add(board.view.turns_played)
            counts.update(keys=len(keys), prompts=1)
            await player.press(" ".join(keys))
            await player.until(lambda before=before: table.saved.revision != before)
    return counts + Counter(turns=len(turns))


@click.command(help=__doc__)
@click.option("--games", default=4, help="With two players, and again with four.")
@click.option("--bot", default="normal", type=click.Choice(LEVELS))
@click.option("--components", type=click.File(encoding="utf-8"))
def main(games, bot, components):
    box, total = open_box("rails", components.read() if components else None), Counter()
    for players in (2, 4):
        for seed in range(games):
            game = replace(new_game("rails", "you" + ",normal" * (players - 1), str(seed)), box=box)
            with tempfile.TemporaryDirectory() as home:
                total += asyncio.run(count_a_game(Path(home), game, bot))
    keys, prompts = total["keys"] / total["turns"], total["prompts"] / total["turns"]
    click.echo(f"{keys:.2f} keys and {prompts:.2f} prompts a turn, over {total['turns']} turns")


if __name__ == "__main__":
    main()
