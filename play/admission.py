"""Who a visitor to a server is, and whether they may come in."""

from collections.abc import Container

from ..core.game import BadInput
from ..saves.hosted import keys, members, passes, roster
from ..saves.hosted.codes import Guesser
from ..saves.store import Store

BLOCKED = "the host has blocked this player"


def known_by_key(store: Store, key: str) -> int | None:
    return keys.owner(store.database, key)


def is_asked_for_a_pass(store: Store, key: str) -> bool:
    """Somebody with no key is, unless nobody could have one to give."""
    return not key and passes.anybody_has_one(store.database)


def known_by_pass(store: Store, address: str, words: str) -> int:
    return passes.owner(store.database, Guesser(address, ""), words)


def admit(store: Store, player: int | None, suggested_name: str, blocked: Container[str]) -> int:
    """Let in a known player, or else make one."""
    if player is None:
        return members.add_visitor(store.database, suggested_name)
    with store.database.transaction() as sql:
        roster.check_welcome(sql, player)
    if any(key in blocked for key in keys.keys_of(store.database, player)):
        raise BadInput(BLOCKED)
    return player
