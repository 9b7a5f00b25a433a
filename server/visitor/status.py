"""`ssh host status`: the tables that wait for a player, a line each."""

import time

from ...play.link import Addresses
from ...play.shared.agenda import Call, calls
from ...play.turn_times import time_left
from ...saves.hosted import clocks
from ...saves.store import Store

STRANGER = "This server does not know you, so no table waits for you."


def waiting_tables(store: Store, player: int, addresses: Addresses) -> list[str]:
    def line(call: Call) -> str:
        deadline = clocks.deadline(store.database, call.table) if call.reason == "turn" else None
        left = f" {time_left(deadline.due - time.time())} left." if deadline else ""
        return f"{call.words}{left} {addresses.line_to(call.code)}"

    return [*map(line, calls(store, player))] or ["No table waits for you."]
