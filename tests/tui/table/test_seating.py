"""What a player may do at a table depends on the seat that they hold."""

import pytest

from support.games import begin
from tabletui.core.game import IllegalMove
from tabletui.core.registry import open_box
from tabletui.saves.players import LOCAL
from tabletui.saves.seats import OPEN, YOU, Seat
from tabletui.tui.table.table import NewGame, Table


def test_only_a_member_makes_a_bots_move(store):
    host = begin(store, "caboodle", "normal,normal", shared=True)
    watcher = Table.open(store, store.players.admit("key", "Watcher")[0], host.saved.id)
    roll = host.game.parse("roll")
    with pytest.raises(IllegalMove, match="not your turn"):
        watcher.play(roll, watcher.saved.revision)
    assert host.play(roll, host.saved.revision)


def test_nobody_takes_a_second_seat(store):
    new = NewGame(open_box("caboodle"), (Seat(YOU), Seat(OPEN)), shared=True)
    host = Table.begin(store, LOCAL, "You", new)
    assert not host.join("You again")
    assert Table.open(store, LOCAL, host.saved.id).saved.waiting
