"""Whom the host keeps out: players who are banned, have a blocked key, or are not among the members."""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from ...core.game import BadInput
from ...saves.hosted.people import keys, roster
from ...saves.store import Store
from .blocked_keys import BlockedKeys

if TYPE_CHECKING:
    from .authorized_keys import AuthorizedKeys

BLOCKED = "the host has blocked this player"


class KeyLists(NamedTuple):
    members: "AuthorizedKeys | None"
    blocked: BlockedKeys

    def check(self, store: Store, player: int, address: str | None) -> None:
        """`BadInput` says why a player who shows no key is kept out, at this address or else at every one."""
        check_not_shut_out(store, player, self.blocked.fingerprints())
        if self.members is None or roster.is_enrolled(store.database, player):
            return
        if all(self.members.refusal(key, address) for key in keys.keys_of(store.database, player)):
            raise BadInput("none of that player's keys is listed")


def check_not_shut_out(store: Store, player: int, blocked: Collection[str]) -> None:
    """`BadInput` if the player is banned or removed, or any one of their keys is blocked."""
    with store.database.transaction() as sql:
        roster.check_welcome(sql, player)
    if blocked and any(key in blocked for key in keys.keys_of(store.database, player)):
        raise BadInput(BLOCKED)
