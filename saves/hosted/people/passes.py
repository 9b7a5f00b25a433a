"""A pass is a few random words that bring a player back from anywhere. Only its hash is stored."""

import re
import secrets
import sqlite3
from hashlib import sha256

from ....core.game import BadInput
from ...database import Database
from ..codes import Guesser, look_up

WORDS = 6  # from a list of 2,048, which makes 66 bits
LETTERS_THAT_COUNT = (
    4  # no two of the list's words begin with the same four, so a slip after them is harmless
)


def issue(sql: sqlite3.Connection, player: int) -> str:
    """Make a player's pass. Their old one stops working."""
    from mnemonic import Mnemonic  # which would slow every start

    wordlist = Mnemonic("english").wordlist
    words = " ".join(secrets.choice(wordlist) for _ in range(WORDS))
    sql.execute("UPDATE players SET pass_hash = ? WHERE id = ?", (_hashed(words), player))
    return words


def owner(database: Database, guesser: Guesser, words: str) -> int:
    """Whose pass this is. A wrong one counts against the guesser."""
    if len(_stems(words)) != WORDS:
        raise BadInput(f"a pass is {WORDS} words, with spaces between")
    player = look_up(database, guesser, "SELECT id FROM players WHERE pass_hash = ?", _hashed(words))
    if player is None:
        raise BadInput("that is nobody's pass; check each word")
    return player


def tag(database: Database, player: int) -> str:
    """A few letters that change with the player's pass. Nothing, if they have none."""
    with database.transaction() as sql:
        row = sql.execute("SELECT substr(pass_hash, 1, 4) FROM players WHERE id = ?", (player,)).fetchone()
    return row[0] if row and row[0] else ""


def anybody_has_one(database: Database) -> bool:
    with database.transaction() as sql:
        return sql.execute("SELECT 1 FROM players WHERE pass_hash IS NOT NULL").fetchone() is not None


def _stems(words: str) -> list[str]:
    return [word[:LETTERS_THAT_COUNT] for word in re.findall("[a-z]+", words.lower())]


def _hashed(words: str) -> str:
    """A pass's hash. A pass is too random to be guessed from it, so there is no salt."""
    return sha256(" ".join(_stems(words)).encode()).hexdigest()
