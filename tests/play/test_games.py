import pytest

from support.games import new_game, step, table_at
from support.hosting import enrol, shared_table
from support.visits import visit
from tabletui.core.game import BadInput


def test_a_server_limits_unfinished_games_however_they_are_begun(store):
    finished = table_at(store, "caboose", player=enrol(store, "Ann"))
    ann = visit(store, "Ann", open_tables=1)
    ann.games.begin(new_game("caboose"))
    for attempt in (
        lambda: ann.games.begin(new_game("caboose")),
        lambda: ann.games.play_on_from(finished, 3),
    ):
        with pytest.raises(BadInput, match="1 unfinished games, which is the limit"):
            attempt()
    assert "the limit" in ann.lobby.join(shared_table(store, names="Ben open").saved.id).why_watching


def test_a_full_store_refuses_new_games_while_those_in_play_go_on(store):
    ann = visit(store, "Ann", store_mb=1)
    playing, waiting = ann.games.begin(new_game("caboodle")), shared_table(store, names="Ben open")
    with store.database.transaction(write=True) as sql:
        sql.execute("INSERT INTO components VALUES ('ballast', zeroblob(1048576))")
    with pytest.raises(BadInput, match="limit of 1 MB"):
        ann.games.begin(new_game("caboodle"))
    step(playing)
    assert ann.lobby.join(waiting.saved.id).table.people == [1]
    with store.database.transaction(write=True) as sql:
        sql.execute("DELETE FROM components WHERE fingerprint = 'ballast'")
    assert ann.games.begin(new_game("caboodle")).saved.id == 3
