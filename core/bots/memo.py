"""A cache for the methods of an object that lives for one decision."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Protocol, TypeVar, TypeVarTuple

MethodCache = dict[object, Any]


class HasMethodCache(Protocol):
    method_cache: MethodCache


Owner = TypeVar("Owner", bound=HasMethodCache)
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


def cached_method(method: Callable[[Owner, *Arguments], Result]) -> Callable[[Owner, *Arguments], Result]:
    """Cache a method's results in its object's `method_cache`.

    `functools.cache` on a method keeps its objects alive, and one for each object is slow to make.
    """

    @wraps(method)
    def cached(self: Owner, *arguments: *Arguments) -> Result:
        key = method, arguments
        if key not in self.method_cache:
            self.method_cache[key] = method(self, *arguments)
        return self.method_cache[key]

    return cached
