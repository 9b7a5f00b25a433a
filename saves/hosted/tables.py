"""Finding shared tables: by code, for the lobby, and those that wait for somebody."""

import re
import time
from collections.abc import Iterable

from ...core.game import BadInput
from ..saved_game import LONGEST_LIVE_TURN, SavedGame
from ..store import Store
from .codes import Guesser, look_up

CODE_LENGTH = 6
MOST_BY_TURNS = 20  # of other people's, in the lobby
WAITS_FOR_PLAYERS = 7 * 86400  # seconds that a table by turns is listed with nothing happening

_IN_PLAY = "shared AND NOT finished"
_HAS_STEPS = "EXISTS (SELECT 1 FROM steps WHERE steps.game = id)"
_WITH_CODE = f"code = {{}} AND code != '' AND {_HAS_STEPS} ORDER BY id DESC"
_SEAT = "EXISTS (SELECT 1 FROM seats WHERE seats.game = games.id AND {})"
_PLAYED_BY_A_PERSON = "kind = 'you' AND NOT resigned AND NOT stand_in"
_MINE = _SEAT.format("player = :player AND kind = 'you' AND NOT resigned")


def plain_code(text: str) -> str:
    return re.sub("[^A-Z0-9]", "", text.upper())


def with_code(store: Store, code: str, guesser: Guesser) -> int:
    query = f"SELECT id FROM games WHERE {_WITH_CODE.format('?')}"
    if (game_id := look_up(store.database, guesser, query, plain_code(code))) is None:
        raise BadInput("no table has that code; check it with whoever sent it")
    return game_id


def every(store: Store) -> list[SavedGame]:
    """For the host: those in play, then the finished, each with the latest first."""
    return store.where(f"shared AND {_HAS_STEPS} ORDER BY finished, updated DESC")


def by_code(store: Store, code: str) -> SavedGame | None:
    """Find a table with no limit on guesses. A stranger to it must go through `with_code`."""
    return next(iter(store.where(_WITH_CODE.format(":code"), code=plain_code(code))), None)


def rematch_of(store: Store, game_id: int) -> SavedGame | None:
    return next(iter(store.where("rematch_of = :id", id=game_id)), None)


def of_player(store: Store, player: int) -> list[SavedGame]:
    """The tables at which a player sits."""
    return store.where(f"{_IN_PLAY} AND {_MINE} ORDER BY updated", player=player)


def invitations(store: Store, player: int) -> list[SavedGame]:
    """The tables at which a seat is kept for a player, unless somebody whom they have muted sits there."""
    muted = _SEAT.format("kind = 'you' AND player IN (SELECT muted FROM mutes WHERE mutes.player = :player)")
    kept = "id IN (SELECT game FROM seats WHERE kept_for = :player)"
    return store.where(f"{kept} AND NOT finished AND NOT {muted} ORDER BY id", player=player)


def public(store: Store, attended: Iterable[int]) -> list[SavedGame]:
    """Those of these tables that anyone may see, and the latest by turns, which need nobody present."""
    ids = ", ".join(str(game_id) for game_id in attended)
    by_turns = f"""{_IN_PLAY} AND updated > :since AND NOT private AND turn_seconds > :live
        AND {_SEAT.format(_PLAYED_BY_A_PERSON)} ORDER BY updated DESC LIMIT {MOST_BY_TURNS}"""
    return [
        *store.where(f"id IN ({ids}) AND shared AND NOT finished AND NOT private"),
        *store.where(by_turns, since=time.time() - WAITS_FOR_PLAYERS, live=LONGEST_LIVE_TURN),
    ]


def unattended_work(store: Store) -> list[int]:
    """The tables that may have a bot to move or a clock to set, though nobody is there."""
    bots_turn = _SEAT.format("seat = turn AND (kind != 'you' OR resigned)")
    with store.database.transaction() as sql:
        rows = sql.execute(
            f"""SELECT id FROM games WHERE {_IN_PLAY} AND NOT {_SEAT.format("kind = 'open'")}
            AND ({bots_turn} OR turn_seconds > ? AND {_SEAT.format(_PLAYED_BY_A_PERSON)})""",
            (LONGEST_LIVE_TURN,),
        )
        return [game_id for (game_id,) in rows]
