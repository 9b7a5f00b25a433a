"""The Rail Game in a known position, and the fewest keys that make its board play some moves."""

from collections import deque
from pathlib import Path

from msgspec.structs import replace

from support.games import new_game
from tabletui.core.games.rails.moves import Discard
from tabletui.core.grid import SIDES
from tabletui.core.registry import first_box
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.tui.games.rails.clean_up import CleanUp

ARROWS = "up", "right", "down", "left"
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
    if goal.moves == (Discard(),):
        return ["d"]
    frontier, seen = deque([(cursor, [])]), set()
    while frontier:
        here, keys = frontier.popleft()
        if here.moves == goal.moves:
            return [*keys, "enter"]
        for key, there, acts in _neighbours(here):
            if acts and there.moves == goal.moves:
                return [*keys, key]
            if not acts and _place(there) not in seen:
                seen.add(_place(there))
                frontier.append((there, [*keys, key]))
    raise AssertionError(f"no keys lead to {goal.moves}")


def keys_for(board, moves):
    """The keys for as many of these moves as the board makes at once."""
    goal = board.cursor.on_plan(moves)
    warned = ["enter"] if not isinstance(goal, CleanUp) and goal.option.objection else []
    return [*keys_to(board.cursor, goal), *warned]


def _place(cursor):
    return (
        cursor.dropped
        if isinstance(cursor, CleanUp)
        else (cursor.cell, cursor.row, cursor.columns[cursor.row])
    )


def _neighbours(cursor):
    """Each key, where it leads, and whether it also acts there."""
    if isinstance(cursor, CleanUp):
        yield from ((str(card + 1), cursor.toggled(card), False) for card in range(len(cursor.hand)))
        return
    yield from ((key, cursor.moved(side), False) for key, side in zip(ARROWS, SIDES, strict=True))
    yield "tab", cursor.stepped(1), False
    yield "shift+tab", cursor.stepped(-1), False
    if cursor.option.place:
        yield "r", cursor.varied(1), False
    for number in range(10):
        if (there := cursor.on_number(number)) and there.moves:
            yield str(number), there, there == cursor or not there.is_shown_first
