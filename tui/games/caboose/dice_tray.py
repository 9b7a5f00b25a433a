"""The dice, which stay as they fell until the next roll."""

from typing import NamedTuple

from rich.cells import cell_len

from ....core.games.caboose.components import HIGHEST_NUMBER
from ....core.wording import count
from ....styles.inks import BOLD, DIM, PLAIN, Paint, bold
from ...widgets.canvas import Canvas
from ...widgets.names import short_name
from ...widgets.panel import Panel
from ...widgets.pictures.sprite import Sprite
from . import art

WHEELS = ("", "●", "● ●", "●●●")
IN_SHADE = {art.IVORY: 109, art.PALETTE["e"]: 66}  # so that dice which only wait are not read as a roll
LINE_DICE = ((11, 5), (7, 3))  # in cells


class DiceModel(NamedTuple):
    dice: tuple[int, ...]
    roller: str  # nobody, while the dice wait for a roll
    pictures: bool
    tumble: int | None = None  # the frame, while they are in the air


class DiceTray(Panel[DiceModel]):
    def draw(self, canvas: Canvas, model: DiceModel) -> None:
        canvas.clickable(0, 0, canvas.width, canvas.height, "dice")
        ink = BOLD if model.roller else DIM
        if model.pictures:
            ink = bold(Paint(art.IVORY), Paint(art.TRAY))
            canvas.fill(0, 0, canvas.width, canvas.height, Paint(art.TRAY))
            _draw_pictures(canvas, model)
        else:
            _draw_lines(canvas, model)
        result = "rolling…" if model.tumble is not None else count(sum(model.dice), "wheel")
        if not model.roller:
            canvas.centre(0, [("Ready to roll", ink)])
        elif cell_len(caption := f"{model.roller}: {result}") <= canvas.width:
            canvas.centre(0, [(caption, ink)])
        elif len(model.dice) <= 2:  # which leaves a row free below them
            canvas.centre(0, [(short_name(model.roller, canvas.width), ink)])
            canvas.centre(canvas.height - 1, [(result, ink)])
        else:
            canvas.centre(0, [(result, ink)])


def _places(dice: int, die: tuple[int, int], tray: tuple[int, int]) -> list[tuple[int, int]]:
    """Centre the dice in one row, or in two if the tray is too narrow."""
    (width, height), across = die, dice if dice * (die[0] + 1) <= tray[0] else 2
    rows = [min(across, dice - first) for first in range(0, dice, across)]
    top = (tray[1] - height * len(rows)) // 2
    return [
        ((tray[0] + 1 - (width + 1) * length) // 2 + (width + 1) * place, top + height * row)
        for row, length in enumerate(rows)
        for place in range(length)
    ]


def _holds_all(die: tuple[int, int], tray: tuple[int, int]) -> bool:
    return all(x >= 0 and y >= 0 for x, y in _places(HIGHEST_NUMBER, die, tray))


def _draw_pictures(canvas: Canvas, model: DiceModel) -> None:
    tray = canvas.width, 2 * (canvas.height - 1)
    sizes = [art.DICE[size] for size in art.SIZES]
    faces = next((each for each in sizes if _holds_all((each[0].width, each[0].height), tray)), sizes[-1])
    places = _places(len(model.dice), (faces[0].width, faces[0].height), tray)
    for index, (face, (x, y)) in enumerate(zip(model.dice, places, strict=True)):
        picture = faces[face] if model.roller else faces[face].recoloured(IN_SHADE)
        if model.tumble is not None:
            picture = _on_edge(picture, lengthwise=(index + model.tumble) % 2 == 0)
            x, y = x + (faces[0].width - picture.width) // 2, y + (faces[0].height - picture.height) // 2
        picture.draw(canvas, x, y + 2)


def _on_edge(face: Sprite, *, lengthwise: bool) -> Sprite:
    """A tumbling die's picture: its face, narrowed as it turns away."""
    rows = face.rows if lengthwise else face.turned().rows
    kept = tuple(row for index, row in enumerate(rows) if index % 3 != 1)
    return Sprite(kept) if lengthwise else Sprite(kept).turned()


def _draw_lines(canvas: Canvas, model: DiceModel) -> None:
    tray = canvas.width, canvas.height - 1
    width, height = die = next((each for each in LINE_DICE if _holds_all(each, tray)), LINE_DICE[-1])
    for face, (x, y) in zip(model.dice, _places(len(model.dice), die, tray), strict=True):
        settled = model.roller and model.tumble is None
        canvas.box(x, y + 1, width, height, PLAIN if settled else DIM, fill="card")
        canvas.write(x + 1, y + 1 + height // 2, WHEELS[face].center(width - 2), bold("red", "card"))
