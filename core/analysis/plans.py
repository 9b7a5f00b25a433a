"""Moves that belong together, and their words. Words are made from moves, so the two cannot disagree."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..base import Move
from ..chance import Chance
from ..judges import Scale, Verdict


class Plan(NamedTuple):
    moves: Sequence[Move]  # a board stars the option that makes the first few
    words: str


class PlannedVerdict(Verdict, frozen=True):
    """A verdict whose value counts on these moves, of which its own is the first."""

    moves: tuple[Move, ...] = ()


@runtime_checkable
class Planner(Protocol):
    """What a `Master` adds, in a game where a turn is several moves that are told as one."""

    def plan(self, view: Any, move: Any, chance: Chance, scale: Scale) -> tuple[Sequence[Move], str]:
        """The best way on from this move: all its moves, and their words."""
        ...

    def recount(self, views: Sequence[Any], moves: Sequence[Any]) -> str:
        """Say what these moves of one turn did, as far as a plan would go. They may stop short of that.

        The views are the mover's, before each move and after the last.
        """
        ...
