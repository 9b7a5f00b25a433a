"""Saved games: each step with the state after it, so that nothing is ever replayed."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, astuple, replace

from ..core.game import BadInput, GameFault
from ..core.registry import GAMES, Box, open_box
from ..core.timeline import Step, Timeline
from . import settling
from .database import PATIENCE, CannotWrite, Database, NotInstalled, StoreError
from .old_steps import OldStep, count_old, old_step
from .players import Players
from .saved_game import SavedGame
from .seats import YOU, Seat, settlement_from, told_apart
from .steps import UNREADABLE, decoded_steps, rows_since, write_steps

_COLUMNS = [name for name in SavedGame.__struct_fields__ if name != "seats"]
_CHANGES = ", ".join(f"{name} = :{name}" for name in (*_COLUMNS, "lineup") if name != "id")
_SEAT_COLUMNS = ", ".join(Seat.__struct_fields__)
_SEAT_MARKS = ", ".join(f":{name}" for name in Seat.__struct_fields__)
_LISTED = "EXISTS (SELECT 1 FROM seats WHERE seats.game = games.id AND player = :player AND NOT deleted)"
_IN_PLAY = """NOT finished AND 1 IS NOT (
    SELECT min(resigned) FROM seats
    WHERE seats.game = games.id AND player = :player AND kind IN ('you', 'human')
)"""
_LARGEST_ID = 2**63 - 1


class Stale(Exception):
    """The game has moved on since it was read."""


class NoSuchGame(BadInput):
    pass


class Store:
    def __init__(self, path: Path | None, patience: float = PATIENCE, *, is_frugal: bool = False) -> None:
        """Open the store, locked or not. A call waits `patience` seconds for a lock, then raises `Locked`.

        A frugal store leaves each game's old steps on the disk until they are asked for.
        """
        self._is_frugal = is_frugal
        self.database = Database(path, patience)
        self.players = Players(self.database)

    def games(
        self, player: int, *, limit: int = -1, skip: int = 0, unfinished: bool = False
    ) -> list[SavedGame]:
        """A player's games, newest first. One that they have resigned from is not among the unfinished."""
        wanted = f"{_LISTED} AND {_IN_PLAY}" if unfinished else _LISTED
        where = f"{wanted} ORDER BY updated DESC LIMIT :limit OFFSET :skip"
        with self.database.transaction() as sql:
            return _select(sql, where, player=player, limit=limit, skip=skip)

    def in_play_and_latest(self, player: int, finished: int) -> list[SavedGame]:
        """Newest first: all of a player's games that are not over, and so many that are."""
        own = f"SELECT id FROM games WHERE {_LISTED}"
        over = f"SELECT * FROM ({own} AND finished ORDER BY updated DESC LIMIT :finished)"
        wanted = f"id IN ({own} AND NOT finished UNION ALL {over}) ORDER BY updated DESC"
        return self.where(wanted, player=player, finished=finished)

    def where(self, condition: str, **values: object) -> list[SavedGame]:
        with self.database.transaction() as sql:
            return _select(sql, condition, **values)

    def revision(self, game_id: int) -> int | None:
        with self.database.transaction() as sql:
            row = sql.execute("SELECT revision FROM games WHERE id = ?", (game_id,)).fetchone()
        return row[0] if row else None

    def load(
        self, game_id: int, player: int, known: tuple[int, Timeline] | None = None
    ) -> tuple[SavedGame, Box, Timeline]:
        """Open one of the player's games, or a shared one. With a known revision, read only what is newer."""
        since, steps = (known[0], known[1].steps) if known else (-1, ())
        with self.database.transaction() as sql:
            mine = (
                f"id = :id AND ({_LISTED} OR shared AND EXISTS (SELECT 1 FROM steps WHERE steps.game = id))"
            )
            if not 0 < game_id <= _LARGEST_ID or not (found := _select(sql, mine, id=game_id, player=player)):
                raise NoSuchGame(f"there is no saved game {game_id}")
            state_format, text, last = sql.execute(
                """SELECT state_format, (SELECT text FROM components WHERE fingerprint = games.components),
                (SELECT max(number) FROM steps WHERE steps.game = id) FROM games WHERE id = ?""",
                (game_id,),
            ).fetchone()
            rows = rows_since(sql, game_id, since)
        self.database.make_safe_to_show()
        saved = found[0]
        if saved.game not in GAMES:
            advice = "It is kept. Install that game, or upgrade tabletui, to open it."
            raise NotInstalled(f"Game {game_id} is of {saved.game!r}, which is not installed.\n{advice}")
        if _is_newer(saved.game, state_format):
            raise StoreError(f"Game {game_id} was saved by a newer tabletui.\nUpgrade tabletui to open it.")
        try:
            box = open_box(saved.game, text or "")
            steps = steps[: last + 1 - len(rows)]
            # The first change to a game in an older format writes every step again.
            is_frugal = self._is_frugal and state_format == box.game.about.state_format
            unread = range(len(steps), min(count_old(saved), len(steps) + len(rows)) if is_frugal else 0)
            newer = decoded_steps(
                rows[len(unread) :], box.game, state_format, steps[-1].state if steps else None
            )
            steps = (*steps, *(old_step(self.database, box.game, saved, n) for n in unread), *newer)
            if (
                not 0 <= saved.cursor < len(steps) == last + 1
                or len(saved.seats) not in box.game.about.players
            ):
                raise ValueError("part of it is missing")
        except GameFault as fault:
            raise StoreError(
                f"{fault}\nGame {game_id} is kept, and will open once that is mended."
            ) from fault
        except UNREADABLE:
            advice = "Your other games are safe. Restore a backup, or delete it from Saved games."
            raise StoreError(f"Game {game_id} is damaged, and cannot be opened.\n{advice}") from None
        timeline = Timeline(box.game, steps, saved.cursor)
        return saved, box, self.lightened(saved, timeline) if is_frugal else timeline

    def lightened(self, saved: SavedGame, timeline: Timeline) -> Timeline:
        """A timeline that has just been read or committed. A frugal store lets go of its old steps."""
        if not self._is_frugal:
            return timeline
        steps: list[Step] = [*timeline.steps]
        for number in reversed(range(count_old(saved))):
            if isinstance(steps[number], OldStep):
                break
            steps[number] = old_step(self.database, timeline.game, saved, number)
        return Timeline(timeline.game, tuple(steps), timeline.cursor)

    def create(self, saved: SavedGame, box: Box, timeline: Timeline) -> SavedGame:
        saved = _stamped(saved.summing_up(timeline))
        row = _row(saved) | {"id": None, "state_format": box.game.about.state_format}
        with self.database.transaction(write=True) as sql:
            sql.execute("INSERT OR REPLACE INTO components VALUES (?, ?)", (box.fingerprint, box.text))
            inserted = sql.execute(f"INSERT INTO games ({', '.join(row)}) VALUES (:{', :'.join(row)})", row)
            saved = replace(saved, id=inserted.lastrowid)
            sql.executemany(
                f"INSERT INTO seats (game, seat, {_SEAT_COLUMNS}) VALUES (:game, :seat, {_SEAT_MARKS})",
                _seat_rows(saved),
            )
            write_steps(sql, saved, timeline, first=0)
            if saved.daily:
                _note_daily(sql, saved)
        return replace(saved, seats=told_apart(saved.seats))

    def commit(self, saved: SavedGame, timeline: Timeline, *, new_step: bool = False) -> SavedGame:
        """Store a change in one transaction, unless the game has moved on from `saved.revision`."""
        saved = replace(_stamped(saved.summing_up(timeline)), revision=saved.revision + 1)
        row = _row(saved)
        with self.database.transaction(write=True) as sql:
            if not sql.execute(
                f"UPDATE games SET {_CHANGES} WHERE id = :id AND revision = :revision - 1", row
            ).rowcount:
                raise Stale
            saved = replace(saved, seats=_update_seats(sql, saved))
            # A game's steps share one format, so the first change to an older game rewrites them all.
            if sql.execute(
                "UPDATE games SET state_format = :format WHERE id = :id AND state_format != :format",
                {"id": saved.id, "format": timeline.game.about.state_format},
            ).rowcount:
                write_steps(sql, saved, timeline, first=0)
            elif new_step:
                write_steps(sql, saved, timeline, first=timeline.cursor)
        return saved

    def delete(self, game_id: int, player: int) -> None:
        """Take a game off a player's list. Its steps go once it is on nobody's, and its result stays."""
        self._settle_for_deletion(game_id, player)
        with self.database.transaction(write=True) as sql:
            if not (found := _select(sql, f"id = :id AND {_LISTED}", id=game_id, player=player)):
                return
            saved = found[0]
            check_deletable(saved, player)
            sql.execute("UPDATE seats SET deleted = 1 WHERE game = ? AND player = ?", (game_id, player))
            if not sql.execute("SELECT 1 FROM seats WHERE game = ? AND NOT deleted", (game_id,)).fetchone():
                sql.execute("DELETE FROM steps WHERE game = ?", (game_id,))
                sql.execute("UPDATE games SET revision = revision + 1 WHERE id = ?", (game_id,))
                if not saved.finished:
                    _drop_unfinished(sql, saved)

    def _settle_for_deletion(self, game_id: int, player: int) -> None:
        """Deleting a game in play must not dodge its result. One that cannot be opened cannot be judged."""
        while self.where(f"id = :id AND NOT finished AND {_LISTED}", id=game_id, player=player):
            try:
                saved, _, timeline = self.load(game_id, player)
            except CannotWrite:
                raise
            except (StoreError, NoSuchGame):
                return
            check_deletable(saved, player)
            own = saved.seats_of(player)
            try:
                after = settling.settled(saved, timeline, own)
            except GameFault:
                return
            if saved.shared and saved.has_other_players and not saved.waiting and saved.playing == own:
                after = settling.resigned(after, timeline, own[0])  # the last person to leave ends it
            with suppress(Stale):
                if after != saved:
                    self.commit(after, timeline)
                return


def check_deletable(saved: SavedGame, player: int) -> None:
    players = {saved.seats[n].player for n in saved.playing if saved.seats[n].kind == YOU}
    if saved.shared and not saved.finished and player in players and len(players) > 1:
        raise BadInput("Other people are playing that game. Resign from it first.")


def _stamped(saved: SavedGame) -> SavedGame:
    now = time.time()
    if saved.decided is None and saved.is_decided:
        return replace(saved, updated=now, decided=now)
    return replace(saved, updated=now)


def _drop_unfinished(sql: sqlite3.Connection, saved: SavedGame) -> None:
    """Keep only what was settled. Its scores, which nobody played out, count for nothing."""
    sql.execute("UPDATE dailies SET game = 0 WHERE day = ? AND game = ?", (saved.daily, saved.id))
    if any(saved.has_a_result(seat) for seat in saved.seats):
        sql.execute("DELETE FROM clocks WHERE game = ?", (saved.id,))
        sql.execute(
            """UPDATE games SET finished = 1, assisted = 1, turn = NULL, decided = coalesce(decided, updated)
            WHERE id = ?""",
            (saved.id,),
        )
    else:
        sql.execute("DELETE FROM seats WHERE game = ?", (saved.id,))
        sql.execute("DELETE FROM games WHERE id = ?", (saved.id,))


def _note_daily(sql: sqlite3.Connection, saved: SavedGame) -> None:
    row = saved.seats[0].player, saved.daily, saved.game, saved.id
    if not sql.execute("INSERT OR IGNORE INTO dailies VALUES (?, ?, ?, ?)", row).rowcount:
        raise BadInput("you have begun that daily game already, and each day has one try")


def _is_newer(game_id: str, state_format: object) -> bool:
    return isinstance(state_format, int) and state_format > GAMES[game_id].about.state_format


def _select(sql: sqlite3.Connection, where: str, **values: object) -> list[SavedGame]:
    found: list[SavedGame] = []
    for row in sql.execute(f"SELECT {', '.join(_COLUMNS)} FROM games WHERE {where}", values).fetchall():
        game: dict[str, Any] = dict(zip(_COLUMNS, row, strict=True))
        try:
            found.append(msgspec.convert(game | {"seats": _seats(sql, game["id"])}, SavedGame, strict=False))
        except msgspec.ValidationError:
            # One damaged game must not hide the others.
            found.append(
                SavedGame(str(game["game"]), "", "", "", "imported", (), game["id"], progress="Damaged")
            )
    return found


def _stored_seats(sql: sqlite3.Connection, game_id: int) -> list[tuple[Any, ...]]:
    return sql.execute(
        f"SELECT {_SEAT_COLUMNS} FROM seats WHERE game = ? ORDER BY seat", (game_id,)
    ).fetchall()


def _seats(sql: sqlite3.Connection, game_id: int) -> tuple[Seat, ...]:
    """Names are stored as given and told apart here, so that a number goes when its reason does."""
    seats = [dict(zip(Seat.__struct_fields__, row, strict=True)) for row in _stored_seats(sql, game_id)]
    seats = [seat | {"settlement": settlement_from(seat["settlement"])} for seat in seats]
    return told_apart(msgspec.convert(seats, tuple[Seat, ...], strict=False))


def _row(saved: SavedGame) -> dict[str, Any]:
    return {name: getattr(saved, name) for name in _COLUMNS} | {
        "lineup": " ".join(s.kind for s in saved.seats)
    }


def _seat_rows(saved: SavedGame) -> list[dict[str, Any]]:
    rows: list[dict[str, Any]] = []
    for index, seat in enumerate(saved.seats):
        settlement = msgspec.json.encode(seat.settlement).decode() if seat.settlement else None
        rows.append(asdict(seat) | {"game": saved.id, "seat": index, "settlement": settlement})
    return rows


def _update_seats(sql: sqlite3.Connection, saved: SavedGame) -> tuple[Seat, ...]:
    """Write the seats, and return them as they now read."""
    if _stored_seats(sql, saved.id) == [*map(astuple, saved.seats)]:
        return saved.seats  # as after most moves
    # A name changes only with the seat's holder, so that a move cannot undo a renaming.
    sql.executemany(
        """UPDATE seats SET kind = :kind, resigned = :resigned, score = :score, won = :won,
            stand_in = :stand_in, kept_for = :kept_for, assisted = :assisted,
            stood_in = :stood_in, settlement = :settlement, fault = :fault,
            name = CASE WHEN kind = :kind THEN name ELSE :name END,
            player = CASE WHEN deleted THEN player ELSE :player END
        WHERE game = :game AND seat = :seat""",
        _seat_rows(saved),
    )
    return _seats(sql, saved.id)
