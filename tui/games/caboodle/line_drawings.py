"""The dice in lines and letters, for terminals that cannot show pictures."""

from collections.abc import Sequence

from ....core.games.caboodle.rules import spoken
from ....styles.inks import DIM, FAINT, GOOD, PLAIN, SELECTED, Ink, InkColour, bold
from ...widgets.canvas import Canvas, fit
from .dice import COLUMNS, ROWS, Die
from .pictures import Face

Drawing = tuple[InkColour, tuple[str, str, str]]  # its colour if it is not an orange, and its rows

DRAWINGS: dict[str, Drawing] = {
    "bird": ("blue", ("   ,_   ", "\\_/ o>  ", " \\__/   ")),
    "bat": ("purple", (" _ ^^ _ ", "/ \\oo/ \\", "`v`  `v`")),
    "ladybug": ("red", ("  \\__/  ", " (o||o) ", " /`--`\\ ")),
    "pterosaur": ("cyan", ("  <\\o-> ", "/\\_||_/\\", "   /\\   ")),
    "snail": ("green", ("  __  oo", " (@_)_|/", " `-----'")),
    "egg": ("cyan", ("   /\\   ", "  /. \\  ", "  \\__/  ")),
    "turtle": ("green", ("  ___   ", " /###\\_o", ' U"""U  ')),
    "planet": ("purple", ("  .--.  ", "-(====)-", "  `--'  ")),
    "moon": ("cyan", ("  .-. * ", " (  (   ", "  `-' . ")),
    "ape": ("text", ("  .--.  ", " c(oo)D ", "  (__)  ")),
    "ant": ("red", ("     \\/ ", " O=o=o  ", " /| |\\  ")),
    "jester": ("pink", ("o\\ /\\ /o", "  (^^)  ", "  \\\\//  ")),
}


def drawing(face: Face) -> Drawing:
    """A face in lines. A syllable, or a picture from someone's own components, is a word on a plaque."""
    word = spoken(face.name).upper()
    inside = max(6, len(word))
    plaque: Drawing = "title", (f".{'-' * inside}.", f"|{word:^6}|", f"'{'-' * inside}'")
    colour, rows = DRAWINGS.get(face.name, plaque)
    return "orange" if face.orange else colour, rows


def draw_in_lines(canvas: Canvas, dice: Sequence[Die], *, stale: bool) -> None:
    width = min(22, canvas.width // COLUMNS)
    height = next((rows for rows in (11, 7, 6) if rows * ROWS <= canvas.height), 5)
    left, top = (canvas.width - width * COLUMNS) // 2, max(0, canvas.height - ROWS * height) // 2
    for place, die in enumerate(dice):
        row, column = divmod(place, COLUMNS)
        box = left + column * width, top + row * height, width - 1 if width > 14 else width, height
        _draw_die(canvas, box, place, die, stale)
        canvas.clickable(*box, place)


def _draw_die(canvas: Canvas, box: tuple[int, int, int, int], place: int, die: Die, stale: bool) -> None:
    x, y, width, height = box
    colour, picture = drawing(die.face)
    colour = "faint" if stale else colour
    edge = GOOD if die.kept else FAINT if stale else DIM
    canvas.box(x, y, width, height, edge, heavy=die.kept)
    canvas.write(x + 1, y, die.tag(place), SELECTED if die.here else bold(edge.colour))
    if die.here:
        canvas.put_cursor(x + 1, y)
    name = f"•{die.face.name}" if die.counts else die.face.name
    drawn = [(row, bold(colour)) for row in picture]
    rows = [*drawn, (name, SELECTED if die.counts else Ink(colour))]
    if height == 7:
        rows.append((" ".join(each[:2] for each in die.sets[:4]), DIM))
    elif height > 7:
        sets = [(", ".join(die.sets[:2]), DIM), (", ".join(die.sets[2:]), DIM)]
        rows = [("", PLAIN), *drawn, ("", PLAIN), rows[-1], *sets]
    for row, (text, ink) in enumerate(rows, start=y + 1):
        canvas.write(x + 1, row, fit(text.center(width - 2), width - 2), ink)
