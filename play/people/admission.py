"""Who a visitor to a server is, and whether they may come in."""

import sqlite3

from ...core.game import BadInput
from ...saves.hosted import journal, room, tables
from ...saves.hosted.codes import Guesser
from ...saves.hosted.people import browsers, keys, members, passes
from ...saves.names import checked_name
from ...saves.saved_game import SavedGame
from ...saves.store import Store
from ..link import Allowance


def known_by_key(store: Store, key: str) -> int | None:
    return keys.owner(store.database, key)


def is_asked_for_a_pass(store: Store, key: str) -> bool:
    """Whether to ask a visitor for a pass: only if they have no key, and some player has a pass."""
    return not key and passes.anybody_has_one(store.database)


def known_by_pass(store: Store, address: str, words: str) -> int:
    return passes.owner(store.database, Guesser(address, ""), words)


def known_by_cookie(store: Store, cookie: str) -> int | None:
    return browsers.owner(store.database, cookie)


def known_by_link(store: Store, code: str, *, use_it_up: bool) -> int:
    with store.database.transaction(write=use_it_up) as sql:
        player = browsers.owner_of_link(sql, code)
        if use_it_up:
            browsers.remove(sql, code)
    return player


def new_browser(store: Store, player: int, old_cookie: str) -> str:
    """Sign a browser in, and return its cookie."""
    name = store.players.name(player)
    with store.database.transaction(write=True) as sql:
        browsers.remove(sql, old_cookie)
        journal.note(sql, f"{name} signed in a browser")
        return browsers.add(sql, player)


def table_with_code(store: Store, address: str, code: str) -> SavedGame:
    """What a table's link shows to somebody who has yet to come in."""
    return store.where("id = :id", id=tables.with_code(store, code, Guesser(address, "")))[0]


def network_of(address: str) -> str:
    """The addresses that share one allowance."""
    return Guesser(address, "").network


def admit_as_a_visitor(store: Store, suggested_name: str) -> int:
    """Make a player who is forgotten as they leave, unless they take a place."""
    return members.add_visitor(store.database, suggested_name)


def admit_by_name(store: Store, name: str, allowance: Allowance) -> int:
    """Make a player with a place from the start, since a browser never says that it has left for good."""
    with store.database.transaction(write=True) as sql:
        check_room(store, sql, allowance)
        return members.add(sql, checked_name(name))


def check_room(store: Store, sql: sqlite3.Connection, allowance: Allowance, advice: str = "") -> None:
    """`BadInput` says why no other player can be given a place. If all are taken, `advice` follows that."""
    if allowance.players is not None and members.places_taken(sql) >= allowance.players:
        raise BadInput(f"this server has as many players as its host allows{advice}")
    room.check_disk(store.database, allowance.free_mb, "players")
