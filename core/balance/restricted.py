"""Restricted play: what a bot loses when it is barred from something is what that thing is worth."""

from collections import deque
from collections.abc import Iterable
from typing import Any

from ..analysis.win_chance import WinJudge
from ..base import Move
from ..bots.levels import Level, pick_by_quick_values, uses_deep_judge
from ..bots.match import Bot
from ..chance import Chance
from ..game import AnyGame, BadInput
from ..judges import ranked
from ..study import Ban, Option
from ..wording import listed

NAMES_SHOWN = 40


def options_of(game: AnyGame, variant: str) -> list[Option]:
    study = game.study()
    return list(study.options(variant)) if study else []


def options_named(game: AnyGame, variant: str, names: Iterable[str]) -> list[Option]:
    options = options_of(game, variant)
    found: list[Option] = []
    for name in names:
        if not (matches := [option for option in options if _folded(option.name) == _folded(name)]):
            valid = [option.name for option in options]
            if len(valid) > NAMES_SHOWN:
                valid = [*valid[:NAMES_SHOWN], "any other that the report lists"]
            raise BadInput(f"there is no {name[:40]!r} to play without; choose {listed(valid, 'or')}")
        found += matches
    return list(dict.fromkeys(found))


def restricted_bot(game: AnyGame, level: Level, ban: Ban[Any, Any]) -> Bot:
    """A bot that keeps to the ban, unless the rules leave it no other move."""
    judge = WinJudge(game, ban.judges) if level == "master" else None

    def bot(view: Any, chance: Chance) -> Move:
        legal = game.moves(view)
        moves = [move for move in legal if ban.allows(view, move)] or legal
        if level == "random" or len(moves) == 1:
            return chance.pick(moves, "move")
        seen = ban.mask(view) if ban.mask else view
        if uses_deep_judge(level):
            verdicts = deque(judge.weigh(seen) if judge else ban.judges.deep(seen, chance), maxlen=1)[0]
            return ranked(verdict for verdict in verdicts if verdict.move in moves)[0].move
        values = {move: value for move, value in ban.judges.quick(seen).items() if move in moves}
        return pick_by_quick_values(values, level, ban.judges.slip, chance)

    return bot


def _folded(name: str) -> list[str]:
    return name.lower().replace("_", " ").split()
