import shutil
from pathlib import Path

import pytest

from support.games import begin, table_at
from tabletui.core.bots.ratings import UNMEASURED, bot_ratings, rating_gap
from tabletui.core.registry import GAMES
from tabletui.saves.players import LOCAL
from tabletui.saves.progress import ratings
from tabletui.saves.progress.ratings import BOT_SIGMA, Rating, history, next_opponent, rated
from tabletui.saves.store import Store


def resigned(store, game="caboose", seats="you,normal", **more):
    table = begin(store, game, seats, **{"seed": None} | more)
    table.resign(0)
    return table


def test_a_win_raises_a_rating_and_a_loss_lowers_it_and_each_game_counts_once(store):
    won = next(
        table
        for seed in "123456"
        if (table := table_at(Store(None), "caboose", seed=seed)).saved.seats[0].won
    )
    first, second = table_at(store, "caboose", seed=won.saved.seed), resigned(store)
    ratings = history(store, LOCAL, "caboose")
    assert list(ratings) == [first.saved.id, second.saved.id]
    assert ratings[second.saved.id].points < ratings[first.saved.id].points > 1500
    assert history(store, LOCAL, "caboose") == ratings
    assert history(store, LOCAL, "rails") == {}


def test_losing_to_a_weaker_bot_costs_more():
    def after(level):
        (rating,) = history(resigned(Store(None), seats=f"you,{level}").store, LOCAL, "caboose").values()
        return rating.points

    assert after("random") < after("normal") < after("expert") < 1500


def test_games_that_are_solo_short_assisted_or_on_a_chosen_seed_are_not_rated(store):
    resigned(store, "caboodle", "you")
    resigned(store, "caboodle", variant="kits")
    resigned(store, "caboodle", seed="1")
    helped = begin(store, "caboodle", seed=None)
    helped.assist()
    helped.resign(0)
    assert history(store, LOCAL, "caboodle") == {}


def test_winning_three_games_in_four_settles_where_the_bots_scale_says():
    rating, bot = Rating(), Rating(25, BOT_SIGMA)
    for game in range(400):
        rating, _ = rated([rating, bot], [0, 1] if game % 4 else [1, 0])
    assert rating.mu == pytest.approx(25 + rating_gap(0.75), abs=0.6)
    assert not rating.provisional


def test_the_next_opponent_rises_with_the_rating():
    bots = bot_ratings(GAMES["caboose"])
    ratings = None, Rating(0), Rating(bots["normal"], 1), Rating(99)
    assert [next_opponent("caboose", each) for each in ratings] == ["easy", "easy", "normal", "master"]


def test_a_newcomer_who_loses_to_easy_is_offered_it_again(store, monkeypatch):
    monkeypatch.setattr(ratings, "bot_ratings", lambda _: UNMEASURED)
    (rating,) = history(resigned(store, seats="you,easy").store, LOCAL, "caboose").values()
    assert next_opponent("caboose", rating) == "easy"


def test_games_stored_by_the_first_release_are_rated(tmp_path):
    shutil.copy(Path(__file__).parents[2] / "released" / "0.1.0" / "games.sqlite", tmp_path)
    store = Store(tmp_path / "games.sqlite")
    counted = [each for each in store.games(LOCAL) if each.finished and each.counts_for(each.seats[0])]
    assert counted
    assert all(each.id in history(store, LOCAL, each.game) for each in counted)
