"""Puzzles: where they come from, trying one, and when it returns."""

import sqlite3
from contextlib import closing
from functools import cache

import pytest
from msgspec.structs import replace

from support.games import played, table_at
from support.puzzles import falls_to_enter, trying
from support.reviews import keep_a_made_up_review
from support.ui import playing
from tabletui.core.analysis.puzzles import puzzles_from, starter_puzzles
from tabletui.core.analysis.review import review_game
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.game import Setup
from tabletui.core.registry import GAMES, open_box
from tabletui.play.opening import Puzzles
from tabletui.saves import profiles
from tabletui.saves.players import LOCAL
from tabletui.saves.profiles import find_or_add
from tabletui.saves.progress import puzzles
from tabletui.saves.progress.daily import today
from tabletui.saves.progress.puzzle_days import days_after, pile_of
from tabletui.saves.progress.puzzles import give_starters, next_due, note_answer
from tabletui.saves.progress.reviews import form_of
from tabletui.saves.store import Store
from tabletui.tui.widgets.scene import scene_of


@cache
def blunders():
    """Real puzzles, from a solo game that was played at random."""
    timeline, fingerprint = played("caboodle", 1, level="random"), open_box("caboodle").fingerprint
    *_, review = review_game(timeline, "1", fingerprint)
    return puzzles_from(review, timeline, Setup(1, "1"), fingerprint, 0)


@pytest.fixture
def starters(monkeypatch):
    chosen = []
    monkeypatch.setattr(
        puzzles, "starter_puzzles", lambda game: [each for each in chosen if each.game == game.about.id]
    )
    return chosen


async def make(player, move, *then):
    board = player.screen.board
    board.play(board.game.parse(move))
    await player.sees(*then)


def test_a_puzzle_returns_after_longer_gaps_until_it_is_learnt_and_a_miss_starts_it_again(store):
    keep_a_made_up_review(table_at(store, "caboose"), kinds=["haste"])
    day, gaps = today(), []
    for right in (True, True, False, True, True, True, True):
        gaps.append(gap := note_answer(store, next_due(store, LOCAL, "caboose", day), day, right=right))
        day = days_after(day, gap or 999)
        assert next_due(store, LOCAL, "caboose", days_after(day, -1)) is None
    assert gaps == [3, 7, 1, 3, 7, 21, None]


def test_a_position_is_set_once_outlives_its_game_and_goes_with_its_player(store):
    al = find_or_add(store, "Al")
    for _ in range(2):
        store.delete(keep_a_made_up_review(table_at(store, "caboose", player=al)).saved.id, al)
    assert [pile_of(store, each, "caboose", today()).due for each in (al, LOCAL)] == [2, 0]
    assert next_due(store, al, "caboose", today()).own
    profiles.delete(store, al)
    assert (next_due(store, al, "caboose", today()), form_of(store, al, "caboose").accuracy) == (None, None)


def test_puzzles_and_accuracy_follow_a_seat_to_a_linked_player(store):
    al = find_or_add(store, "Al")
    keep_a_made_up_review(table_at(store, "caboose", player=al))
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE seats SET player = ?", (LOCAL,))
    assert (pile_of(store, LOCAL, "caboose", today()).due, form_of(store, LOCAL, "caboose").accuracy) == (
        2,
        81,
    )


def test_starters_come_a_few_a_day_and_one_that_cannot_be_set_up_is_dropped(store, starters):
    starters += [replace(blunders()[0], moves=("nonsense",)), *blunders()[1:5]]
    for _ in range(2):
        give_starters(store, LOCAL, "caboodle", "2030-01-01")
    assert pile_of(store, LOCAL, "caboodle", "2030-01-01") == (3, "2030-01-02", True)
    assert next_due(store, LOCAL, "caboodle", "2030-01-01").puzzle == blunders()[1]


async def test_a_new_player_tries_the_starter_set_from_the_menu(session, starters):
    first, second = blunders()[:2]
    starters += [first, second]
    async with playing(session) as player:
        await player.sees("A starter set to try")
        await player.choose("Puzzles", "► Kit & Caboodle", "2 due")
        await player.press("enter", "Find the best move.", "A bot went wrong")
        await make(player, first.played, "Not solved.", "It comes back tomorrow.")
        assert str(player.screen.board.scene.marked) == first.best
        await player.press("u", "Find the best move.")
        await make(player, first.best, "Solved! It comes back tomorrow.")
        await player.press("enter", "Find the best move.", "1 due")
        await make(player, second.best, "Solved! You have it")
        await player.press("enter", "More tomorrow", "Nothing is due")
        await player.press("escape", "None are due today")


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"])
async def test_an_answer_under_a_lock_is_saved_when_it_goes_though_the_player_has_left(
    session, starters, lock
):
    starters.append(blunders()[0])
    path = session.client.store.database.path
    session.client.store = Store(path, patience=0.01)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        async with playing(session, Puzzles("caboodle")) as player:
            await player.sees("Find the best move.")
            other.execute(lock)
            await player.press("i", "Not solved. It comes back tomorrow.")
            await player.press("question_mark", "Help")
            other.rollback()
            tomorrow = [(0, days_after(today(), 1))]
            await player.until(
                lambda: other.execute("SELECT solved, due FROM puzzles").fetchall() == tomorrow
            )


async def test_games_that_were_never_reviewed_give_puzzles_in_the_background(session, starters):
    table = table_at(session.client.store, "caboodle", "you")
    session.client.store.create(table.saved, table.box, played("caboodle", 1, level="random"))
    session.client.store.delete(table.saved.id, LOCAL)
    async with playing(session, Puzzles()) as player:
        await player.until(lambda: "More tomorrow" in player.text, 60, every=0.1)
    days = today(), days_after(today(), 1)
    assert [pile_of(session.client.store, LOCAL, "caboodle", day).due for day in days] == [0, 3]


@pytest.mark.parametrize("game_id", GAMES)
async def test_the_first_starter_is_not_solved_by_enter_alone(game_id, tmp_path):
    assert not await falls_to_enter(starter_puzzles(GAMES[game_id])[0], tmp_path)


async def test_the_star_is_on_the_option_that_begins_a_rail_plan(tmp_path):
    whole = played("rails", level="easy")
    game = whole.game
    async with trying(starter_puzzles(GAMES["rails"])[0], tmp_path) as player:
        board = player.screen.board
        for there in map(whole.at, range(0, whole.cursor, 4)):
            scene = scene_of(there, there.turn, ("Ann", "Ben"))
            values = game.judges.quick(scene.view)
            for move in [] if there.forced_move() else sorted(values, key=values.get)[-4:]:
                (marked, *plan), words, _ = win_judge(game).plan(scene.view, (move,))
                board.scene = replace(scene, moves=game.moves(scene.view), marked=marked, plan=tuple(plan))
                starred = list(board.cursor.option.moves)
                assert starred and starred == [marked, *plan][: len(starred)], words


async def test_puzzles_that_cannot_be_set_up_are_owned_up_to(session, starters):
    starters.append(replace(blunders()[0], moves=("nonsense",)))
    async with playing(session, Puzzles()) as player:
        await player.press("enter", "damaged")
        await player.press("enter", "Nothing is due")
