"""A server's tables and people: finding them, sitting down, and inviting."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import Literal, NamedTuple

from msgspec import Struct

from ...core.game import BadInput
from ...core.registry import GAMES
from ...core.wording import count, sentence
from ...saves.database import StoreError
from ...saves.hosted import chat, club, tables
from ...saves.hosted.codes import Guesser
from ...saves.hosted.people import roster
from ...saves.saved_game import SavedGame
from ...saves.seats import OPEN, YOU, Seat
from ...saves.store import NoSuchGame
from ..games import Games
from ..identity import Identity
from ..people.account import Account
from ..table.attendance import is_paused
from ..table.new_game import NewGame, Terms
from ..table.table import Table

MOST_AWAY = 12  # in a list of whom to invite. The rest are invited by name

Status = Literal["Invited", "Seats open", "Waiting", "Your turn", "Paused", "In play"]


class Listing(Struct, frozen=True):
    """A table, as one player finds it."""

    saved: SavedGame
    status: Status
    lineup: str
    is_mine: bool
    has_room: bool


class Person(Struct, frozen=True):
    player: int
    name: str
    note: Literal["you", "muted", "playing", "away", ""]

    @property
    def label(self) -> str:
        """In a list of whom to invite."""
        return f"{self.name} (away)" if self.note == "away" else self.name


class Seating(NamedTuple):
    table: Table
    why_watching: str = ""  # if no seat could be had


class Lobby:
    def __init__(self, me: Identity, account: Account, games: Games) -> None:
        self._me, self._link, self._store = me, me.server, me.store
        self._account, self._games = account, games

    def tables(self) -> list[Listing]:
        """The lobby's list: the player's own, then those with room, each by age so that none jumps."""
        store, player = self._store, self._me.player
        own = {
            each.id: each for each in (*tables.invitations(store, player), *tables.of_player(store, player))
        }
        present = defaultdict[int, set[int]](set)
        for each in self._link.online:
            if each.table and each.shared:
                present[each.table].add(each.player)
        others = {
            saved.id: saved
            for saved in tables.public(store, list(present))
            if saved.id not in own and not is_paused(saved, present[saved.id])
        }
        open_first = sorted(others.values(), key=lambda saved: (saved.seat_for(player) is None, -saved.id))
        in_order = *sorted(own.values(), key=lambda saved: -saved.id), *open_first
        return [self._listing(saved, present[saved.id]) for saved in in_order]

    def summary(self) -> str:
        """For a menu."""
        others = {each.player for each in self._link.online} - {self._me.player}
        return f"{count(len(others), 'other player')} here" if others else "Nobody else is here"

    def people(self) -> list[Person]:
        """Whoever is on the server, longest known first."""
        me, online = self._me.player, self._link.online
        muted, playing = (
            chat.muted_by(self._store.database, me),
            {each.player for each in online if each.table},
        )

        def person(player: int, name: str) -> Person:
            if player == me:
                return Person(player, name, "you")
            if player in muted:
                return Person(player, name, "muted")
            return Person(player, name, "playing" if player in playing else "")

        return [person(*each) for each in sorted({each.player: each.name for each in online}.items())]

    def house_variant_at(self, saved: SavedGame) -> str:
        """What to call a table's components, if they are not the game's own."""
        if saved.origin != "custom components":
            return ""
        known = (
            each.name
            for each in self._link.house_variants.of_game(saved.game)
            if each.box.fingerprint == saved.components
        )
        return f"variant: {next(known, 'custom')}"

    def record_against(self, rival: int) -> list[str]:
        return [
            f"{game.about.title}: you have won {each.ahead}, and lost {each.behind}."
            for game_id, game in GAMES.items()
            for each in club.rivalries(self._store.database, game_id, self._me.player)
            if each.player == rival
        ]

    def join(self, game_id: int) -> Seating:
        """Take a seat if there is one for this player, and otherwise watch."""
        return self.sit_down(Table.open(self._store, self._me.player, game_id))

    def join_by_code(self, code: str) -> Seating:
        return self.sit_down(self.watch_by_code(code))

    def watch_by_code(self, code: str) -> Table:
        """Open a table by its code, which may come in the whole line or link that was sent."""
        arrival, player = self._link.arrival, self._me.player
        code = tables.plain_code(re.split(" join |/tables/", code)[-1])
        # It is no guess if they could open the table anyway, so others' wrong codes cannot keep them out.
        if saved := tables.by_code(self._store, code):
            with suppress(NoSuchGame):
                return Table.open(self._store, player, saved.id)
        game_id = tables.with_code(self._store, code, Guesser(arrival.address, arrival.key))
        return Table.open(self._store, player, game_id, code)

    def sit_down(self, table: Table) -> Seating:
        player = self._me.player
        if table.saved.seats_of(player) or table.saved.finished:
            return Seating(table)
        try:
            if table.saved.seat_for(player) is not None:
                self._account.make_room_for_a_seat()
                if table.join(self._me.name):
                    return Seating(table)
        except BadInput as error:
            return Seating(table, sentence(str(error)))
        return Seating(table, "No seat is free, so you are watching.")

    def tables_to_invite_to(self, player: int) -> list[SavedGame]:
        own = tables.of_player(self._store, self._me.player)
        return [saved for saved in own if saved.seat_for(player) is not None]

    def people_to_invite(self, table: Table | None = None) -> list[Person]:
        """Whom to invite to this table or a new one: whoever is here, then whoever was here last."""
        seats, here = table.saved.seats if table else (), self.people()
        taken = {self._me.player, *(seat.kept_for if seat.kind == OPEN else seat.player for seat in seats)}
        not_away = taken | {person.player for person in here}
        members = roster.lately_seen(self._store.database, MOST_AWAY + len(not_away))
        away = [Person(player, name, "away") for player, name in members.items() if player not in not_away]
        return [*(person for person in here if person.player not in taken), *away[:MOST_AWAY]]

    def member_named(self, name: str) -> int:
        """Somebody to invite, here or away."""
        member = roster.named(self._store.database, name)
        if member is None or member.banned:
            raise BadInput("Nobody on this server has that name.")
        if member.player == self._me.player:
            raise BadInput("That is you. Name somebody else.")
        return member.player

    def invite(self, table: Table, player: int) -> None:
        """Keep an open seat for somebody."""
        if not self._is_welcome(player):
            raise BadInput("That player is no longer on this server.")
        table.keep_seat_for(player)
        self._me.tell(table.saved.id)

    def uninvite(self, table: Table, player: int) -> None:
        """Keep a seat for somebody no longer."""
        table.stop_keeping_seat_for(player)
        self._me.tell(table.saved.id, player)

    def decline(self, game_id: int) -> None:
        self.uninvite(Table.open(self._store, self._me.player, game_id), self._me.player)

    def rematch(self, finished: Table) -> Seating:
        """Offer everyone at a finished table their seat again, or accept if somebody was first."""
        store, saved, me = self._store, finished.saved, self._me
        if not (saved.finished and saved.seats_of(me.player)):
            raise BadInput("Only those who have finished a game can have a rematch.")
        if (offer := tables.rematch_of(store, saved.id)) is None:
            seats = tuple(map(self._again, saved.seats))
            terms = Terms(saved.turn_seconds, saved.private, rematch_of=saved.id)
            new = NewGame(finished.box, seats, saved.variant, shared=True, terms=terms)
            try:
                return Seating(self._games.begin(new))
            except StoreError:
                if (offer := tables.rematch_of(store, saved.id)) is None:
                    raise
        if offer.finished:
            raise BadInput("That game has had its rematch. Start a new one from Shared tables.")
        # By its code, since one who has declined is no longer known at a private table.
        return self.sit_down(Table.open(store, me.player, offer.id, offer.code))

    def has_a_rematch(self, finished: Table) -> bool:
        return tables.rematch_of(self._store, finished.saved.id) is not None

    def watch_rematch(self, finished: Table) -> Seating:
        """Watch a table's rematch. Whoever could watch the table may, even if it is private."""
        if (offer := tables.rematch_of(self._store, finished.saved.id)) is None:
            raise BadInput("Nobody has offered a rematch yet.")
        return Seating(Table.open(self._store, self._me.player, offer.id, offer.code))

    def line_to_send(self, table: Table) -> str:
        """The command with which a friend joins."""
        return self._link.arrival.addresses.line_to(table.saved.code)

    def link_to_send(self, table: Table) -> str:
        """The same for a browser. Nothing, if the server has no pages."""
        return self._link.arrival.addresses.link_to(table.saved.code)

    def _listing(self, saved: SavedGame, present: set[int]) -> Listing:
        player = self._me.player
        is_mine = any(not saved.seats[seat].resigned for seat in saved.seats_of(player))

        def named(seat: Seat) -> str:
            if seat.kind == OPEN:
                return "(kept)" if seat.kept_for else "(open)"
            if seat.resigned:
                return f"{seat.name} (resigned)"
            away = seat.is_person and seat.player not in (player, *present) and not saved.by_turns
            return f"{seat.name} (away)" if seat.stand_in or away else seat.name

        lineup = ", ".join(map(named, saved.seats))
        if house := self.house_variant_at(saved):
            lineup += f" ({house})"
        return Listing(
            saved, self._status(saved, is_mine, present), lineup, is_mine, saved.seat_for(player) is not None
        )

    def _status(self, saved: SavedGame, is_mine: bool, present: set[int]) -> Status:
        player = self._me.player
        if any(seat.kept_for == player for seat in saved.seats):
            return "Invited"
        if saved.waiting:
            return "Waiting" if saved.seat_for(None) is None else "Seats open"
        if is_mine and saved.turn in saved.seats_of(player):
            return "Your turn"
        return "Paused" if is_paused(saved, present) else "In play"

    def _again(self, seat: Seat) -> Seat:
        if seat.kind == YOU and seat.player != self._me.player:
            return Seat(OPEN, kept_for=seat.player if seat.player and self._is_welcome(seat.player) else None)
        return Seat(seat.kind, program=seat.program)

    def _is_welcome(self, player: int) -> bool:
        with self._store.database.transaction() as sql:
            return not roster.why_kept_out(sql, player)
