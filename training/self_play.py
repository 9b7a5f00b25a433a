"""Games between bots for the judges' benchmarks. Each deal is played once with each bot in each seat."""

import time
from collections import Counter
from functools import partial, wraps
from pathlib import Path

import click
import msgspec

from tabletui.cli.pool import jobs_option, on_all_cores
from tabletui.core.bots.match import bot_of, play_out
from tabletui.core.chance import Chance
from tabletui.core.game import Setup
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline


class Played(msgspec.Struct):
    setup: Setup
    levels: list[str]  # by seat
    moves: list[str]
    wins: list[float]
    turn_seconds: list[list[float]]  # of CPU, for each seat's turns

    def timeline(self, game):
        timeline = Timeline.begin(game, self.setup)
        for move in self.moves:
            timeline = timeline.play(game.parse(move))
        return timeline


class SelfPlay:
    def __init__(self, game_id, seed, jobs, keep):
        self.box = open_box(game_id)
        self.game, self.game_id, self.seed, self.jobs, self.keep = self.box.game, game_id, seed, jobs, keep

    def games(self, levels, games):
        """Yield games between these bots, playing only those that were not kept from an earlier run."""
        name = "-".join([self.game_id, self.box.fingerprint, self.seed, *levels])
        file = self.keep and self.keep / f"{name}.jsonl"
        kept = msgspec.json.Decoder(Played).decode_lines(file.read_bytes()) if file and file.exists() else []
        yield from kept[:games]
        if games > len(kept):
            play = partial(_play, self.game_id, levels, self.seed, len(kept))
            for played in on_all_cores(play, games - len(kept), self.jobs):
                if file:
                    with file.open("ab") as lines:
                        lines.write(msgspec.json.encode(played) + b"\n")
                yield played


def _play(game_id, levels, seed, skipped, number):
    game, players = open_box(game_id).game, len(levels)
    deal, shift = divmod(skipped + number, players)
    if len(set(levels)) == 1:
        deal = skipped + number
    seated = [levels[(seat + shift) % players] for seat in range(players)]
    setup = Setup(players, Chance(seed).fork("deal", players, deal).seed, game.about.variants[0])
    seconds = [Counter() for _ in seated]

    def timed(view, chance):
        began = time.process_time()
        move = bot_of(game, seated[view.seat])(view, chance)
        seconds[view.seat][view.turns_played] += time.process_time() - began
        return move

    steps = list(play_out(game, setup, [timed] * players))
    winners = game.standing(game.view(steps[-1].state, None)).winners
    wins = [(seat in winners) / len(winners) for seat in range(players)]
    turns = [[round(each, 3) for each in own.values()] for own in seconds]
    return Played(setup, seated, [step.move for step in steps[1:]], wins, turns)


def turn_starts(game, played):
    """Every seat's view at the start of each turn."""
    starts = {}
    for step in played.timeline(game).steps[:-1]:
        starts.setdefault(game.view(step.state, None).turns_played, step.state)
    return [[game.view(state, seat) for seat in range(played.setup.players)] for state in starts.values()]


def self_play_options(seed):
    """Give a command a `SelfPlay` as its first argument."""

    def decorate(command):
        @click.argument("game_id", type=click.Choice(list(GAMES)))
        @click.option("--seed", default=seed, show_default=True)
        @jobs_option
        @click.option(
            "--keep",
            type=click.Path(exists=True, file_okay=False, path_type=Path),
            help="A folder in which to keep the games, and to find them again. Empty it when a bot changes.",
        )
        @wraps(command)
        def with_options(game_id, seed, jobs, keep, **more):
            command(SelfPlay(game_id, seed, jobs, keep), **more)

        return with_options

    return decorate
