from tabletui.tui.widgets.canvas import Canvas
from tabletui.tui.widgets.figures.plot import Chart, Plot, Series
from tabletui.tui.widgets.paragraphs import clipped


def drawn(chart, width=30, height=9):
    canvas = Canvas(width, height)
    Plot.draw(None, canvas, chart)
    return ["".join(row).rstrip() for row in canvas.letters]


def test_lines_are_unbroken_and_told_apart_without_colour():
    series = [Series("Al", "cyan", [0, 10, 20], heavy=True), Series("Bo", "pink", [20, 20, 0])]
    assert drawn(Chart("Scores", series, "turn")) == [
        "Scores",
        "  20 ┤──────────◆─╮      ┏━●",
        "     │            ╰─┏━━━━┛",
        "  10 ┤        ┏━━━━━┛╰──╮",
        "     │   ┏━━━━┛         ╰─╮",
        "   0 ┤●━━┛                ╰◆",
        "     └┬─────────┬──────────┬",
        "turn  0         1          2",
        "         ━● Al  ─◆ Bo",
    ]


def test_one_value_and_a_thousand_both_fit():
    assert "●" in "".join(drawn(Chart("", [Series("Al", "cyan", [7])], "game", first=1))[1:6])
    rows = drawn(Chart("", [Series("Al", "cyan", range(1000))], "game", first=1))
    assert rows[1].endswith("●") and rows[7].split() == ["game", "500", "1000"]


def test_a_line_is_cut_between_words():
    assert "".join(text for text, _ in clipped(["Deck Learning Rail Game"], 22)) == "Deck Learning Rail…"


def test_a_short_plot_labels_its_rows_truly_and_keeps_a_peak():
    rows = drawn(Chart("", [Series("", "cyan", [0] * 9 + [100] + [0] * 9)], "turn", span=(0, 100)), height=7)
    assert [row.split()[0] for row in rows[1:5]] == ["100", "67", "33", "0"]
    assert rows[1].strip() != "100 ┤"


def test_no_number_is_on_an_axis_twice():
    for height in range(7, 20):
        for values in ([96], [96, 97], [95.5], [90, 95], [90, 97]):
            rows = drawn(Chart("", [Series("", "cyan", values)], "game", first=1), height=height)
            ticks = [int(row.split()[0]) for row in rows if "┤" in row]
            assert len(ticks) > 1 and ticks == sorted(set(ticks), reverse=True), rows
