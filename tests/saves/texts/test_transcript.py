import io

import pytest

from support.games import begin, step, table_at
from tabletui.core.game import BadInput
from tabletui.core.registry import GAMES, default_components, open_box
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.table import Table
from tabletui.saves.files import read_text
from tabletui.saves.players import LOCAL
from tabletui.saves.seats import parse_seat
from tabletui.saves.texts import transcript


def exported(table):
    return transcript.export(table.saved, table.box, table.timeline)


def imported(data):
    return transcript.read(
        read_text(io.BytesIO(data if isinstance(data, bytes) else data.encode())), LOCAL, "You"
    )


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_comes_back_step_for_step(store, game_id):
    table = table_at(store, game_id, "you,human:李雷: #1")
    saved, _, timeline = imported(exported(table))
    assert (timeline, saved.names, saved.origin) == (table.timeline, table.saved.names, "imported")


@pytest.mark.parametrize(
    "saved_as",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace(" ", "  ").replace("\n", " \n\t"),
        str.upper,
        lambda text: f"```text\n{text}```",
    ],
    ids=["BOM", "UTF-16", "CRLF", "blank lines", "stray spaces", "upper case", "pasted from a bug report"],
)
def test_how_the_file_was_saved_makes_no_difference_and_custom_components_travel(store, saved_as):
    box = open_box("caboose", default_components("caboose").replace("two = 13", "two = 20"))
    table = Table.begin(store, LOCAL, "You", NewGame(box, (parse_seat("you"), parse_seat("easy"))))
    for _ in range(9):
        step(table)
    _, back, timeline = imported(saved_as(exported(table)))
    assert (back.fingerprint, timeline.steps) == (box.fingerprint, table.timeline.steps)


def test_resigning_and_assistance_travel(store):
    table = begin(store, "caboose")
    table.assist()
    table.resign(0)
    saved = store.create(*imported(exported(table)))
    assert (saved.finished, saved.assisted, saved.seats[0].resigned) == (True, True, True)


HEADER = "tabletui: 1\ngame: caboodle\nseed: 1\nseat 1: you\n"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (HEADER + "roll\nscore wings\nscore wings", "line 7: 'score wings': Roll the dice first"),
        (HEADER + "\ndance", "line 6: 'dance': That is not a move"),
        (HEADER + "2: roll", "line 5.*it is seat 1's turn"),
        (HEADER + "seed: 2", "line 5: 'seed' was given on line 3"),
        (HEADER + "colour: red", "line 5: unknown header 'colour'"),
        (HEADER + "seat 3: easy", "no 'seat 2:' line"),
        (HEADER + "seat 2: wizard", "line 5.*there is no seat 'wizard'"),
        (HEADER + "seat 2: human:\x1b[2J", "line 5.*control characters"),
        (HEADER + "components: 0123", "line 5.*not in the file"),
        (HEADER + "variant: blitz", "no variant 'blitz'"),
        (HEADER + "resigned: 4", "line 5.*no person sits in seat '4'"),
        (HEADER + "\n| game = ", "not valid TOML.*line 6"),
        (HEADER.replace("tabletui: 1", "tabletui: 2"), "line 1.*upgrade"),
        ("", "no 'tabletui:' line"),
        (b"\n\nabc\xff", "line 3: this is not UTF-8"),
        pytest.param(HEADER + "#" * 1_100_000, "limit is 1 MB", id="too large"),
    ],
)
def test_a_mistake_is_named_by_line_and_reason(text, complaint):
    with pytest.raises(BadInput, match=complaint):
        imported(text)
