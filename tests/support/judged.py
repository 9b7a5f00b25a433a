"""Reviewed games between bots, of the real games and of a newcomer."""

from functools import cache

from msgspec import Struct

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


@cache
def reviewed(game_id, seats="easy,easy", seed="1"):
    game, fingerprint = (
        (PIG, "pig") if game_id == "pig" else ((box := open_box(game_id)).game, box.fingerprint)
    )
    bots = [bot_of(game, level) for level in seats.split(",")]
    setup = Setup(len(bots), seed)
    steps = tuple(play_out(game, setup, bots))
    timeline = Timeline(game, steps, len(steps) - 1)
    *progress, review = review_game(timeline, seed, fingerprint)
    return Reviewed(setup, fingerprint, timeline, progress, review)
