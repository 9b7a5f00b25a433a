import pytest

from support.hosting import enrol, finished_table
from tabletui.core.registry import GAMES
from tabletui.saves.hosted import club
from tabletui.saves.store import Store


def board(store, game, name="Ann"):
    return [
        (each.place, each.name, each.games)
        for each in club.leaderboard(store.database, game, enrol(store, name))
    ]


@pytest.mark.parametrize("game", GAMES)
def test_the_winner_rises_and_each_game_counts_once(store, game):
    (winner,) = finished_table(store, game, "Ann Ben").winners
    (loser,) = {"Ann", "Ben"} - {winner}
    assert board(store, game) == board(store, game) == [(1, winner, 1), (2, loser, 1)]
    first = club.leaderboard(store.database, game, 0)[0].rating
    finished_table(store, game, "Ann Ben")
    assert club.leaderboard(store.database, game, 0)[0].rating.points > first.points > 1500
    finished_table(store, game, "Ben Ann")
    assert [each[1:] for each in club.rivalries(store.database, game, enrol(store, winner))] == [
        (loser, 2, 1, 0)
    ]
    assert all(board(store, other) == [] for other in GAMES if other != game)


def test_practice_and_assisted_games_do_not_count(store):
    for change in ({"variant": "kits"}, {"assisted": True}, {"origin": "chosen seed"}):
        finished_table(store, "caboodle", "Ann Ben", **change)
    assert board(store, "caboodle") == []


def test_a_player_far_down_the_list_still_sees_their_place(store, monkeypatch):
    monkeypatch.setattr(club, "LONGEST_LIST", 1)
    saved = finished_table(store, "caboodle", "Ann Ben Cy")
    best, _, last = (seat.name for seat in sorted(saved.seats, key=lambda seat: -seat.score))
    assert board(store, "caboodle", last) == [(1, best, 1), (3, last, 1)]


def test_the_daily_board_has_todays_unassisted_scores_best_first(store):
    for name, changes in {
        "Ann": {},
        "Ben": {},
        "Cy": {"assisted": True},
        "Di": {"daily": "1999-12-31"},
    }.items():
        saved = finished_table(store, "caboodle", name, **{"daily": "2000-01-01"} | changes)
        with store.database.transaction(write=True) as sql:
            sql.execute("UPDATE seats SET score = ? WHERE game = ?", (100 + saved.id, saved.id))
    scores = club.daily_board(store.database, GAMES["caboodle"].about, "2000-01-01")
    assert [(each.name, each.score) for each in scores] == [("Ben", 102), ("Ann", 101)]


def test_each_server_has_a_secret_of_its_own_which_lasts(store, tmp_path):
    stores = store, Store(store.database.path), Store(tmp_path / "other.sqlite")
    first, again, other = (club.daily_secret(each.database) for each in stores)
    assert (len(first), again) == (32, first)
    assert other != first


def test_a_provisional_rating_ranks_below_a_settled_one_however_high_it_is(store):
    for names in ("Ann Ben", "Ben Ann") * 25:
        finished_table(store, "caboodle", names)
    finished_table(store, "caboodle", "Cy Di")
    board(store, "caboodle")  # each look takes in one batch
    leaders = club.leaderboard(store.database, "caboodle", 0)
    assert [(each.place, each.games) for each in leaders] == [(1, 50), (2, 50), (3, 1), (4, 1)]
    assert leaders[2].rating.points > leaders[0].rating.points


def test_equal_results_share_a_place(store, monkeypatch):
    for names in ("Ann Ben", "Cy Di"):
        finished_table(store, "caboodle", names)
    assert board(store, "caboodle") == [(1, "Ann", 1), (1, "Cy", 1), (3, "Ben", 1), (3, "Di", 1)]
    monkeypatch.setattr(club, "LONGEST_LIST", 1)
    assert [board(store, "caboodle", name)[-1][0] for name in ("Cy", "Di")] == [1, 3]
    for name in ("Ann", "Ben"):
        finished_table(store, "caboodle", name, daily="2000-01-01")
    scores = club.daily_board(store.database, GAMES["caboodle"].about, "2000-01-01")
    assert [each.place for each in scores] == [1, 1]
