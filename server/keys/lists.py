"""What the host's two lists say of a player who comes by a pass or a browser."""

from typing import TYPE_CHECKING, NamedTuple

from ...core.game import BadInput
from ...play.admission import BLOCKED
from ...saves.hosted import keys, roster
from ...saves.store import Store
from .blocked_keys import BlockedKeys

if TYPE_CHECKING:
    from .authorized_keys import AuthorizedKeys


class KeyLists(NamedTuple):
    members: "AuthorizedKeys | None"
    blocked: BlockedKeys

    def check(self, store: Store, player: int, address: str) -> None:
        """`BadInput` says why a player who comes with no key may not come in."""
        with store.database.transaction() as sql:
            roster.check_welcome(sql, player)
        if not (blocked := self.blocked.fingerprints()) and not self.members:
            return
        own_keys = keys.keys_of(store.database, player)
        if not blocked.isdisjoint(own_keys):
            raise BadInput(BLOCKED)
        needs_a_key = self.members and not roster.is_enrolled(store.database, player)
        if self.members and needs_a_key and all(self.members.refusal(key, address) for key in own_keys):
            raise BadInput("none of that player's keys is listed")
