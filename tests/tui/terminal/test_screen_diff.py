import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.color import Color
from rich.style import Style

from tabletui.tui.terminal.cells import cells_of
from tabletui.tui.terminal.screen_diff import ScreenDiff, pen_of

PENS = [
    "#011403 on #090928",
    "bold color(200) on color(17)",
    "reverse red on blue",
    "bold reverse default on default",
    "green",
    "bold green",
    "underline green",
    "on #090928",
    "#5f00ff on #080808",
]
RUNS = st.tuples(st.sampled_from(PENS), st.text("ab ─", min_size=1, max_size=4))
STRETCHES = st.tuples(st.integers(1, 3), st.integers(1, 6), st.lists(RUNS, min_size=1, max_size=3))


def update(stretches):
    """Each row's column and runs of text. No cell is drawn twice."""
    return {y: (x, [(Style.parse(pen), text) for pen, text in runs]) for y, x, runs in stretches}


def in_full(rows):
    return "".join(
        f"\x1b[{y + 1};{x + 1}H" + "".join(style.render(text) for style, text in runs)
        for y, (x, runs) in rows.items()
    )


def sent(diff, rows):
    def cells(runs):
        pairs = [(letter, pen_of(style, "truecolor")) for style, text in runs for letter in cells_of(text)]
        return map(list, zip(*pairs, strict=True))

    return diff.codes_for((y, x, *cells(runs)) for y, (x, runs) in rows.items())


def shows_the_same(updates):
    diff = ScreenDiff()
    return seen(sent(diff, each) for each in updates) == seen(map(in_full, updates))


def seen(updates):
    screen = pyte.Screen(20, 5)
    pyte.Stream(screen).feed("".join(updates))
    cells = [screen.buffer[y][x] for y in range(5) for x in range(20)]
    return [cell.bg if cell.data == " " and not cell.reverse else cell for cell in cells]


@settings(max_examples=150)
@given(st.lists(st.lists(STRETCHES, min_size=1, max_size=3).map(update), max_size=5))
def test_a_terminal_shows_the_same_with_and_without_trimming(updates):
    assert shows_the_same(updates)


def test_wide_letters_survive_being_drawn_over():
    updates = [
        update([(1, 1, [("green", text)])]) for text in ("李雷ab", "a李雷b", "a李韩c", "abcdef", "ab雷ef")
    ]
    for count in range(1, len(updates) + 1):
        assert shows_the_same(updates[:count])


def test_what_is_there_already_is_not_sent_until_the_screen_is_forgotten():
    diff, picture = ScreenDiff(), update([(1, 1, [("green", "hello")])])
    assert [bool(sent(diff, picture)) for _ in range(2)] == [True, False]
    diff.forget()
    assert "hello" in sent(diff, picture)


def test_a_short_gap_is_written_again_and_bold_ends_without_the_colours_being_restated():
    diff = ScreenDiff()
    sent(diff, update([(1, 1, [("green on blue", "a b")])]))
    assert "c d" in sent(diff, update([(1, 1, [("green on blue", "c d")])]))
    assert "\x1b[22;33m" in sent(
        diff, update([(1, 1, [("bold green on blue", "e"), ("yellow on blue", "f")])])
    )


def test_each_of_xterms_colours_is_sent_by_its_number():
    for number in range(16, 256):
        red, green, blue = Color.from_ansi(number).get_truecolor()
        assert f"[48;5;{number}m" in sent(
            ScreenDiff(), update([(1, 1, [(f"on rgb({red},{green},{blue})", "a")])])
        )


@pytest.mark.parametrize(
    ("colour", "codes"), [("rgb(251,3,97)", "38;5;197"), ("rgb(245,3,97)", "38;2;245;3;97")]
)
def test_a_colour_is_changed_only_for_one_that_looks_the_same(colour, codes):
    assert f"[{codes}m" in sent(ScreenDiff(), update([(1, 1, [(colour, "a")])]))
