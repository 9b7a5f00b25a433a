"""What a player may do at a table depends on the seat that they hold."""

import pytest

from support.games import begin
from support.hosting import enrol
from tabletui.core.game import IllegalMove
from tabletui.core.registry import open_box
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL, SERVER
from tabletui.saves.seats import OPEN, YOU, Seat


def test_only_the_server_makes_a_bots_move_at_a_shared_table(store):
    host = begin(store, "caboodle", "normal,normal", shared=True)
    watcher = Table.open(store, enrol(store, "Watcher", "key"), host.saved.id)
    roll = host.game.parse("roll")
    for table in (watcher, host):
        with pytest.raises(IllegalMove, match="not your turn"):
            table.play(roll, table.saved.revision)
    assert Table.open(store, SERVER, host.saved.id).play(roll, host.saved.revision)


def test_nobody_takes_a_second_seat(store):
    new = NewGame(open_box("caboodle"), (Seat(YOU), Seat(OPEN)), shared=True)
    host = Table.begin(store, LOCAL, "You", new)
    assert not host.join("You again")
    assert Table.open(store, LOCAL, host.saved.id).saved.waiting
