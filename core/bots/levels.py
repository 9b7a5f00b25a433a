"""The four bots. Each is a way of using a game's judges."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from ..chance import Chance
from ..game import AnyGame, Move, Verdict

LEVELS = ("random", "easy", "normal", "expert")

# `easy` errs only among this many of the best moves, so its mistakes are ones a person might make.
PLAUSIBLE = 6


def own_chance(seed: str, seat: int, step: int) -> Chance:
    """The chance for one decision. With the game's own, a search would meet the real coming dice."""
    return Chance(seed).fork("thought", seat, step)


def ranked(verdicts: Iterable[Verdict]) -> list[Verdict]:
    """Best first. Rounding keeps noise in the last digits from outranking real points."""
    return sorted(verdicts, key=lambda verdict: (-round(verdict.win or 0, 6), -verdict.points))


def think(game: AnyGame, level: str, view: Any, chance: Chance) -> Iterator[Move]:
    """Yield the bot's best move so far. The last is its choice; the caller may stop asking."""
    moves = game.moves(view)
    if level == "random" or len(moves) == 1:
        yield chance.pick(moves, "move")
    elif level == "expert":
        for verdicts in game.judges.deep(view, chance):
            yield ranked(verdicts)[0].move
    else:
        values = game.judges.quick(view)
        best = sorted(values, key=values.__getitem__, reverse=True)[:PLAUSIBLE]
        slip = game.judges.slip if level == "easy" else 1e-9
        yield max(best, key=lambda move: values[move] + slip * chance.fraction("slip", str(move)))


def choose(game: AnyGame, level: str, view: Any, chance: Chance) -> Move:
    return deque(think(game, level, view, chance), maxlen=1)[0]
