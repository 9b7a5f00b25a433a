import subprocess
import sys
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.games import begin, new_game, step
from support.hosting import enrol
from tabletui.core.game import BadInput
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.table import Table
from tabletui.saves.names import checked_name, distinct_names, free_name, shortened_name
from tabletui.saves.players import LOCAL
from tabletui.saves.seats import OPEN, YOU, Seat
from tabletui.saves.texts import transcript

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
LETTERS = ["a", "é", "한", "कि", "x\u0301", "❤️", "👍🏽", "🇫🇷", FAMILY, SCOTLAND]


@pytest.mark.parametrize("letter", LETTERS)
def test_a_name_has_up_to_twenty_letters_as_people_count_them(letter):
    assert checked_name(normalize("NFD", letter * 20)) == letter * 20
    with pytest.raises(BadInput, match="1 to 20 characters"):
        checked_name(letter * 21)
    assert shortened_name(normalize("NFD", letter * 30)) == letter * 20


def test_a_persian_name_keeps_its_non_joiner():
    assert checked_name(" علی\u200cرضا ") == "علی\u200cرضا"


@pytest.mark.parametrize(
    ("complaint", "names"),
    [
        ("control", ["a\x1b[2J", "a\n", "a\x9b", "a\u202eb", "a\u2066b", "a\u200fb", "a\u2028b", "a\udcff"]),
        ("control", ["a\u200bb", "a\U000e0067"]),
        ("can be seen", ["\u200d", "\u200c \u200d", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u115f\u1160"]),
        ("1 to 20", ["", " \u3000", "a" + "\u0301" * 500]),
    ],
)
def test_what_would_upset_a_screen_or_show_nothing_is_no_name(complaint, names):
    for name in names:
        with pytest.raises(BadInput, match=complaint):
            checked_name(name)


def test_plain_names_do_not_load_the_unicode_library():
    script = """import sys
from tabletui.saves import names, store
print(names.distinct_names([names.checked_name("Al")] * 2), "regex" in sys.modules)"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "['Al', 'Al 2'] False\n"


@pytest.mark.parametrize("twin", ["Al Bo", "al bo", "Al  Bo", "Аl Вo", "AI B0", "Ａl Bo", "A\u200dl Bo"])
def test_a_name_that_looks_like_an_earlier_one_is_numbered(twin):
    assert distinct_names(["Al Bo", "Zoë", twin, "Zoe"]) == ["Al Bo", "Zoë", f"{twin} 2", "Zoe"]


@given(st.lists(st.sampled_from(["Al", "al", "Al 2", "Al 3", "x" * 20, "x" * 18 + " 2", FAMILY * 20])))
def test_numbered_names_are_distinct_and_still_names(names):
    distinct = distinct_names(names)
    assert len({name.lower() for name in distinct}) == len(names)
    assert [checked_name(name) for name in distinct] == distinct == distinct_names(distinct)


def test_in_a_list_of_players_the_first_to_come_keeps_the_plain_name():
    assert [free_name(name, ["Al", "Al 2"]) for name in ("AL", "Bo")] == ["AL 3", "Bo"]


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ("human:you,you,human:YOU", ("Player 1", "Player 2", "Player 3")),
        ("human:al,you:Al,human:AL", ("al 2", "Al", "AL 3")),
        ("human:Easy bot,you,easy", ("Easy bot 2", "Player 2", "Easy bot")),
        ("you,human,human:Player 2", ("Player 1", "Player 2", "Player 2 2")),
    ],
)
def test_seats_are_told_apart_at_the_table_in_lists_and_in_exports(store, seats, names):
    table = begin(store, "caboose", seats)
    assert table.saved.names == names
    step(table)
    assert table.saved.names == store.games(LOCAL)[0].names == names
    text = transcript.export(table.saved, table.box, table.timeline)
    assert store.create(*transcript.read(text, LOCAL, "You")).names == names


def test_a_number_comes_with_a_join_or_a_renaming_and_goes_with_its_reason(store):
    seats = (Seat(YOU), Seat(OPEN), Seat(OPEN), Seat(OPEN))
    host = Table.begin(store, LOCAL, "You", NewGame(new_game("caboose").box, seats, shared=True))
    player, name = enrol(store, "Other"), "You"
    guest = Table.open(store, player, host.saved.id)
    guest.join(name)
    assert guest.saved.names == ("You", "You 2", "Open seat", "Open seat")
    store.players.rename(LOCAL, "Open seat")
    assert store.where("shared")[0].names == ("Open seat 2", "You", "Open seat", "Open seat")


def test_the_bot_that_takes_over_a_seat_is_told_from_a_namesake(store):
    table = begin(store, "caboose", "you:Al,human:Al (bot)")
    table.resign(0)
    assert table.saved.names == ("Al (bot)", "Al (bot) 2")


@pytest.mark.parametrize(("written", "name"), [("\u3164", "Player 2"), ("Zoe\u0308", "Zoë")])
def test_an_export_opens_with_any_name_that_0_1_0_allowed(written, name):
    text = f"tabletui: 1\ngame: caboodle\nseed: 1\nseat 1: you\nseat 2: human: {written}"
    assert transcript.read(text, LOCAL, "You")[0].names == ("Player 1", name)


def test_a_stored_game_keeps_any_name_that_0_1_0_allowed(store):
    begin(store, "caboose")
    store.players.rename(LOCAL, "\u3164")
    assert Table.open(store, LOCAL, 1).saved.names == ("\u3164", "Normal bot")
