"""Play each bot against the one below it, and write their ratings to the game's ratings.json.

    uv run python training/ladder.py GAME --games 400 --top-games 2000

Every deal is played twice, with the seats swapped. The interval is over those pairs, so it is free of
whatever luck both bots would have had. Wilson's, which ignores the pairing, is beside it.
"""

from itertools import pairwise
from statistics import fmean, quantiles, stdev

import click
import msgspec
from self_play import self_play_options

from tabletui.core.bots.levels import LEVELS
from tabletui.core.bots.match import wilson_interval
from tabletui.core.bots.ratings import NORMAL, rating_gap, ratings_file
from tabletui.core.registry import GAMES


def match(play, level, rival, games):
    """Report how `level` does, and return its share of the wins."""
    played = list(play.games([level, rival], games))
    wins = [each.wins[each.levels.index(level)] for each in played]
    pairs = [fmean(wins[first : first + 2]) for first in range(0, games, 2)]
    share, reach = fmean(wins), 1.96 * stdev(pairs) / len(pairs) ** 0.5
    turns = [seconds for each in played for seconds in each.turn_seconds[each.levels.index(level)]]
    click.echo(
        f"{level} v {rival}: {share:.1%} ± {reach:.1%} of {games} games "
        + "(Wilson {:.1%} to {:.1%}); ".format(*wilson_interval(share, games))
        + f"a turn {fmean(turns):.3f} s, 95th percentile {quantiles(turns, n=20)[-1]:.3f} s"
    )
    return share


@click.command(help=__doc__)
@self_play_options(seed="ladder")
@click.option("--games", default=400)
@click.option("--top-games", default=2000, help="Games for the top two, who are closest.")
def main(play, games, top_games):
    ratings = {LEVELS[0]: 0.0}
    for rival, level in pairwise(LEVELS):
        played = top_games if level == LEVELS[-1] else games
        # Half a win and half a loss are added, since a clean sweep would be infinitely far ahead.
        share = (match(play, level, rival, played) * played + 0.5) / (played + 1)
        ratings[level] = ratings[rival] + rating_gap(share)
    anchored = {level: round(rating - ratings["normal"] + NORMAL, 1) for level, rating in ratings.items()}
    ratings_file(GAMES[play.game_id]).write_bytes(
        msgspec.json.format(msgspec.json.encode(anchored), indent=1) + b"\n"
    )
    click.echo(anchored)


if __name__ == "__main__":
    main()
