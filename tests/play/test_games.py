import pytest

from support.games import new_game, step, table_at
from support.hosting import enrol, shared_table
from support.visits import visit
from tabletui.core.game import BadInput
from tabletui.saves.progress.records import records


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


def test_a_game_with_no_seat_for_whoever_starts_it_is_refused(session):
    for name in ("Al", "Bo"):
        session.client.profiles.add(name)
    with pytest.raises(BadInput, match="another profile's"):
        session.client.games.begin(new_game("caboose", "human:Al,human:Bo"))


def test_a_profile_that_plays_only_a_bot_has_no_record_against_people(session, store):
    al = session.client.profiles.add("Al")
    table = session.client.games.begin(new_game("caboose", "human:Al,normal", seed=None))
    while not table.saved.finished:
        step(table)
    against = records(store, al, table.game.about).against
    assert (sum(against["normal"]), against["people"]) == (1, (0, 0))


def test_a_game_whose_seats_are_damaged_can_be_deleted(session, store):
    games = session.client.games
    games.begin(new_game("caboose"))
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE seats SET kind = 'zz'")
    (saved,) = games.listed()
    assert games.before_deleting(saved).yes == "Delete it"
    games.delete(saved.id)
    assert not games.listed()
