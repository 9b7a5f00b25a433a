from msgspec.structs import replace

from support.games import table_at
from tabletui.core.registry import GAMES
from tabletui.saves import store as stores
from tabletui.saves.players import LOCAL
from tabletui.saves.profiles import find_or_add
from tabletui.saves.progress import records as module
from tabletui.saves.progress.records import best_before, records

CABOOSE = GAMES["caboose"].about


def test_records_follow_the_finished_games(store):
    seats = [table_at(store, "caboose", "you,easy", seed=str(seed)).saved.seats[0] for seed in range(8)]
    found, results = records(store, LOCAL, CABOOSE), "".join("LW"[seat.won] for seat in seats)
    assert set(results) == {"L", "W"}
    assert found.against["easy"] == (results.count("W"), results.count("L"))
    assert found.against["expert"] == (0, 0)
    assert (found.streak, found.best_streak) == (
        len(results.split("L")[-1]),
        max(map(len, results.split("L"))),
    )
    assert found.scores == {"full": [seat.score for seat in seats]}
    assert found.best == {"full": min(seat.score for seat in seats)}


def test_only_fair_finished_games_count(store):
    table_at(store, "caboose", share=0.5)
    whole = table_at(store, "caboose")
    changes = [
        {"assisted": True},
        *({"origin": each} for each in ("chosen seed", "custom components", "imported")),
    ]
    for change in changes:
        store.create(replace(whole.saved, **change), whole.box, whole.timeline)
    assert records(store, LOCAL, CABOOSE).games == 1


def test_resigning_is_a_loss_and_no_best_score(store):
    table_at(store, "caboose", share=0.5).resign(0)
    found = records(store, LOCAL, CABOOSE)
    assert (found.against["normal"], found.best) == ((0, 1), {})


def test_deleting_a_finished_game_keeps_its_result(store):
    table = table_at(store, "caboose")
    before = records(store, LOCAL, CABOOSE)
    store.delete(table.saved.id, LOCAL)
    assert (store.games(LOCAL), records(store, LOCAL, CABOOSE)) == ([], before)


def test_a_solo_game_has_a_score_and_no_winner(store):
    score = table_at(store, "caboodle", "you").saved.seats[0].score
    found = records(store, LOCAL, GAMES["caboodle"].about)
    assert (found.best, found.streak, set(found.against.values())) == ({"full": score}, 0, {(0, 0)})


def test_records_that_were_kept_follow_newer_games_older_games_and_games_that_change_hands(
    store, monkeypatch
):
    def check(games):
        found = records(store, LOCAL, CABOOSE)
        with store.database.transaction(write=True) as sql:
            assert sql.execute("DELETE FROM records").rowcount == 1
        assert (found, found.games) == (records(store, LOCAL, CABOOSE), games)

    monkeypatch.setattr(module, "WORTH_KEEPING", 1)
    first = table_at(store, "caboose").saved
    check(1)
    second = table_at(store, "caboose", seed="2").saved
    assert [best_before(store, LOCAL, each, CABOOSE) for each in (first, second)] == [
        None,
        first.seats[0].score,
    ]
    table_at(store, "caboose", seed="3", player=find_or_add(store, "Al"))
    check(2)
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE seats SET player = ?", (LOCAL,))
    check(3)
    monkeypatch.setattr(stores.time, "time", lambda: 1.0)
    table_at(store, "caboose")
    check(4)
    table_at(store, "caboose", share=0.5).resign(0)
    check(5)
