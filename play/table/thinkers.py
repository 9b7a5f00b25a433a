"""Bots and hints in other processes, for a process that serves many players and must never be busy."""

from collections import deque
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, NamedTuple

from ...core.analysis.hints import Hint, hints
from ...core.base import Move
from ...core.bots.levels import Level, think, uses_deep_judge
from ...core.chance import Chance
from ...core.game import AnyGame
from ...core.registry import open_box
from ...saves.solutions import prepare
from .table import Table

Elsewhere = Callable[..., Awaitable[Any]]  # calls a function with some arguments, as `asyncio.to_thread` does


class Problem(NamedTuple):
    """A decision, as it is sent to another process. As for any bot, it has a view and never a state."""

    game_id: str
    components: str
    variant: str
    cache: Path
    view: Any
    chance: Chance

    def game(self, *, with_deep_judge: bool) -> AnyGame:
        box = open_box(self.game_id, self.components)
        if with_deep_judge:
            deque(prepare(box, self.variant, self.cache), maxlen=0)
        return box.game


class Thinkers:
    def __init__(self, elsewhere: Elsewhere, cache: Path) -> None:
        self._elsewhere, self._cache = elsewhere, cache

    async def move(self, table: Table) -> Move:
        return await self._elsewhere(_move, self._problem(table), table.bot_to_move)

    async def hints(self, table: Table) -> list[Hint]:
        return await self._elsewhere(_hints, self._problem(table))

    def _problem(self, table: Table) -> Problem:
        saved = table.saved
        return Problem(
            saved.game, table.box.text, saved.variant, self._cache, table.view(table.turn), table.chance()
        )


def _move(problem: Problem, level: Level) -> Move:
    game = problem.game(with_deep_judge=uses_deep_judge(level))
    *_, move = think(game, level, problem.view, problem.chance)
    return move


def _hints(problem: Problem) -> list[Hint]:
    *_, found = hints(problem.game(with_deep_judge=True), problem.view, problem.chance)
    return found
