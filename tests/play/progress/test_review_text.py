"""A review's words say what was played, and its figures add up, whichever release made it."""

import json
import re
import zlib
from contextlib import closing
from sqlite3 import connect

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from support.games import table_at
from support.judged import reviewed
from support.reviews import keep_a_made_up_review, store_of_0_2_0
from tabletui.core.analysis.decisions import Gain, as_played
from tabletui.core.analysis.hints import hints
from tabletui.core.analysis.puzzles import solution
from tabletui.core.analysis.reasons import why_better
from tabletui.core.analysis.review import GameReview, Mistake, SeatReview, review_game
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.chance import Chance
from tabletui.core.game import mover_view
from tabletui.core.judges import Reason
from tabletui.core.registry import GAMES
from tabletui.play.progress.review_figures import balance_of, cost_of, gain_in_words
from tabletui.play.progress.review_text import advice, cause_of, review_as_json, review_lines, told_mistake
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.progress.findings import unpacked_puzzle
from tabletui.saves.progress.puzzles import next_due
from tabletui.saves.progress.reviews import kept_review


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return Table.open(store_of_0_2_0(tmp_path_factory.mktemp("old")), LOCAL, 1)


def kept(table):
    return kept_review(table.store, table.saved.id)


def costliest(table, seat):
    return review_as_json(table, kept(table))["seats"][seat]["mistakes"][0]


def test_a_rail_turn_is_told_as_it_was_played(table):
    first, second = costliest(table, 0), costliest(table, 1)
    assert (first["turn"], second["turn"]) == (26, 24)
    assert first["played_text"] == "Buy Selby for $5, north of Redfern, then deliver yellow to Selby for 4 VP"
    assert (
        second["played_text"]
        == "Buy Marlow for $5, east of Linfield, then buy Yarrow for $2, east of Norcross"
    )


def test_the_better_move_is_the_one_in_its_words(table):
    mistake = costliest(table, 0)
    assert mistake["better"] == "action deliver" and mistake["better_text"].startswith("Shift ")


def test_a_stored_review_gets_its_reasons_and_rounds(table):
    mistakes = [each for seat in review_as_json(table, kept(table))["seats"] for each in seat["mistakes"]]
    assert all(each["reason"].startswith(("It ", "The move played ")) for each in mistakes)
    assert all(each["round"] == (each["turn"] + 2) // 3 for each in mistakes)
    assert "urn 2" not in "".join(words for _, words in review_lines(table, kept(table), 99))


def test_the_figures_add_up_as_they_are_printed(table):
    text = "\n".join(words for _, words in review_lines(table, kept(table), 99))
    assert "Start 33% - luck 28% - errors 29% + gifts 24% = 0%" in text
    found = re.findall(r"cost (\d+)%.*\n.*\n.* of (\d+)% in place of (\d+)%", text)
    assert len(found) == 10 and all(int(cost) == int(best) - int(played) for cost, best, played in found)


@pytest.mark.parametrize("shown", [0, 2, 99])
def test_the_mistakes_and_the_smaller_slips_add_up_to_the_errors(table, shown):
    assert_the_errors_add_up(table, kept(table), shown)


@pytest.mark.parametrize(("game_id", "seats"), [("caboose", "you,easy"), ("caboodle", "you")])
def test_they_add_up_with_what_was_given_up_by_resigning(store, game_id, seats):
    table = table_at(store, game_id, seats, share=0.5)
    table.resign(0)
    *_, review = review_game(table.timeline, "1", "", [1])
    assert "Resigning cost" in assert_the_errors_add_up(table, review, 1)


def assert_the_errors_add_up(table, review, shown):
    text = "\n".join(words for depth, words in review_lines(table, review, shown) if depth == 1)
    for seat in text.split("Start ")[1:]:
        costs = map(float, re.findall(r" cost ([\d.]+)", seat))
        assert sum(costs) == pytest.approx(float(re.search(r"errors ([\d.]+)", seat)[1]))
    return text


@pytest.mark.parametrize(
    ("game_id", "words"),
    [
        ("caboose", r"safe, and would|passed, so"),
        ("caboodle", r"roll was \d+\.\d points"),
        ("rails", r"drew to|Routes"),
    ],
)
def test_a_lucky_turning_point_says_what_the_luck_was(store, game_id, words):
    table = keep_a_made_up_review(table_at(store, game_id))
    point = replace(kept(table).turning_point, cursor=kept(table).turn_starts[2])
    assert re.search(words, cause_of(table, kept(table), point))


def test_a_turning_point_that_was_an_error_says_what_was_better(table):
    review = kept(table)
    mistake = review.seats[1].mistakes[0]
    point = replace(review.turning_point, turn=mistake.turn, mover=1, by_error=True)
    told = told_mistake(table.timeline, mistake, table.saved.names).better
    assert cause_of(table, review, point).lower() == f"better was to {told.words}. {told.reason}".lower()


@given(st.floats(0, 1), st.floats(0, 1))
def test_two_chances_differ_by_the_cost_that_heads_them(best, share):
    gain = Gain(best * share, 0, best)
    words = gain_in_words(gain).replace("under 1%", "0%").replace("over 99%", "100%")
    better, played = map(int, re.findall(r"(-?\d+)%", words))
    assert better - played == cost_of(gain).units and played >= 0


def test_the_errors_are_never_less_than_the_mistakes_beside_them():
    mistakes = (Mistake(1, 1, "a", "b", Gain(0.046, 0, 0.5), "haste", 0),) * 2
    seats = SeatReview(0, 0, 0.092, 0, (0.5, 0), mistakes, 2), SeatReview(0, 0, 0, 0.092, (0.5, 1), (), 2)
    loser, winner = (balance_of(GameReview(seats, None, (0, 1), 0, False), seat) for seat in (0, 1))
    assert list(map(str, loser)) == ["50%", "-40%", "10%", "0%", "0%"]
    assert list(map(str, winner)) == ["50%", "40%", "0%", "10%", "100%"]


def cards_in(words):
    more = re.search(r"and (\d+) more card", words)
    return words.startswith("Lay") + (int(more[1]) if more else 0)


def cards_laid(moves):
    return sum(str(move).startswith("lay") for move in moves)


def test_loose_caboose_tells_as_many_cards_as_were_laid_or_are_starred():
    timeline = reviewed("caboose", "random,easy").timeline
    game, counts = timeline.game, set()
    for cursor in range(timeline.cursor):
        moves, words, _ = as_played(timeline, cursor)
        assert list(map(str, moves)) == [step.move for step in timeline.steps[cursor + 1 :][: len(moves)]]
        assert cards_in(words) == cards_laid(moves)
        counts.add(cards_laid(moves))
    assert {0, 1, 2} <= counts
    planned = set()
    for cursor in range(0, timeline.cursor, 4):
        *_, found = hints(game, mover_view(game, timeline.at(cursor).state), Chance("mind"))
        assert all(cards_in(hint.reason) == cards_laid([hint.move, *hint.then]) for hint in found)
        planned.update(cards_laid(hint.then) for hint in found)
    assert planned > {0}


@pytest.mark.parametrize(("game_id", "seats"), [("caboose", "random,easy"), ("caboodle", "easy,easy")])
def test_the_two_moves_of_a_mistake_never_read_alike(game_id, seats):
    found = reviewed(game_id, seats)
    mistakes = [mistake for seat in found.review.seats for mistake in seat.mistakes]
    assert mistakes
    for mistake in mistakes:
        told = told_mistake(found.timeline, mistake)
        assert told.better.reason and not re.search(r"[−×<>→+]", told.heading + told.better.reason)
        assert told.played != told.better.words and str(told.better.moves[0]) == mistake.better


def test_stored_puzzles_keep_their_schedules_and_figures_and_get_their_words_anew(tmp_path):
    store = store_of_0_2_0(tmp_path)

    def rows(file):
        with closing(connect(tmp_path / file)) as sql:
            return sql.execute("SELECT id, solved, due, puzzle FROM puzzles").fetchall()

    before = rows("old.sqlite")
    for *_, blob in before:
        figures = json.loads(zlib.decompress(blob))["why"].partition("that was worth ")[2]
        figures = figures.replace("<", "under ").replace(">", "over ")
        assert f"{gain_in_words(unpacked_puzzle(blob).gain)}." == figures
    for game in GAMES:
        due = next_due(store, LOCAL, game, "2027-01-01")
        shown = solution(due.puzzle, due.timeline)
        assert str(shown.plan.moves[0]) == due.puzzle.best
        assert advice(shown.plan, shown.gain).startswith(f"{shown.plan.words}. {shown.plan.reason} That was")
    assert len(before) == 60 and rows("old.sqlite") == before


def test_it_never_follows_a_sentence_about_the_move_played(table, monkeypatch):
    found = [Reason(False, ("costs more",)), Reason(True, ("keeps a 4",))]
    monkeypatch.setattr(type(win_judge(table.game).master), "reasons", lambda *_: found)
    words = why_better(table.game, table.view(0), (), (), ("It", "The move played"))
    assert words == "It keeps a 4. The move played costs more."
