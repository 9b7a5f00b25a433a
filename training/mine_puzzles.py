"""Mine a game's starter puzzles from the mistakes of `easy`, and write them to its puzzles.jsonl.

    uv run python training/mine_puzzles.py GAME

A puzzle is kept only if `expert`, which judges in another way, plays the same answer, and Enter alone does
not solve it. The kinds of mistake take turns, so that the set is varied. Those that `normal` would solve
come first.
"""

import asyncio
import sys
import tempfile
from collections import defaultdict
from itertools import chain, islice, zip_longest
from pathlib import Path

import click
import msgspec
from self_play import self_play_options

from tabletui.core.analysis.puzzles import puzzles_from, starters_file
from tabletui.core.bots.levels import choose
from tabletui.core.chance import Chance
from tabletui.core.game import mover_view
from tabletui.core.registry import GAMES

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.puzzles import falls_to_enter


def solves(game, level, puzzle):
    timeline, explain = puzzle.timeline(game), game.judges.explain
    for best in map(game.parse, (puzzle.best, *puzzle.best_then)):
        view = mover_view(game, timeline.state)
        if explain(view, choose(game, level, view, Chance("mine"))) != explain(view, best):
            return False
        timeline = timeline.play(best)
    return True


@click.command(help=__doc__)
@self_play_options(seed="puzzles")
@click.option("--games", default=30)
@click.option("--puzzles", default=20)
@click.option("--bot", default="easy", help="The level that plays `easy`.")
def main(play, games, puzzles, bot):
    game, fingerprint, by_kind = play.game, play.box.fingerprint, defaultdict(list)
    for played, review, _ in play.reviews([bot, "easy"], games):
        timeline = played.timeline(game)
        for seat in range(2):
            for puzzle in puzzles_from(review, timeline, played.setup, fingerprint, seat):
                if solves(game, "expert", puzzle):
                    by_kind[puzzle.kind].append(puzzle)
    clearest = [sorted(found, key=lambda puzzle: -puzzle.allowance) for found in by_kind.values()]
    in_turn = filter(None, chain.from_iterable(zip_longest(*clearest)))
    with tempfile.TemporaryDirectory() as home:
        worthy = (puzzle for puzzle in in_turn if not asyncio.run(falls_to_enter(puzzle, Path(home))))
        chosen = list(islice(worthy, puzzles))
    chosen.sort(key=lambda puzzle: not solves(game, "normal", puzzle))
    starters_file(GAMES[play.game_id]).write_bytes(msgspec.json.Encoder().encode_lines(chosen))
    click.echo(f"{len(chosen)} of {sum(map(len, clearest))} puzzles, of {len(by_kind)} kinds")


if __name__ == "__main__":
    main()
