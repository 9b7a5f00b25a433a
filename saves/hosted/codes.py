"""Short codes that people pass to each other, and the limit on guessing those and passes."""

import secrets
import sqlite3
import time
from ipaddress import ip_address, ip_network

from msgspec import Struct

from ...core.game import BadInput
from ..database import Database

ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is easily taken for another
WINDOW_MINUTES = 10
# A new key costs nothing, so a network has a limit too. It is higher, since a classroom shares one.
WRONG_A_KEY, WRONG_A_NETWORK = 5, 30


class Guesser(Struct, frozen=True):
    address: str
    key: str  # empty for somebody who has none

    @property
    def network(self) -> str:
        """The address, or for IPv6 its /64, all of which one subscriber can choose from."""
        address = ip_address(self.address.partition("%")[0])
        return str(ip_network((address, 64), strict=False) if address.version == 6 else address)


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def look_up(database: Database, guesser: Guesser, query: str, guess: str) -> int | None:
    """Run a query that has one parameter. Finding nothing counts as a wrong guess."""
    now = time.time()
    # One write transaction, so that guesses made at the same moment are all counted.
    with database.transaction(write=True) as sql:
        sql.execute("DELETE FROM wrong_guesses WHERE at < ?", (now - 60 * WINDOW_MINUTES,))
        _check_guesses(sql, guesser)
        if found := sql.execute(query, (guess,)).fetchone():
            return found[0]
        sql.execute("INSERT INTO wrong_guesses VALUES (?, ?, ?)", (guesser.network, guesser.key, now))
    return None


def _check_guesses(sql: sqlite3.Connection, guesser: Guesser) -> None:
    rows = sql.execute("SELECT key FROM wrong_guesses WHERE network = ?", (guesser.network,))
    keys = [key for (key,) in rows]
    own = keys.count(guesser.key) if guesser.key else 0
    if len(keys) >= WRONG_A_NETWORK or own >= WRONG_A_KEY:
        raise BadInput(f"too many wrong codes or passes; try again in {WINDOW_MINUTES} minutes")
