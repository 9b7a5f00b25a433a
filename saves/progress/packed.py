"""A value as a compressed blob, for things that can be made again if they are damaged."""

import zlib
from typing import TypeVar

import msgspec

T = TypeVar("T")


def packed(value: object) -> bytes:
    return zlib.compress(msgspec.json.encode(value))


def unpacked(blob: bytes, kind: type[T]) -> T | None:
    try:
        return msgspec.json.decode(zlib.decompress(blob), type=kind)
    except (zlib.error, TypeError, msgspec.MsgspecError):
        return None
