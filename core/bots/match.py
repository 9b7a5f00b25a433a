"""Bots against bots."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from math import sqrt
from statistics import fmean
from typing import Any

from msgspec import Struct

from ..base import Move
from ..chance import Chance
from ..game import AnyGame, Setup, mover_view
from ..timeline import Step
from .levels import Level, checked_level, choose, own_chance

Bot = Callable[[Any, Chance], Move]


class Outcome(Struct, frozen=True):
    """One game's result, in the order that the bots were given."""

    wins: tuple[float, ...]
    scores: tuple[int, ...]
    moves: int
    fingerprint: bytes | None  # equal in repeats of one game


class Showing(Struct, frozen=True):
    """How one bot did over a match."""

    bot: str
    win_share: float
    win_interval: tuple[float, float]
    mean_score: float


def bot_of(game: AnyGame, level: Level) -> Bot:
    checked_level(level)
    return lambda view, chance: choose(game, level, view, chance)


def play_out(game: AnyGame, setup: Setup, bots: Sequence[Bot]) -> Iterator[Step]:
    """Yield every step of one game, from the setup on."""
    state, events = game.start(setup)
    yield Step(None, "", events, state)
    number = 0
    while (view := mover_view(game, state)).turn is not None:
        seat: int = view.turn
        move = bots[seat](view, own_chance(setup.seed, seat, number))
        state, events = game.play(state, move)
        number += 1
        yield Step(seat, str(move), events, state)


def set_up_round(players: int, seed: str, variant: str, number: int) -> tuple[Setup, list[int]]:
    """The setup of game `number` of a match, and each bot's seat. Each game moves them on by one."""
    seats = [(index + number) % players for index in range(players)]
    return Setup(players, Chance(seed).fork("game", number).seed, variant), seats


def play_round(
    game: AnyGame, bots: Sequence[Bot], seed: str, variant: str, number: int
) -> tuple[Outcome, list[Step]]:
    """Play game `number` of a match."""
    setup, seats = set_up_round(len(bots), seed, variant, number)
    steps = list(play_out(game, setup, [bots[seats.index(seat)] for seat in range(len(bots))]))
    return outcome_of(game, steps, seats), steps


def outcome_of(game: AnyGame, steps: Sequence[Step], seats: Sequence[int]) -> Outcome:
    """`seats` has each bot's. With luck there is no fingerprint: even games that run alike are separate."""
    standing = game.standing(game.view(steps[-1].state, None))
    wins = tuple((seat in standing.winners) / len(standing.winners) for seat in seats)
    moves = "\n".join(step.move for step in steps)
    fingerprint = None if game.has_luck else blake2b(moves.encode(), digest_size=8).digest()
    return Outcome(wins, tuple(standing.scores[seat].total for seat in seats), len(steps) - 1, fingerprint)


def different_games(outcomes: Sequence[Outcome]) -> int:
    """Of a whole match, in order. A repeat, with the same bots in the same seats, tells nothing new."""
    return len(
        {
            (outcome.fingerprint, number % len(outcome.wins)) if outcome.fingerprint else number
            for number, outcome in enumerate(outcomes)
        }
    )


def showings(names: Sequence[str], outcomes: Sequence[Outcome]) -> list[Showing]:
    games = different_games(outcomes)
    return [
        Showing(
            name,
            share := fmean(outcome.wins[index] for outcome in outcomes),
            wilson_interval(share, games),
            fmean(outcome.scores[index] for outcome in outcomes),
        )
        for index, name in enumerate(names)
    ]


def wilson_interval(share: float, games: float) -> tuple[float, float]:
    """The 95% interval, which unlike the usual one stays honest near 0 and 1."""
    spread = 1.96**2 / games
    middle = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))
