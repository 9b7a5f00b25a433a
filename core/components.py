"""Checked loading of the TOML that describes a game's cards and dice."""

import re
import unicodedata
from functools import cache
from hashlib import sha256
from typing import Annotated, Any, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from .game import BadInput

MOST_CHARACTERS = 100_000
MOST_DEPTH = 8
TOO_DEEP = f"the components are nested too deeply: the limit is {MOST_DEPTH} levels"
# The parser's time grows with the square of a dotted key's length.
LONG_DOTTED_KEY = re.compile(r"""^[\s\[]*(?:[\w"' -]+\.){16}|(?:\.[ \t]*[\w"'-]+[ \t]*){16}""", re.MULTILINE)

# Version 0.1.0 put these fields in a fingerprint even at their defaults, and its fingerprints are in
# people's exports. Never add to this table.
ALWAYS_FINGERPRINTED = {
    "CardsOfNumber": {"straights", "curves", "broken_straights", "broken_curves"},
    "City": {"money"},
    "Effects": {
        *("station_discount", "upgrade_discount", "toll", "extra_track", "movement", "icons", "action"),
        *("vp", "cities_per_vp", "deliveries_per_vp", "upgrades_per_vp"),
    },
}

C = TypeVar("C", bound=Struct)

# A name that moves can use: no spaces or control characters, and short enough for a card.
Word = Annotated[str, Meta(pattern=r"\A[A-Za-z][A-Za-z'-]{0,8}\Z")]


class Part(Struct, frozen=True, forbid_unknown_fields=True):
    """A table in a components file, where a misspelt key is a mistake."""


def require(holds: object, key: str, reason: str) -> None:
    """Refuse components that cannot make a playable game. For use in `__post_init__`."""
    if not holds:
        raise ValueError(f"{key}: {reason}")


def read_components(text: str, game_id: str, kind: type[C]) -> C:
    if len(text) > MOST_CHARACTERS:
        raise BadInput(f"the components are too large: the limit is {MOST_CHARACTERS:,} characters")
    import tomllib

    if LONG_DOTTED_KEY.search(text):
        raise BadInput(TOO_DEEP)
    try:
        data = _folded(tomllib.loads(text + "\n"), MOST_DEPTH)
    except RecursionError:  # the parser's own limit
        raise BadInput(TOO_DEEP) from None
    except BadInput:
        raise
    except ValueError as error:
        raise BadInput(f"not valid TOML: {error}") from None
    if (named := data.pop("game", None)) != game_id:
        found = "it is missing" if named is None else f"it is {named!r}"
        raise BadInput(f'game: should be "{game_id}", but {found}')
    try:
        return msgspec.convert(data, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise BadInput(_plainly(str(error))) from None


def fingerprint(components: Struct) -> str:
    """Name components by what they say, whatever their comments, order of keys or spacing.

    A field at its default says nothing, so a game can gain such a field and keep its fingerprints.
    """
    return sha256(msgspec.json.encode(_without_defaults(components), order="sorted")).hexdigest()[:16]


def _without_defaults(value: Any) -> Any:
    if isinstance(value, Struct):
        defaults = _defaults(type(value))
        return {
            name: _without_defaults(item)
            for name, item in msgspec.structs.asdict(value).items()
            if name not in defaults or item != defaults[name]
        }
    if isinstance(value, dict):
        return {name: _without_defaults(item) for name, item in cast(dict[str, Any], value).items()}
    if isinstance(value, tuple | list):
        return [_without_defaults(item) for item in cast(list[Any], value)]
    return value


@cache
def _defaults(kind: type[Struct]) -> dict[str, Any]:
    """The value at which each optional field is left out of a fingerprint."""
    return {
        field.name: field.default_factory() if callable(field.default_factory) else field.default
        for field in msgspec.structs.fields(kind)
        if not field.required and field.name not in ALWAYS_FINGERPRINTED.get(kind.__name__, ())
    }


def plain_word(text: str) -> str:
    """Drop what should make no difference: letter case, stray spaces, an input method's wide letters."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def _folded(value: Any, depth: int, key: str = "") -> Any:
    """Put keys and words in their plain form."""
    if depth < 0:
        raise BadInput(TOO_DEEP)
    if isinstance(value, dict):
        table = cast(dict[str, Any], value)
        folded = {plain_word(name): _folded(item, depth - 1, name) for name, item in table.items()}
        if len(folded) < len(table):
            raise BadInput(f"{key or 'the top level'}: has one key twice, in different letter case")
        return folded
    if isinstance(value, list):
        return [_folded(item, depth - 1, key) for item in cast(list[Any], value)]
    return plain_word(value) if isinstance(value, str) else value


def _plainly(message: str) -> str:
    """Turn msgspec's "reason - at `$.key`" into "key: reason"."""
    reason, _, place = message.partition(" - at ")
    reason = re.sub(r"`str` matching regex.*", "one short word of plain letters", reason)
    for theirs, ours in (
        ("Object contains unknown field", "unknown key"),
        ("Object missing required field", "missing key"),
        ("Invalid enum value", "unknown value"),
        ("Expected", "expected"),
        ("`int`", "a whole number"),
        ("`float`", "a fraction"),
        ("`str`", "text"),
        ("`array`", "a list"),
        ("`object`", "a table"),
    ):
        reason = reason.replace(theirs, ours)
    key = place.replace("`key` in ", "").strip("`$.")
    return f"{key}: {reason}" if key else reason
