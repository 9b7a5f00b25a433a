"""Above the menu, where there is room: a train whose wagons spell the name."""

from ....styles.inks import BOLD, DIM, FAINT, Hue, Ink, bold
from ..canvas import Canvas

NAME = "tabletui"
ENGINE = (
    "    o O °   ",
    "  ╥   ╭───╮ ",
    "╭─╨───┤ □ │ ",
    "│     ╰───┤ ",
    "╰●─●───●─●╯ ",
)
LARGE_ENGINE = (
    "       o  O  °   ·    ",
    "    °                 ",
    "   ╥╥      ╭───────╮  ",
    "   ║║  ╭╮  │ ╭───╮ │  ",
    " ╭─╨╨──┴┴──┤ ╰───╯ │  ",
    "◄│         │       │  ",
    " ╰●──●──●──┴──●──●─╯  ",
)
LETTERS = {
    "t": ("━┳━", " ┃ ", " ╹ "),
    "a": ("┏━┓", "┣━┫", "╹ ╹"),
    "b": ("┳━┓", "┣━┫", "┻━┛"),
    "l": ("╻  ", "┃  ", "┗━╸"),
    "e": ("┏━╸", "┣━ ", "┗━╸"),
    "u": ("╻ ╻", "┃ ┃", "┗━┛"),
    "i": ("╺┳╸", " ┃ ", "╺┻╸"),
}
PAINT: tuple[Hue, ...] = ("orange", "yellow", "green", "cyan", "blue", "purple", "pink", "red")


def logo_height(*, large: bool) -> int:
    return len(LARGE_ENGINE if large else ENGINE) + 1


def draw_logo(canvas: Canvas, top: int, *, large: bool) -> None:
    engine, wagon, tall = (LARGE_ENGINE, 10, 5) if large else (ENGINE, 7, 3)
    rail = top + len(engine)
    left = (canvas.width - len(engine[0]) - wagon * len(NAME)) // 2
    for y, row in enumerate(engine, start=top):
        canvas.write(left, y, row, DIM if y < rail - (5 if large else 4) else BOLD)
    for index, (letter, hue) in enumerate(zip(NAME, PAINT, strict=True)):
        x = left + len(engine[0]) + index * wagon
        canvas.box(x, rail - tall, wagon - 1, tall, Ink(hue), fill=hue)
        rows = LETTERS[letter] if large else [letter.upper() + " "]
        for y, row in enumerate(rows, start=rail - tall + 1):
            canvas.write(x + (3 if large else 2), y, row, bold(hue, hue))
        canvas.write(x - 1, rail - 2, "─", DIM)
        for wheel in (1, wagon - 3):
            canvas.write(x + wheel, rail - 1, "●", BOLD)
    canvas.write(0, rail, ("═╪" * canvas.width)[: canvas.width], FAINT)
