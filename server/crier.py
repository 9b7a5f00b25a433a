"""Spreads news that is for many people over time, so that their redrawing holds up nobody's keys."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

from .machine import resources

T = TypeVar("T")


class Pace(NamedTuple):
    """In seconds."""

    between_calls: float
    between_rounds: float  # so that many changes make one piece of news
    when_busy: float = 0  # more between calls, while no core is free


class Crier(Generic[T]):
    """Calls on whoever is due, one at a time and in rounds. One call covers all the news so far."""

    def __init__(self, call: Callable[[T], object], pace: Pace) -> None:
        self._call, self._pace = call, pace
        self._this_round: dict[T, None] = {}  # an ordered set, as the next is
        self._next_round: dict[T, None] = {}
        self._is_going = False

    def add(self, listeners: Iterable[T]) -> None:
        self._next_round.update((each, None) for each in listeners if each not in self._this_round)
        if not self._is_going:
            self._go_on()

    def skip(self, listener: T) -> None:
        """They have heard some other way, or have gone."""
        self._this_round.pop(listener, None)
        self._next_round.pop(listener, None)

    def _call_on_one(self) -> None:
        if not self._this_round:
            self._this_round, self._next_round = self._next_round, {}
        if self._this_round:
            self.skip(listener := next(iter(self._this_round)))
            self._call(listener)
        self._go_on()

    def _go_on(self) -> None:
        self._is_going = bool(self._this_round or self._next_round)
        if self._is_going:
            wait = self._pace.between_calls if self._this_round else self._pace.between_rounds
            if resources.cores_are_full():
                wait += self._pace.when_busy
            asyncio.get_running_loop().call_later(wait, self._call_on_one)
