"""The Rail Game's default cards changed after 0.1.0. Whatever was made with the first ones keeps them."""

import re
from pathlib import Path

import pytest

from tabletui.core.registry import first_box, open_box
from tabletui.play.table.new_game import NewGame
from tabletui.saves.players import LOCAL
from tabletui.saves.seats import YOU, Seat
from tabletui.saves.texts import transcript

FIRST = "6d4d50a428b5f645"
EXPORT = (Path(__file__).parent / "0.1.0" / "6-rails-finished.txt").read_text("utf-8")


def test_the_first_cards_are_kept_and_are_not_todays():
    assert first_box("rails").fingerprint == FIRST != open_box("rails").fingerprint


@pytest.mark.parametrize("line", [f"components: {FIRST}\n", ""], ids=["named", "not named"])
def test_an_export_means_the_first_cards(line):
    text, lines = re.subn(r"components: .*\n", line, EXPORT)
    saved, box, timeline = transcript.read(text, LOCAL, "You")
    assert (lines, box.fingerprint, saved.components) == (1, FIRST, FIRST)
    assert timeline.state.position.over


def test_a_file_without_the_newer_keys_has_one_icon_a_card_and_no_starting_money():
    parts = open_box("rails", first_box("rails").text.replace("cost = 3", "cost = 4")).game.components
    assert (parts.role_icons.build, parts.starting_money.of(4)) == (1, (0, 0, 0, 0))


def test_a_game_with_the_first_cards_still_counts_for_records():
    assert NewGame(first_box("rails"), (Seat(YOU), Seat("normal"))).origin == "fair"
