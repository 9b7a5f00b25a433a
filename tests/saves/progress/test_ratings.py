import random
import shutil
from pathlib import Path
from statistics import fmean

import pytest

from support.games import begin, step, table_at
from support.hosting import enrol, finished_table
from tabletui.core.bots.ratings import UNMEASURED, bot_ratings, rating_gap
from tabletui.core.registry import GAMES
from tabletui.saves.hosted import club
from tabletui.saves.players import LOCAL
from tabletui.saves.progress import ratings
from tabletui.saves.progress.ratings import BOT_SIGMA, Rating, history, next_opponent, rate_again, rated
from tabletui.saves.progress.records import records
from tabletui.saves.progress.results import Duel
from tabletui.saves.store import Store


def resigned(store, game="caboose", seats="you,normal", **more):
    table = begin(store, game, seats, **{"seed": None} | more)
    while table.view(None).turns_played < 4:
        step(table)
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


def test_games_that_are_solo_short_or_on_a_chosen_seed_are_not_rated(store):
    resigned(store, "caboodle", "you")
    resigned(store, "caboodle", variant="kits")
    resigned(store, "caboodle", seed="1")
    assert history(store, LOCAL, "caboodle") == {}


def test_winning_three_games_in_four_settles_where_the_bots_scale_says():
    rating, bot = Rating(), Rating(25, BOT_SIGMA)
    for game in range(400):
        rating = rated(rating, [(bot, Duel(game % 4 > 0))])
    assert rating.mu == pytest.approx(25 + rating_gap(0.75), abs=0.6)
    assert not rating.provisional


def test_a_tie_with_normal_leaves_a_newcomer_at_1500():
    assert rated(Rating(), [(Rating(25, BOT_SIGMA), Duel(0.5))]).points == 1500


@pytest.mark.parametrize("rivals", [1, 3, 5])
def test_normal_settles_at_its_own_rating_among_any_number_of_easy_bots(rivals):
    """Scores are normal curves, as in a game of dice, set apart so that `easy` wins one duel in four."""
    luck, easy, rating, seen = random.Random(1), Rating(25 - rating_gap(0.75), BOT_SIGMA), Rating(), []
    for _ in range(400):
        score = luck.gauss(0.954, 1)
        rating = rated(rating, [(easy, Duel(score > luck.gauss(0, 1))) for _ in range(rivals)])
        seen.append(rating.points)
    assert fmean(seen[200:]) == pytest.approx(1500, abs=40)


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


def standings(store, *players):
    about = GAMES["caboodle"].about
    return [
        (
            history(store, player, about.id),
            records(store, player, about),
            club.leaderboard(store.database, about.id, player),
            club.rivalries(store.database, about.id, player),
        )
        for player in players
    ]


def merge(store, gone, kept):
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE seats SET player = ? WHERE player = ?", (kept, gone))
        sql.execute("DELETE FROM players WHERE id = ?", (gone,))
        rate_again(sql)


def test_two_players_who_become_one_are_rated_as_if_they_always_had_been():
    merged, always = Store(None), Store(None)
    for store, second in ((merged, "Laptop"), (always, "Ann")):
        for names in ("Ann Ben", f"Ben {second}", f"{second} Ben"):
            finished_table(store, "caboodle", names)
    ann, ben, laptop = (enrol(merged, name) for name in ("Ann", "Ben", "Laptop"))
    assert standings(merged, ann, ben) != standings(always, ann, ben)
    merge(merged, laptop, ann)
    assert standings(merged, ann, ben) == standings(always, ann, ben)


def test_a_player_in_two_seats_counts_once_and_never_against_themselves(store):
    finished_table(store, "caboodle", "Ann Laptop")
    with_ben = finished_table(store, "caboodle", "Ann Laptop Ben")
    merge(store, enrol(store, "Laptop"), ann := enrol(store, "Ann"))
    ((rated_games, found, leaders, rivals),) = standings(store, ann)
    assert (list(rated_games), found.games, [each.games for each in leaders]) == ([with_ben.id], 1, [1, 1])
    assert [(each.name, each.ahead + each.behind + each.level) for each in rivals] == [("Ben", 1)]


def test_rating_again_keeps_what_deleted_games_and_deleted_rivals_had_earned(store):
    games = [finished_table(store, "caboodle", names) for names in ("Ann Cy", "Ann Cy", "Ben Ann")]
    ann, ben = enrol(store, "Ann"), enrol(store, "Ben")

    def bens():
        (own,) = (each for each in club.leaderboard(store.database, "caboodle", ben) if each.player == ben)
        return history(store, ben, "caboodle"), own.rating

    before = bens()
    store.delete(games[-1].id, ben)
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE seats SET player = NULL, deleted = 1 WHERE player = ?", (ann,))
        sql.execute("DELETE FROM players WHERE id = ?", (ann,))
        rate_again(sql)
    assert bens() == before
    assert {each.name for each in club.leaderboard(store.database, "caboodle", ben)} == {"Ben", "Cy"}
