"""Follows the store's journal: logs each entry, and carries the host's commands into the open sessions.

It also notes in the store who is online, which is how `tabletui host players` knows.
"""

import asyncio
import time
from contextlib import suppress

from ..core.wording import listed
from ..play.link import Addresses
from ..play.summaries import lineup, title
from ..saves.database import StoreError
from ..saves.hosted import journal, tables
from ..saves.hosted.journal import Entry
from ..saves.hosted.people import roster
from ..saves.saved_game import SavedGame
from ..saves.seats import OPEN
from ..saves.store import Store
from .hub import Hub
from .logs import TIME_FORMAT, log
from .store_thread import StoreThread

# In seconds.
CHECK_EVERY = 0.25
LATE_AFTER = 10  # an entry that has waited this long is logged with its own time


class Steward:
    def __init__(self, store: StoreThread, hub: Hub, addresses: Addresses) -> None:
        self._store, self._hub, self._addresses = store, hub, addresses
        self._followed = 0  # the last entry's id
        self._stored: tuple[int, set[int]] | None = None  # that, and who is online, as the store has them
        self._arrived = set[int]()  # since the store was last told, though they may have left again

    async def run(self) -> None:
        while True:
            with suppress(StoreError):
                await self.check()
            await asyncio.sleep(CHECK_EVERY)

    async def check(self) -> None:
        await self._follow_the_journal()
        await self._vet_arrivals()
        await self._write_back()

    async def _follow_the_journal(self) -> set[int | None]:
        """Log and carry out the new entries. Return the players who were sent away."""
        sent_away = set[int | None]()
        for entry in await self._store.run(
            lambda store: journal.entries_after(store.database, self._followed)
        ):
            if entry.command:
                await self._carry_out(entry)
            log.info("%s", await self._in_words(entry))
            self._followed = entry.id
            if entry.command in ("ban", "remove"):
                sent_away.add(entry.player)
        return sent_away

    async def _in_words(self, entry: Entry) -> str:
        words = entry.text
        if entry.game:
            for saved in await self._store.run(lambda store: store.where("id = :id", id=entry.game)):
                words += f": {_who_played(saved, with_scores=words.endswith('ended'))}"
        if time.time() - entry.at > LATE_AFTER:
            words += f" (at {time.strftime(TIME_FORMAT, time.localtime(entry.at))})"
        return words

    async def _carry_out(self, entry: Entry) -> None:
        hub, player = self._hub, entry.player or 0
        match entry.command:
            case "enrol":
                hub.end_old_pass(player, entry.at, "tabletui: the host has given this player a new pass.")
            case "ban":
                hub.send_player_away(player, f"tabletui: {roster.BANNED}.")
            case "remove":
                hub.send_player_away(player, f"tabletui: {roster.REMOVED}.")
            case "rename":
                hub.rename(player, await self._store.run(lambda store: store.players.name(player)))
            case _:
                pass
        # These commands are rare, so nobody works out whom each concerns.
        hub.tell_everybody(await self._store.run(tables.unattended_work))

    async def _vet_arrivals(self) -> None:
        """Send away anybody who was admitted just before their ban, and reached the hub just after it."""

        def reasons(store: Store) -> dict[int, str]:
            with store.database.transaction() as sql:
                return {player: roster.why_kept_out(sql, player) for player in arrivals}

        if arrivals := list(self._hub.arrivals):
            found = await self._store.run(reasons)
            # A removal begins with a ban. If that has only just been made, the journal has the right words.
            told = await self._follow_the_journal()
            for player, reason in found.items():
                if reason and player not in told:
                    self._hub.send_player_away(player, f"tabletui: {reason}.")
            self._arrived.update(arrivals)
            del self._hub.arrivals[: len(arrivals)]

    async def _write_back(self) -> None:
        followed, online = self._followed, self._hub.players
        came_and_went = self._arrived - online

        def write(store: Store) -> None:
            with store.database.transaction(write=True) as sql:
                journal.drop_up_to(sql, followed)
                roster.note_online(sql, online)
                roster.note_seen(sql, came_and_went)
                roster.note_addresses(sql, self._addresses.ssh_command, self._addresses.web_url)

        if came_and_went or self._stored != (followed, online):
            await self._store.run(write)
            self._stored = followed, online
        self._arrived.clear()


def _who_played(saved: SavedGame, *, with_scores: bool) -> str:
    if not with_scores:
        return f"{title(saved)}, with {listed(seat.name for seat in saved.seats if seat.kind != OPEN)}"
    winners = f"; {listed(saved.winners)} won" if saved.winners else ""
    return f"{title(saved)}, {lineup(saved)}{winners}"
