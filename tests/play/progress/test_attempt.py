"""Doing a puzzle, with no screen."""

import sqlite3
from contextlib import closing

import pytest

from tabletui.core.game import IllegalMove
from tabletui.play.progress.attempt import Attempt
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.daily import today
from tabletui.saves.progress.puzzle_days import days_after
from tabletui.saves.progress.puzzles import next_due
from tabletui.saves.store import Store


@pytest.fixture
def due(session):
    session.client.puzzles.piles()
    return next_due(session.client.store, LOCAL, "caboodle", today())


def play(attempt, move):
    list(attempt.play([attempt.timeline.game.parse(move)]))
    attempt.count_answer()


def schedule(session, due):
    with closing(sqlite3.connect(session.client.store.database.path)) as sql:
        return sql.execute("SELECT solved, due FROM puzzles WHERE id = ?", (due.id,)).fetchone()


def test_only_the_first_answer_counts_even_from_a_second_window(session, due):
    attempt, other = Attempt(session.client, due), Attempt(session.client, due)
    play(attempt, due.puzzle.played)
    assert (attempt.verdict, attempt.comes_back) == ("Not solved.", "It comes back tomorrow.")
    attempt.start_again()
    for each in (attempt, other):
        play(each, due.puzzle.best)
        assert each.verdict == "Solved!"
    assert schedule(session, due) == (0, days_after(today(), 1))


def test_an_illegal_try_is_refused_and_is_no_answer(session, due):
    attempt = Attempt(session.client, due)
    with pytest.raises(IllegalMove):
        list(attempt.play([due.box.game.parse(due.puzzle.moves[-1])] * 4))
    assert not (attempt.answer or attempt.has_begun or attempt.count_answer())


def test_an_answer_under_a_lock_is_no_longer_due_and_outlives_a_quit(session, due):
    path = session.client.store.database.path
    session.client.store = Store(path, patience=0.01)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        play(Attempt(session.client, due), due.puzzle.played)
        assert (
            session.client.puzzles.piles()["caboodle"].due == 2
            and next_due(session.client.store, LOCAL, "caboodle", today()).id != due.id
        )
        assert schedule(session, due) == (due.solved, today())
        session.client.store.database.close()
    session.client.store = Store(path)
    assert session.client.puzzles.piles()["caboodle"].due == 2
    assert schedule(session, due) == (0, days_after(today(), 1))
    assert not list(path.parent.rglob("*.json"))
