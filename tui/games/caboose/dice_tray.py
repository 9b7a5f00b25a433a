"""The odds of a roll before it is made, and the dice after."""

from typing import NamedTuple

from ....core.caboose.odds import Penalty
from ....core.wording import count, percent
from ....styles.inks import BOLD, DIM, GOOD, PLAIN, Ink, bold
from ...widgets.canvas import Canvas, fit, wrap
from ...widgets.panel import Panel

WHEELS = ("", "●", "● ●", "●●●")
WORDY = 40  # columns, from which an outcome is put in words


class Chances(NamedTuple):
    dice: int  # none for a pass
    outcomes: tuple[tuple[Penalty, float], ...]  # fewest wheels first; none if odds are turned off


class Rolled(NamedTuple):
    dice: tuple[int, ...]
    tumbling: bool


class DiceTray(Panel[Chances | Rolled]):
    def watch_model(self) -> None:
        # The title stays put while the cursor moves, since a new one repaints the whole panel.
        if isinstance(self.model, Chances):
            self.set_title("What could happen", "points, chance")
        else:
            self.set_title("Last turn's dice")
        super().watch_model()

    def draw(self, canvas: Canvas, model: Chances | Rolled) -> None:
        canvas.clickable(0, 0, canvas.width, canvas.height, "dice")
        if isinstance(model, Rolled):
            _draw_dice(canvas, model)
        elif model.outcomes:
            _draw_odds(canvas, model)
        else:
            canvas.centre(canvas.height // 2 - 1, [("The odds are turned off.", DIM)])


def _draw_dice(canvas: Canvas, model: Rolled) -> None:
    width, height = (11, 5) if canvas.height > 7 else (7, 3)
    left, top = (canvas.width - width * len(model.dice)) // 2, (canvas.height - height - 1) // 2
    for index, face in enumerate(model.dice):
        x, y = left + index * width, top - (model.tumbling and (index + face) % 2)
        canvas.box(x, y, width, height, DIM if model.tumbling else PLAIN, fill="card")
        canvas.write(x + 1, y + height // 2, WHEELS[face].center(width - 2), bold("red", "card"))
    if not model.tumbling:
        total = (count(sum(model.dice), "wheel"), BOLD) if model.dice else ("No dice were rolled.", DIM)
        canvas.centre(top + height, [total])


def _draw_odds(canvas: Canvas, model: Chances) -> None:
    outcomes, room = model.outcomes, canvas.height - 1
    shown = outcomes if len(outcomes) <= room else outcomes[: room - 1]
    for y, (penalty, chance) in enumerate(shown):
        how = f"{penalty.short} short" if penalty.short else "Safe" if penalty.harmless else "Broken"
        what = "" if penalty.harmless else str(penalty) if canvas.width > WORDY else _briefly(penalty)
        if len(outcomes) == 1 and what:
            for row, line in enumerate(wrap([f"It {penalty}."], canvas.width - 2)):
                canvas.line(1, row, line)
        else:
            _draw_row(canvas, y, f"{how:<8}{what}", penalty.cost, chance)
    if rest := outcomes[len(shown) :]:
        chance = sum(chance for _, chance in rest)
        cost = sum(penalty.cost * each for penalty, each in rest) / chance
        _draw_row(canvas, room - 1, "Further", cost, chance)
    average = f"{count(model.dice, 'die', 'dice')}, on average" if model.dice else "Passing"
    _draw_row(canvas, room, average, sum(penalty.cost * chance for penalty, chance in outcomes), None)


def _briefly(penalty: Penalty) -> str:
    """The cards that would leave the pile and join it, with ? for one from the draw pile."""
    gone = [f"−{number}" for number in penalty.cancels]
    taken = [f"+{number}" for number in (*penalty.face_down, *penalty.takes, *"?" * penalty.blind)]
    return "".join([*gone, *taken]) or "pairs off"


def _draw_row(canvas: Canvas, y: int, label: str, cost: float, chance: float | None) -> None:
    points = f"{cost:+.0f}" if cost == round(cost) else f"{cost:+.1f}"
    ink = GOOD if cost <= 0 else Ink("warn") if cost < 4 else Ink("bad")
    canvas.write(1, y, fit(label, canvas.width - 11), DIM if chance is None else PLAIN)
    likelihood = "" if chance is None else percent(chance)
    canvas.right(y, [(points if cost else "0", ink), (f"{likelihood:>5}", BOLD)])
