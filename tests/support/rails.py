"""The Rail Game in a known position, and the fewest keys that make its board play some moves."""

from collections import deque
from pathlib import Path

from msgspec.structs import replace

from support.games import new_game
from tabletui.core.games.rails.moves import Discard
from tabletui.core.registry import first_box
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL

SEED = "118"
FIRST_TURNS = Path(__file__).with_name("rails-first-turns.txt").read_text("utf-8").splitlines()


def table_after(store, steps):
    """So many steps into a game with 0.1.0's cards, which no change to the cards or the bots can alter."""
    table = Table.begin(store, LOCAL, "You", replace(new_game("rails", seed=SEED), box=first_box("rails")))
    for move in FIRST_TURNS[:steps]:
        assert table.play(table.game.parse(move), table.saved.revision)
    return table


def moves_made(table):
    return [step.move for step in table.timeline.played[1:]]


def keys_to(cursor, goal):
    """Search outward from one cursor for any that makes the goal's moves. The last key makes them."""
    if goal.option.moves == (Discard(),):
        return ["d"]
    frontier, seen = deque([(cursor, [])]), set()
    while frontier:
        here, keys = frontier.popleft()
        if here.option.moves == goal.option.moves:
            return [*keys, "enter"]
        for key, there in _neighbours(here):
            if (spot := (there.row, there.picks[there.row])) not in seen:
                seen.add(spot)
                frontier.append((there, [*keys, key]))
    raise AssertionError(f"no keys lead to {goal.option.moves}")


def keys_for(board, moves):
    """The keys for as many of these moves as the board makes at once."""
    return keys_to(board.cursor, board.cursor.on_plan(moves))


def _neighbours(cursor):
    """Each key, and where it leads. Those that go about the map are left out, though they may be quicker."""
    yield from ((str((row + 1) % 10), cursor.on_row(row)) for row in range(min(10, len(cursor.rows))))
    yield from {"up": cursor.on_row(cursor.row - 1), "down": cursor.on_row(cursor.row + 1)}.items()
    yield from {"right": cursor.next_place(1), "left": cursor.next_place(-1), "r": cursor.next_way()}.items()
