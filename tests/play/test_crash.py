"""What a player is told of a fault."""

import pytest

from support.plugins import Faulty, install
from support.visits import visit
from tabletui.core.game import GameFault
from tabletui.core.registry import open_box
from tabletui.play import crash
from tabletui.saves.database import CannotWrite, Locked


def test_a_visitor_is_not_told_where_the_servers_files_are(store, session, tmp_path):
    ann, log = visit(store, "Ann"), tmp_path / "crash.log"
    moved = CannotWrite(f"{store.database.path} was moved or replaced.")
    assert crash.in_words(moved, session.client, log) == str(moved)
    assert crash.in_words(Locked("It is locked."), ann, log) == "It is locked."
    assert not log.exists()
    assert crash.in_words(moved, ann, log).startswith("The server cannot use its saved games")
    assert str(moved) in log.read_text()


@pytest.mark.parametrize("tell", [crash.in_words, crash.report])
def test_a_visitor_is_not_told_what_a_plugin_raised(store, session, tmp_path, monkeypatch, tell):
    install(monkeypatch, Faulty)
    game, log = open_box("faulty").game, tmp_path / "crash.log"
    with pytest.raises(GameFault) as raised:
        game.play(None, game.parse("hold"))
    assert "division" not in tell(raised.value, visit(store, "Ann"), log)
    assert "division" in log.read_text()
    assert "division" in tell(raised.value, session.client, log)
