"""What people say at a table or in the lobby, and whom each has muted."""

import time
import unicodedata

from msgspec import Struct

from ...core.game import BadInput
from ..database import Database
from ..names import SPELLING, is_blank

LOBBY = 0  # any other room is a game
LONGEST_MESSAGE = 200
KEPT = 200  # messages in a room
MOST_MESSAGES, IN_SECONDS = 5, 10
UNSEEN = ("Cf", "Cs")  # such as the marks that turn the rest of a line round
BREAKS = ("Cc", "Zl", "Zp")


class Message(Struct, frozen=True):
    id: int
    player: int
    name: str
    text: str


def say(database: Database, room: int, player: int, name: str, text: str) -> None:
    text, now = _plain(text), time.time()
    if is_blank(text) or len(text) > LONGEST_MESSAGE:
        raise BadInput(f"A message has 1 to {LONGEST_MESSAGE} characters.")
    with database.transaction(write=True) as sql:
        if sql.execute(
            """SELECT 1 FROM games WHERE id = :room AND NOT finished AND NOT EXISTS (
                SELECT 1 FROM seats WHERE game = :room
                AND (kind = 'open' OR kind = 'you' AND player = :player AND NOT resigned)
            )""",
            {"room": room, "player": player},
        ).fetchone():
            raise BadInput("Watchers can talk once the game is over.")
        recent = "SELECT count(*) FROM messages WHERE player = ? AND at BETWEEN ? AND ?"
        if sql.execute(recent, (player, now - IN_SECONDS, now)).fetchone()[0] >= MOST_MESSAGES:
            raise BadInput(f"Wait a moment: {MOST_MESSAGES} messages in {IN_SECONDS} seconds is the most.")
        sql.execute("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?)", (room, player, name, text, now))
        sql.execute(
            """DELETE FROM messages WHERE room = :room
            AND id <= (SELECT id FROM messages WHERE room = :room ORDER BY id DESC LIMIT 1 OFFSET :kept)""",
            {"room": room, "kept": KEPT},
        )


def messages(database: Database, room: int) -> list[Message]:
    with database.transaction() as sql:
        # The name of a visitor who has been forgotten may be somebody else's by now.
        query = """SELECT messages.id, player, coalesce(players.name, messages.name || ' (gone)'), text
            FROM messages LEFT JOIN players ON players.id = player WHERE room = ? ORDER BY messages.id"""
        return [Message(*row) for row in sql.execute(query, (room,))]


def muted_by(database: Database, player: int) -> set[int]:
    with database.transaction() as sql:
        return {muted for (muted,) in sql.execute("SELECT muted FROM mutes WHERE player = ?", (player,))}


def set_muted(database: Database, player: int, other: int, *, muted: bool) -> None:
    with database.transaction(write=True) as sql:
        if muted:
            sql.execute("INSERT OR IGNORE INTO mutes VALUES (?, ?)", (player, other))
        else:
            sql.execute("DELETE FROM mutes WHERE player = ? AND muted = ?", (player, other))


def _plain(text: str) -> str:
    """The text as one line, with nothing in it that a terminal would obey."""
    spelling = {index for found in SPELLING.finditer(text) for index in range(*found.span())}
    kept = (
        " " if unicodedata.category(letter) in BREAKS else letter
        for index, letter in enumerate(text)
        if index in spelling or unicodedata.category(letter) not in UNSEEN
    )
    return " ".join("".join(kept).split())
