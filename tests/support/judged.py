"""Reviewed games between bots, of the real games and of a newcomer."""

from msgspec import Struct

from support.once import once_a_run
from support.pig import Pig
from tabletui.core.analysis.review import GameReview, review_game
from tabletui.core.bots.match import bot_of, play_out
from tabletui.core.game import Setup
from tabletui.core.registry import open_box
from tabletui.core.timeline import Timeline

PIG = Pig()


class Reviewed(Struct):
    setup: Setup
    fingerprint: str
    timeline: Timeline
    progress: list[float]
    review: GameReview


def reviewed(game_id, seats="easy,easy", seed="1"):
    game, fingerprint = _game_and_fingerprint(game_id)
    setup, steps, progress, review = _play_and_review(game_id, seats, seed)
    return Reviewed(setup, fingerprint, Timeline(game, steps, len(steps) - 1), progress, review)


def _game_and_fingerprint(game_id):
    return (PIG, "pig") if game_id == "pig" else ((box := open_box(game_id)).game, box.fingerprint)


@once_a_run
def _play_and_review(game_id, seats, seed):
    game, fingerprint = _game_and_fingerprint(game_id)
    bots = [bot_of(game, level) for level in seats.split(",")]
    setup = Setup(len(bots), seed)
    steps = tuple(play_out(game, setup, bots))
    timeline = Timeline(game, steps, len(steps) - 1)
    *progress, review = review_game(timeline, seed, fingerprint)
    return setup, steps, progress, review
