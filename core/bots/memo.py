"""A cache for the methods of an object that lives for one decision."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

Memory = dict[object, Any]


class Remembering(Protocol):
    memory: Memory


Owner = TypeVar("Owner", bound=Remembering)
Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


def remembered(method: Callable[[Owner, *Arguments], Answer]) -> Callable[[Owner, *Arguments], Answer]:
    """`functools.cache` on a method keeps its objects alive, and one for each object is slow to make."""

    @wraps(method)
    def recall(self: Owner, *arguments: *Arguments) -> Answer:
        key = method, arguments
        if key not in self.memory:
            self.memory[key] = method(self, *arguments)
        return self.memory[key]

    return recall
