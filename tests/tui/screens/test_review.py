"""Reviews: made once, shared by the screen and the command, and what they leave a player with."""

import re
import threading

import pytest

from support.games import begin, table_at
from support.reviews import keep_a_made_up_review, store_of_0_2_0
from support.ui import playing
from tabletui.core.analysis.review import Reviewer
from tabletui.play.progress import studies
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.reviews import form_of, kept_review, unreviewed


async def test_the_result_screen_has_the_game_reviewed_once_for_the_screen_and_the_command(
    session, monkeypatch
):
    table = table_at(session.client.store, "caboodle", "you")
    async with playing(session, table) as player:
        await player.until(lambda: kept_review(session.client.store, table.saved.id), 60, every=0.1)
        monkeypatch.setattr(studies, "Reviewer", lambda *_: pytest.fail("it was reviewed again"))
        await player.press("v", "Costliest", "Points: You", f"{table.saved.seats[0].score}.0")
        assert "gifts" not in player.text and "Next player" not in player.text
    assert form_of(session.client.store, LOCAL, "caboodle").accuracies == [
        session.client.reviews.kept(table).seats[0].accuracy
    ]


async def test_the_first_findings_are_shown_while_the_review_goes_on(session, monkeypatch):
    table, go_on = table_at(session.client.store, "caboose"), threading.Event()

    class Held(Reviewer):
        def work(self):
            for done in super().work():
                yield done
                if self.so_far and self.so_far.seats[0].mistakes:
                    go_on.wait(60)

    monkeypatch.setattr(studies, "Reviewer", Held)
    async with playing(session, table) as player:
        try:
            await player.press("v", "Still looking")
            await player.until(lambda: player.text.count("Round ") > 1)
            await player.press("down", "Played:")
            reading = re.search(r"Round \d+: chance to win down \d+%", player.text)[0]
            assert "Slips" not in player.text
        finally:
            go_on.set()
        await player.until(lambda: "Slips" in player.text)
        assert reading in player.text and "Still looking" not in player.text


async def test_each_player_has_a_page_and_an_estimate_says_so(session):
    table = keep_a_made_up_review(table_at(session.client.store, "caboose"), estimate=True)
    async with playing(session, table) as player:
        await player.press("v", "Only an estimate", "Chance to win: You", "−25%")
        await player.press("tab", "Chance to win: Normal bot", "−20%", "No mistakes")
        await player.press("enter", "Replay", "As Normal bot")


async def test_the_screen_has_the_commands_figures_and_the_star_is_on_the_move_in_words(session, tmp_path):
    session.client.store = store_of_0_2_0(tmp_path)
    async with playing(session, Table.open(session.client.store, LOCAL, 1)) as player:
        await player.press("v", "Costliest", "−28%", "−29%", "+24%")
        await player.press("i down", "Round 9: chance to win down 6%", "Played: Buy Selby for $5")
        await player.press("enter", "★ Shift purple from Fairlie to Ashby", "$1 short of")
        scene = player.screen.board.scene
        starred = ["action deliver", "shift purple from fairlie to ashby"]
        assert [str(move) for move in (scene.marked, *scene.plan)][:3] == [*starred, "role build"]
        assert list(map(str, player.screen.board.cursor.option.moves)) == starred
        await player.press("tab", "As Normal bot A")
        assert "★" not in player.text


async def test_a_mistake_can_be_tried_again_before_its_answer_is_shown(session):
    store = session.client.store
    table = keep_a_made_up_review(table_at(store, "caboose"))
    mistake, due = kept_review(store, table.saved.id).seats[0].mistakes[0], session.client.puzzles.summary()
    async with playing(session, table) as player:
        await player.press("v down", "Played:", "Can you find it?", "enter Try again")
        assert "★" not in player.text
        await player.press("enter", "Try again: Loose Caboose", "You played:")
        assert player.screen.board.scene.marked is None
        await player.press("escape", "Can you find it?")
        await player.press("enter", "Find the best move.")
        assert player.screen.board.view == table.game.view(table.timeline.at(mistake.cursor).state, 0)
        player.screen.board.play(table.game.parse(mistake.played))
        await player.sees("Not solved.", "The best move")
        await player.press("enter", "Costliest", "★", "Show on the board")
        await player.press("down", "Can you find it?")
        await player.press("i", "★", "Show on the board")
    assert session.client.puzzles.summary() == due


async def test_a_game_that_was_resigned_at_once_has_a_review_and_no_accuracy(session):
    table = begin(session.client.store, "caboose", seed=None)
    table.resign(0)
    async with playing(session, table) as player:
        await player.press("v", "Resigning", "still to play for")
        await player.press("down enter tab", "Chance to win: Normal bot")
    assert form_of(session.client.store, LOCAL, "caboose").accuracy is None


def test_form_is_the_mean_accuracy_and_the_commonest_mistake_of_games_that_count(store):
    keep_a_made_up_review(table_at(store, "caboose"), 60, ("haste", "greed"))
    keep_a_made_up_review(table_at(store, "caboose"), 80, ("fear", "greed"))
    helped = table_at(store, "caboose")
    helped.assist()
    keep_a_made_up_review(helped, 100, ("fear", "fear"))
    form = form_of(store, LOCAL, "caboose")
    assert (form.accuracies, form.accuracy, form.commonest_mistake) == ([60, 80], 70, "greed")


def test_only_the_latest_few_games_are_caught_up_on(store):
    tables = [table_at(store, "caboose") for _ in range(5)]
    keep_a_made_up_review(tables[3])
    assert unreviewed(store, LOCAL, "caboose") == [5, 3]


def test_a_review_goes_with_its_game_and_a_damaged_one_is_not_there(store):
    deleted, damaged = (keep_a_made_up_review(table_at(store, "caboose")) for _ in range(2))
    store.delete(deleted.saved.id, LOCAL)
    keep_a_made_up_review(deleted)
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE reviews SET review = x'00' WHERE game = ?", (damaged.saved.id,))
    assert [kept_review(store, each.saved.id) for each in (deleted, damaged)] == [None, None]
    assert len(form_of(store, LOCAL, "caboose").accuracies) == 2
