import pytest
from rich.cells import cell_len
from textual import events

from support.games import table_at
from support.ui import playing
from tabletui.styles.inks import CURSOR, GOOD
from tabletui.tui.widgets.bars import DOT, TitleBar
from tabletui.tui.widgets.canvas import Canvas, wrap
from tabletui.tui.widgets.figures.record_sheet import Tabs
from tabletui.tui.widgets.names import name_as_heading, short_name


def test_wide_letters_and_accents_keep_columns_straight():
    canvas = Canvas(6, 1)
    assert canvas.write(0, 0, "李e\u0301雷韩") == 7
    assert "".join(canvas.letters[0]) == "李e\u0301雷 "


def test_wrapping_counts_cells_and_keeps_inks():
    rows = wrap([("李雷 won", GOOD), " by a mile"], 8)
    assert ["".join(text for text, _ in row) for row in rows] == ["李雷 won", "by a", "mile"]
    assert {ink for text, ink in rows[0] if text} == {GOOD}


def test_a_status_that_gives_way_does_not_begin_with_a_dot():
    canvas = Canvas(20, 1)
    TitleBar().draw(canvas, ("Pig", ["Round 1 of 14", DOT, "Saved"]))
    assert "".join(canvas.letters[0]).split() == ["Pig", "Saved"]


def test_a_short_name_keeps_what_tells_two_bots_apart():
    assert [short_name(name, 3) for name in ("Normal bot A", "Normal bot B", "Al")] == ["N…A", "N…B", "Al"]


def test_a_heading_cuts_no_word():
    assert [name_as_heading("Normal bot A", width) for width in (12, 6, 3)] == ["Normal bot A", "Bot A", "NA"]
    assert (name_as_heading("Normal bot", 7), name_as_heading("Player 1", 3)) == ("Normal", "P1")


def test_a_short_name_keeps_a_whole_number():
    names = "Alexandra 2", "Alexandra 12", "Alexandra", "Agent 00007"
    assert [short_name(name, 4) for name in names] == ["Al…2", "A…12", "Ale…", "Age…"]
    assert short_name("Alexandra 12", 7) == "Ale… 12"


@pytest.mark.parametrize("shorten", [short_name, name_as_heading])
def test_a_cut_name_shows_that_it_is_cut(shorten):
    assert [shorten("granny (bot)", width) for width in (3, 8, 12)] == ["gr…", "granny…", "granny (bot)"]
    assert [shorten(name, 8) for name in ("Catherine", "Mary Jane Smith")] == ["Catheri…", "Mary Ja…"]
    assert shorten("Catherine (bot)", 12) == "Cathe… (bot)"


@pytest.mark.parametrize("shorten", [short_name, name_as_heading])
@pytest.mark.parametrize(
    "names",
    [
        ("Catherine", "Catherina", "Catherine 2", "Cathy (bot)"),
        ("Easy bot", "Expert bot", "Normal bot A", "Master bot A", "Normal bot B"),
        ("Anna Maria Smith", "Anna Marta Smith", "Anna Maria Smyth"),
        ("李雷雷雷", "李雷雷梅", "韩梅梅"),
    ],
)
def test_cut_names_fit_and_still_tell_players_apart(shorten, names):
    for width in range(3, 18):
        shown = [shorten(name, width, names) for name in names]
        assert len(set(shown)) == len(names), shown
        assert all(0 < cell_len(each) <= width for each in shown), shown


async def test_the_wheel_scrolls_the_log_and_lists(session):
    def wheel(widget, kind):
        x, y = widget.content_region.offset
        widget.app.post_message(kind(None, x, y, 0, 0, 0, False, False, False, x, y))

    async with playing(session, table_at(session.client.store, "caboodle", share=0.5)) as player:
        wheel(player.screen.board.log_panel, events.MouseScrollUp)
        await player.sees("▼")
        await player.press("o", "► Name")
        wheel(player.screen.focused, events.MouseScrollDown)
        await player.sees("► Theme")


def test_a_fourth_games_tab_cuts_no_title():
    titles, canvas = ["Loose Caboose", "Kit & Caboodle", "Deck Learning Rail Game", "Pig"], Canvas(80, 1)
    Tabs().draw(canvas, (titles, 2))
    assert all(title in "".join(canvas.letters[0]) for title in titles)


def test_a_stop_stays_with_the_key_before_it():
    rows = wrap(["Drop them with ", ("x", CURSOR), ". Done"], 16)
    assert ["".join(text for text, _ in row) for row in rows] == ["Drop them with", "x. Done"]


def test_only_a_changed_row_is_repainted_and_half_of_a_wide_one_reads_as_a_space():
    old, new = Canvas(8, 2), Canvas(8, 2)
    old.write(0, 1, "a李雷b")
    new.write(0, 1, "a韩雷b")
    assert new.rows_unlike(old) == [1]
    assert ["".join(text for text, _ in new.spans(1, *cut)) for cut in ((1, 5), (2, 4))] == ["韩雷", "  "]
