"""The text of a move whose game writes none: the name of its type and then its fields, as in "bid 3"."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from typing import Any, cast

import msgspec
from msgspec import Struct, inspect


def spelt(move: Struct) -> str:
    return " ".join((_verb(type(move)), *_words(move)))


def read(text: str, kinds: Sequence[type[Struct]]) -> Any:
    """Return the move of one of these kinds that the text spells, or raise `ValueError`."""
    verb, *words = text.lower().split() or [""]
    for kind in kinds:
        if _verb(kind) == verb:
            move = _value(_shape(kind), words)
            if not words:
                return move
    raise ValueError(text)


@cache
def _verb(kind: type) -> str:
    """`TakeCard` is "take-card"."""
    name = kind.__name__
    return (name[0] + "".join(f"-{letter}" if letter.isupper() else letter for letter in name[1:])).lower()


def _words(value: object) -> Iterator[str]:
    if isinstance(value, Enum):
        yield value.name.lower()
    elif isinstance(value, Struct | tuple):
        parts = msgspec.structs.astuple(value) if isinstance(value, Struct) else cast(tuple[object], value)
        for part in parts:
            yield from _words(part)
    else:
        yield str(value).lower()


@cache
def _shape(kind: type[Struct]) -> inspect.Type:
    return inspect.type_info(kind)


def _value(shape: inspect.Type, words: list[str]) -> Any:
    """Take one value's words from the front of the list."""
    match shape:
        case inspect.StructType() | inspect.NamedTupleType():
            return shape.cls(**{field.name: _value(field.type, words) for field in shape.fields})
        case inspect.TupleType():
            return tuple(_value(part, words) for part in shape.item_types)
        case inspect.VarTupleType():
            items: list[object] = []
            while words:
                items.append(_value(shape.item_type, words))
            return tuple(items)
        case inspect.UnionType() if shape.includes_none and words[:1] == ["none"]:
            return _one_of([None], words)
        case inspect.UnionType():
            return _value(next(each for each in shape.types if not isinstance(each, inspect.NoneType)), words)
        case inspect.EnumType():
            return _one_of(list(shape.cls), words)
        case inspect.LiteralType():
            return _one_of(shape.values, words)
        case inspect.BoolType():
            return _one_of([True, False], words)
        case inspect.IntType() if words:
            return int(words.pop(0))
        case inspect.StrType() if words:
            return words.pop(0)
        case _:
            raise ValueError(f"no {shape} in {words}")


def _one_of(values: Sequence[object], words: list[str]) -> object:
    for value in values:
        if [*_words(value)] == words[:1]:
            del words[0]
            return value
    raise ValueError(words)
