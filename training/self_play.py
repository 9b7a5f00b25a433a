"""Games between bots for the judges' benchmarks. Each deal is played once with each bot in each seat."""

import gc
import time
from collections import Counter
from functools import partial, wraps
from pathlib import Path

import click
import msgspec

from tabletui.cli.matches.pool import jobs_option, on_all_cores
from tabletui.core.analysis.review import GameReview, review_game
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
        file, kept = self._file("-".join(levels), Played)
        yield from kept[:games]
        if games > len(kept):
            play = partial(_play, self.game_id, levels, self.seed, len(kept))
            yield from _keeping(file, on_all_cores(play, games - len(kept), self.jobs))

    def reviews(self, levels, games):
        """Yield each game between these bots, with its review and the seconds of CPU that that took."""

        def review(played):
            timeline, began = played.timeline(self.game), time.process_time()
            *_, found = review_game(timeline, played.setup.seed, self.box.fingerprint)
            return played, found, time.process_time() - began

        name = "-".join(["reviews", *levels])
        return self.kept(name, tuple[Played, GameReview, float], review, self.games(levels, games))

    def kept(self, name, kind, work, cases):
        """Yield the work on each case, doing only what was not kept from an earlier run."""
        file, kept = self._file(name, kind)
        for number, case in enumerate(cases):
            yield from kept[number : number + 1] or _keeping(file, [work(case)])

    def seating(self, levels, number):
        return _seating(self.game, levels, self.seed, number)

    def _file(self, name, kind):
        file = self.keep and self.keep / f"{self.game_id}-{self.box.fingerprint}-{self.seed}-{name}.jsonl"
        return file, msgspec.json.Decoder(kind).decode_lines(
            file.read_bytes()
        ) if file and file.exists() else []


def _keeping(file, results):
    for result in results:
        if file:
            with file.open("ab") as lines:
                lines.write(msgspec.json.encode(result) + b"\n")
        yield result


def _seating(game, levels, seed, number):
    """The setup of a match's game, and who has each seat."""
    players = len(levels)
    deal, shift = divmod(number, players)
    if len(set(levels)) == 1:
        deal = number
    setup = Setup(players, Chance(seed).fork("deal", players, deal).seed, game.about.variants[0])
    return setup, [levels[(seat + shift) % players] for seat in range(players)]


def _play(game_id, levels, seed, skipped, number):
    game = open_box(game_id).game
    setup, seated = _seating(game, levels, seed, skipped + number)
    return play_game(game, setup, seated, {level: bot_of(game, level) for level in levels})


def play_game(game, setup, seated, bots, told=None):
    """`bots` are by the names in `seated`. `told` is given each move as it is made."""
    seconds = [Counter() for _ in seated]

    def timed(view, chance):
        began = time.process_time()
        move = bots[seated[view.seat]](view, chance)
        seconds[view.seat][view.turns_played] += time.process_time() - began
        if told:
            told(str(move))
        return move

    steps = list(play_out(game, setup, [timed] * setup.players))
    winners = game.standing(game.view(steps[-1].state, None)).winners
    wins = [(seat in winners) / len(winners) for seat in range(setup.players)]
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
            gc.set_threshold(200_000)  # imagined play makes few cycles, and looking for them is slow
            command(SelfPlay(game_id, seed, jobs, keep), **more)

        return with_options

    return decorate
