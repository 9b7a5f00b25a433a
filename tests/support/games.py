"""Games in a known position."""

from support.once import once_a_run
from tabletui.core.bots.match import bot_of, play_out
from tabletui.core.game import Setup
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import parse_seat, seated

EVERY_TABLE = [(game_id, players) for game_id, game in GAMES.items() for players in game.about.players]


def played(game_id, players=2, seed="1", level="normal", components=None):
    """A whole game between bots."""
    steps = _steps(game_id, players, seed, level, components)
    return Timeline(open_box(game_id, components).game, steps, len(steps) - 1)


@once_a_run
def _steps(game_id, players, seed, level, components):
    game = open_box(game_id, components).game
    return tuple(play_out(game, Setup(players, seed), [bot_of(game, level)] * players))


def new_game(game_id, seats="you,normal", seed="1", **more):
    return NewGame(open_box(game_id), tuple(map(parse_seat, seats.split(","))), seed=seed, **more)


def begin(store, game_id, seats="you,normal", seed="1", **more):
    return Table.begin(store, LOCAL, "You", new_game(game_id, seats, seed, **more))


def table_at(
    store, game_id, seats="you,normal", *, seed="1", share=1.0, where=None, player=LOCAL, components=None
):
    """A saved game that bots have played for this share of its length, and on until seat 0 is `where`."""
    chosen = seated(map(parse_seat, seats.split(",")), player, "You")
    whole, box = played(game_id, len(chosen), seed, components=components), open_box(game_id, components)
    cursor = int(whole.cursor * share)
    while cursor < whole.cursor:
        there = whole.at(cursor)
        if (
            there.turn == 0
            and not there.forced_move()
            and (not where or where(box.game.view(there.state, 0)))
        ):
            break
        cursor += 1
    assert share == 1 or cursor < whole.cursor, "no such position in this game"
    timeline = Timeline(box.game, whole.steps[: cursor + 1], cursor)
    saved = store.create(SavedGame(game_id, "full", seed, box.fingerprint, "fair", chosen), box, timeline)
    return Table(store, player, saved, box, timeline)


def step(table, level="normal"):
    """Make the next move, whoever's it is."""
    move = bot_of(table.game, level)(table.view(table.turn), table.chance())
    assert table.play(move, table.saved.revision)
    return move
