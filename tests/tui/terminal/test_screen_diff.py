import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.color import Color

from tabletui.tui.terminal.screen_diff import ScreenDiff

PENS = [
    "38;2;1;20;3;48;2;9;9;40",
    "1;38;5;200;48;5;17",
    "7;31;44",
    "1;7;39;49",
    "32",
    "1;32",
    "4;32",
    "48;2;9;9;40",
    "38;2;95;0;255;48;2;8;8;8",
]
RUNS = st.tuples(st.sampled_from(PENS), st.text("ab ─", min_size=1, max_size=4))
STRETCHES = st.tuples(st.integers(1, 3), st.integers(1, 6), st.lists(RUNS, min_size=1, max_size=3))


def update(stretches):
    """As Textual writes one, which never draws a cell twice."""
    rows = {y: (x, runs) for y, x, runs in stretches}
    return "".join(
        f"\x1b[{y};{x}H" + "".join(f"\x1b[{pen}m{text}\x1b[0m" for pen, text in runs) + "\n"
        for y, (x, runs) in rows.items()
    )


def seen(updates):
    screen = pyte.Screen(20, 5)
    pyte.Stream(screen).feed("".join(updates))
    cells = [screen.buffer[y][x] for y in range(5) for x in range(20)]
    return [cell.bg if cell.data == " " and not cell.reverse else cell for cell in cells]


@settings(max_examples=150)
@given(st.lists(st.lists(STRETCHES, min_size=1, max_size=3).map(update), max_size=5))
def test_a_terminal_shows_the_same_with_and_without_trimming(updates):
    assert seen(map(ScreenDiff().trimmed, updates)) == seen(updates)


def test_wide_letters_survive_being_drawn_over():
    updates = [
        update([(1, 1, [("32", text)])]) for text in ("李雷ab", "a李雷b", "a李韩c", "abcdef", "ab雷ef")
    ]
    for count in range(1, len(updates) + 1):
        assert seen(map(ScreenDiff().trimmed, updates[:count])) == seen(updates[:count])


def test_what_is_there_already_is_not_sent_until_the_screen_is_forgotten():
    diff, picture = ScreenDiff(), update([(1, 1, [("32", "hello")])])
    assert [bool(diff.trimmed(picture)) for _ in range(2)] == [True, False]
    diff.forget()
    assert "hello" in diff.trimmed(picture)


def test_a_short_gap_is_written_again_and_bold_ends_without_the_colours_being_restated():
    diff = ScreenDiff()
    diff.trimmed(update([(1, 1, [("32;44", "a b")])]))
    assert "c d" in diff.trimmed(update([(1, 1, [("32;44", "c d")])]))
    assert "\x1b[22;33m" in diff.trimmed(update([(1, 1, [("1;32;44", "e"), ("33;44", "f")])]))


def test_each_of_xterms_colours_is_sent_by_its_number():
    for number in range(16, 256):
        red, green, blue = Color.from_ansi(number).get_truecolor()
        assert f"[48;5;{number}m" in ScreenDiff().trimmed(
            update([(1, 1, [(f"48;2;{red};{green};{blue}", "a")])])
        )


@pytest.mark.parametrize(
    ("colour", "sent"), [("38;2;251;3;97", "38;5;197"), ("38;2;245;3;97", "38;2;245;3;97")]
)
def test_a_colour_is_changed_only_for_one_that_looks_the_same(colour, sent):
    assert f"[{sent}m" in ScreenDiff().trimmed(update([(1, 1, [(colour, "a")])]))


def test_the_cursor_is_moved_even_if_nothing_else_has_changed():
    diff, picture = ScreenDiff(), update([(1, 1, [("32", "hello")])])
    diff.trimmed(picture + "\x1b[2;2H")
    assert [diff.trimmed(picture + "\x1b[3;4H") for _ in range(2)] == ["\x1b[3;4H", ""]
