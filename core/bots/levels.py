"""The five bots. Each is a way of using a game's judges."""

from collections import deque
from collections.abc import Iterator
from typing import Any, Literal, get_args

from ..base import Move
from ..chance import Chance
from ..game import AnyGame, BadInput
from ..judges import ranked
from ..wording import listed

Level = Literal["random", "easy", "normal", "expert", "master"]
LEVELS: tuple[Level, ...] = get_args(Level)

# `easy` errs only among this many of the best moves, so its mistakes are ones a person might make.
PLAUSIBLE = 6


def checked_level(level: str) -> Level:
    if level not in LEVELS:
        raise BadInput(f"there is no bot {level!r}; choose {listed(LEVELS, 'or')}")
    return level


def uses_deep_judge(level: Level | None) -> bool:
    """Whether the game's slow tables, if it has any, must be ready before this bot thinks."""
    return level in ("expert", "master")


def own_chance(seed: str, seat: int, step: int) -> Chance:
    """The chance for one decision. With the game's own, a search would meet the real coming dice."""
    return Chance(seed).fork("thought", seat, step)


def think(game: AnyGame, level: Level, view: Any, chance: Chance) -> Iterator[Move]:
    """Yield the bot's best move so far. The last is its choice; the caller may stop asking."""
    checked_level(level)
    moves = game.moves(view)
    if level == "random" or len(moves) == 1:
        yield chance.pick(moves, "move")
    elif level == "master":
        best = moves[0]
        from ..analysis.win_chance import win_judge  # which the menu need not wait for

        for verdicts in win_judge(game).weigh(view):
            if verdicts:
                best = ranked(verdicts)[0].move
            yield best
    elif level == "expert":
        for verdicts in game.judges.deep(view, chance):
            yield ranked(verdicts)[0].move
    else:
        yield pick_by_quick_values(game.judges.quick(view), level, game.judges.slip, chance)


def pick_by_quick_values(values: dict[Move, float], level: Level, slip: float, chance: Chance) -> Move:
    """`easy` overlooks up to `slip` points. `normal` uses its chance only to break ties."""
    best = sorted(values, key=values.__getitem__, reverse=True)[:PLAUSIBLE]
    error = slip if level == "easy" else 1e-9
    return max(best, key=lambda move: values[move] + error * chance.fraction("slip", str(move)))


def choose(game: AnyGame, level: Level, view: Any, chance: Chance) -> Move:
    return deque(think(game, level, view, chance), maxlen=1)[0]
