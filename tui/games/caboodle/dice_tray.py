"""The six picture dice."""

from typing import NamedTuple

from ...widgets.canvas import Canvas
from ...widgets.panel import Panel
from .dice import Die
from .felt import draw_on_felt
from .line_drawings import draw_in_lines


class TrayModel(NamedTuple):
    title: str
    dice: tuple[Die, ...]
    stale: bool  # they are the last turn's
    pictures: bool


class DiceTray(Panel[TrayModel]):
    def watch_model(self) -> None:
        self.set_title(f" {self.model.title} " if self.model else "")
        super().watch_model()

    def draw(self, canvas: Canvas, model: TrayModel) -> None:
        if model.pictures:
            draw_on_felt(canvas, model.dice, stale=model.stale)
        else:
            draw_in_lines(canvas, model.dice, stale=model.stale)
