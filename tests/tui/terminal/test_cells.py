import pytest
from rich.cells import cell_len

from support.terminal import Screen
from tabletui.tui.terminal.cells import cells_of
from tabletui.tui.terminal.screen_diff import PLAIN, Pen, ScreenDiff


@pytest.mark.parametrize("letter", ["❤️", "🏳️‍🌈", "👩‍🚀", "語", "e\u0301"])
def test_what_follows_a_letter_lands_in_its_cell_whatever_width_the_terminal_gives_it(letter):
    assert len(cells_of(letter)) == cell_len(letter)
    screen = Screen((10, 1))
    cells = [*cells_of(f"{letter}|")]
    screen.raw += ScreenDiff().codes_for([(0, 0, cells, [Pen(PLAIN)] * len(cells))]).encode()
    assert "|" in screen.text
    assert screen.grid.buffer[0][cell_len(letter)].data == "|"
