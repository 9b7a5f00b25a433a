"""Games in plain lines, through a pipe."""

import json
import re
import subprocess
import sys
from contextlib import closing

import pytest

from support.lines import enter, typed, unspoken
from support.terminal import Terminal, environment, linux_only, run
from tabletui.core.description import Choice, Description, Grid, Item
from tabletui.core.events import Event
from tabletui.core.registry import GAMES
from tabletui.lines.game.heard import HeardLists
from tabletui.lines.game.narration import foretold
from tabletui.lines.game.telling import Teller
from tabletui.lines.speech import speakable
from tabletui.play.lessons import lesson_for
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store

COMMANDS = "help/summary/scores/log/what 1/why/inspect/choices"
PANELS = {"caboose": "hand/dice/piles/track", "caboodle": "dice/sheet", "rails": "hand/map"}


def play(home, game, lines, seats="you,easy"):
    return typed(home, lines, "play", game, "--seats", seats, "--seed", 1)


def saves(home):
    return json.loads(run(home, "saves", "--json").stdout)


def moves(home):
    store = Store(home / "games.sqlite")
    with closing(store.database):
        return [step.move for step in Table.open(store, LOCAL, 1).timeline.played[1:]]


@pytest.mark.parametrize("game", GAMES)
def test_a_game_is_played_to_its_end_and_reads_well_aloud(tmp_path, game, snapshot):
    said = play(tmp_path, game, f"///{COMMANDS}/{PANELS[game]}/{enter(600)}")
    (saved,) = saves(tmp_path)
    assert saved["finished"]
    assert "is not a choice" not in said
    result = typed(tmp_path, "3/4/1", "resume", 1)
    assert said.endswith(result[: result.index("4: Hear its log.")] + "4: Hear its log.\n5: Rematch.\n")
    assert unspoken(said + result) == []
    assert play(tmp_path, game, enter(6)) == snapshot


def test_a_move_can_be_spelt_as_in_an_export_and_a_wrong_answer_gets_one_line(tmp_path):
    before = play(tmp_path / "before", "caboose", "quit")
    said = play(tmp_path, "caboose", "99/banana/roll")
    wrong_number, wrong_word, illegal, *asked_again = said.removeprefix(before).splitlines()
    assert wrong_number.startswith("There is no choice 99; the last is")
    assert wrong_word == '"banana" is not a choice or a command. Type a number, or help.'
    assert "lay a card" in illegal.lower()
    assert before.endswith("\n".join(asked_again) + "\n")
    so_far = moves(tmp_path / "before")
    assert moves(tmp_path) == so_far
    assert "You passed" in typed(tmp_path, "pass", "resume")
    assert moves(tmp_path)[len(so_far)] == "pass"


def test_dice_are_picked_by_their_numbers(tmp_path):
    said = play(tmp_path, "caboodle", "roll/pick/7/1 3", "you")
    dice = re.search(r"You rolled (.*)\.", said)[1].split(", ")
    assert "The numbers go from 1 to 6." in said
    assert re.search(rf"You kept {dice[0]}.*; rolled", said)
    assert len(moves(tmp_path)) == 2


def test_a_hint_asks_first_and_then_becomes_the_default(tmp_path):
    assert "Best:" not in play(tmp_path, "caboodle", "/hint/", "you")
    assert not saves(tmp_path)[0]["assisted"]
    said = typed(tmp_path, "hint/yes//", "resume")
    assert saves(tmp_path)[0]["assisted"]
    assert re.search(r"You kept (.*); rolled", said)[1] == re.search(r"Best: Keep (.*?):", said)[1]


def test_a_name_keeps_its_own_spelling_at_the_start_of_a_sentence(tmp_path):
    said = play(tmp_path, "caboose", "resign/yes/review/hear/leave", "you:ben,easy")
    assert " ben resigned." in said and "\nben: accuracy" in said
    won = play(tmp_path, "caboodle", enter(200), "you:ben")
    assert "\nben scored" in won and "Ben" not in said + won


def test_back_leaves_a_review_unheard_and_q_leaves_a_result_as_at_a_board(tmp_path):
    play(tmp_path, "caboose", "/resign/yes/resign/yes", "you:ben,human:cy")
    said = typed(tmp_path, "more/saved/1/1/review/back/q")
    after = said.partition("Try them again first.\n")[2]
    assert after.startswith("What next?") and "accuracy" not in after and "\nMenu.\n" in after


def test_a_choice_is_said_back_on_the_first_two_turns_and_later_only_by_the_log(tmp_path):
    said = play(tmp_path, "caboodle", f"{'/score now/1/' * 3}log", "you")
    in_play, _, last_round = said.partition("Round 4.")
    assert in_play.count("You rolled") == 3
    assert in_play.count("You scored") == 2
    assert "scored" in last_round


def test_a_choice_foretells_nothing_of_chance_or_of_anybody_whom_it_did_not_name():
    events = (
        Event("deliver", (0, " delivered red.")),
        Event("payout", ("The link paid ", 1, ".")),
        Event("refund", (2, " got back 1 track.")),
        Event("last", ("The next round is the last.",)),
        Event("draw", (0, " drew Fund."), reveals=True),
        Event("money", (0, " took $1.")),
    )
    assert foretold(Choice(("Deliver red",), effect=("pays ", 1)), 0, events) == {0, 1}


def test_a_move_that_is_spelt_out_is_always_said_back(tmp_path):
    said = play(tmp_path, "caboodle", "/score wings//score shells//score birds", "you")
    assert "You took a zero in Birds." in said


def test_the_scores_are_said_every_fourth_turn(tmp_path):
    said = play(tmp_path, "caboodle", "/score now/1/" * 8, "you")
    assert re.findall(r"Points: you \d+\.\nRound (\d+)", said) == ["4", "8"]


def test_familiar_choices_go_unsaid_but_can_still_be_heard_and_taken(tmp_path):
    said = play(tmp_path, "caboodle", f"{'/score now/1/' * 3}/c/3", "you")
    before, _, after = said.partition("Others as before. Type c to hear them.")
    assert before.count("Pick dice") == 3
    assert "2: Pick dice.\n3: Score now.\nWhere?" in after


@pytest.mark.parametrize(
    ("labels", "needed", "to_say"),
    [("zbcd", 1, 1), ("azcd", 1, 2), ("abcd", 2, 2), ("abzd", 1, 4), ("abcdz", 1, 5), ("abc", 1, 3)],
)
def test_only_choices_that_are_as_before_go_unsaid(labels, needed, to_say):
    heard = HeardLists()
    assert [heard.note(f"You have {n}. Which?", "abcd", 1) for n in range(3)] == [4, 4, 4]
    assert heard.note("Where?", "abcd", 1) == 4
    assert heard.note("Which?", labels, needed) == to_say


def test_figures_do_not_run_together_and_no_price_is_nothing():
    assert speakable("laid a 2 ×3, a 1 ×2 and egg ×3") == "laid a 2, 3 times, a 1 twice and egg 3 times"
    assert speakable("Kelso for $0, leaving $0") == "Kelso for nothing, leaving 0 dollars"


def test_what_must_be_copied_is_left_as_it_is_and_a_name_stays_in_words():
    for text in ("Remove the key SHA256:ab+cd/+9", "Open https://example.org/-1?a&b now"):
        assert speakable(text) == text
    assert speakable("R&D beat C++.") == "R and D beat C plus plus."


def test_the_scores_can_be_heard_in_full_at_the_result(tmp_path):
    said = play(tmp_path, "caboose", "resign/yes/scores").partition("What next?")[2]
    assert "\nYou: 0." in said


def test_undo_and_redo(tmp_path):
    play(tmp_path, "caboose", "1")
    *before, laid = moves(tmp_path)
    assert "Undone." in typed(tmp_path, "undo", "resume")
    assert moves(tmp_path) == before
    typed(tmp_path, "redo", "resume")
    assert moves(tmp_path) == [*before, laid]


def test_the_map_is_told_outward_from_a_city(tmp_path):
    built = re.findall(r"built ([A-Z]\w+)", play(tmp_path, "rails", enter(40)))[-1]
    before = typed(tmp_path, "quit", "resume")
    told = typed(tmp_path, f"map from {built}", "resume").removeprefix(before).splitlines()
    assert told[0].startswith(built)
    nearest = re.search(r"(?i:north|south|east|west) to (\w+)", told[0])[1]
    assert told[1].startswith(nearest)


@pytest.mark.parametrize(("flags", "drawn"), [([], "a card"), (["--open-hands"], r"a \d")])
def test_a_rivals_card_is_told_only_with_open_hands(tmp_path, flags, drawn):
    said = typed(tmp_path, "pass/log", "play", "caboose", "--seed", 1, *flags)
    assert re.fullmatch(drawn, re.search("Normal bot drew (.*?)[;.]", said)[1])


def test_people_at_one_keyboard_hear_no_hand_until_they_have_it(tmp_path):
    said = play(tmp_path, "caboose", "/pass/hand", "human:Al,human:Bo")
    first, second = re.findall(r"Pass the keyboard to (\w+)", said)
    assert {first, second} == {"Al", "Bo"}
    handed_over = said.partition(f"Pass the keyboard to {second}")[0]
    assert f"{second} drew a" not in handed_over.replace("drew a card", "")


@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_is_followed_by_enter_alone(tmp_path, game):
    steps = sum(len(beat.moves) + 1 for beat in lesson_for(game).beats)
    said = typed(tmp_path, f"1/{list(GAMES).index(game) + 1}/{enter(steps)}")
    lesson = said.partition("Lesson done!")
    assert lesson[1]
    assert "not for this lesson" not in said
    assert unspoken(said) == []
    assert not re.search(r"Coach: .*\b(press|cursor|arrow)", lesson[0], re.IGNORECASE)


def test_no_textual_is_imported(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "tabletui", "play", "caboose", "--plain", "--seed=1"]
    done = subprocess.run(
        command, env=environment(tmp_path), input="\n" * 200, capture_output=True, text=True
    )
    assert "What next?" in done.stdout
    assert "tabletui.lines.run" in done.stderr
    assert not re.search(r"\| +(textual|rich)\b", done.stderr)


@linux_only
def test_a_game_goes_from_lines_to_the_board_and_back(tmp_path):
    play(tmp_path, "caboodle", "roll", "you")
    with Terminal(tmp_path, "resume") as terminal:
        terminal.wait_for("Round 1 of 14")
        terminal.press("r", "1 roll left|Roll 2 of 3|last roll")
        terminal.resize(60, 20)
        terminal.wait_for("plain lines")
        terminal.press("p", "1 roll left")
        terminal.press("quit\r", "quit")
        assert terminal.exit_status() == 0
    assert len(moves(tmp_path)) == 2


@linux_only
@pytest.mark.parametrize(("term", "settings"), [("dumb", ""), ("xterm", 'plain = "on"')])
def test_a_dumb_terminal_or_the_setting_chooses_lines(tmp_path, term, settings):
    (tmp_path / "settings.toml").write_text(settings)
    with Terminal(tmp_path, TERM=term, size=(30, 10)) as terminal:
        terminal.wait_for("settings")
        terminal.send("\x04")
        assert terminal.exit_status() == 0
    assert b"\x1b" not in terminal.raw
    assert b"More: saved games, records, lessons, rules, settings and profiles." in terminal.raw


def test_naming_a_thing_gives_its_choice_and_a_word_that_begins_several_asks_which(tmp_path):
    said = play(tmp_path, "caboodle", "roll/keep/score/wings", "you")
    assert "That could be choice 1, 2 or 3." in said
    assert re.search(r"\nChoice \d+: Wings: \d+ points", said)


def test_a_grid_with_no_links_is_told_in_groups():
    briefs = {0: "Al", 4: "Bo", 8: "Al"}
    items = tuple(Item(n, (f"c{n}",), (briefs.get(n, "empty"),)) for n in range(12))
    grid = Grid("board", "Board", items, tuple(divmod(n, 4) for n in range(12)))
    told = Teller(Description((), (), (grid,)), ()).about("board")
    assert told == ["Board:", "C4: Bo.", "C0 and c8: Al.", "The other 9: empty."]
