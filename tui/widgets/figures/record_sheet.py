"""The panels of the records screen."""

from collections.abc import Sequence

from ....play.progress.records import Totals
from ....styles.inks import BOLD, DIM, FAINT, GOOD, HEADING, SELECTED, Ink
from ..canvas import Canvas
from ..panel import Panel

LABEL, FIGURES = 9, 10
TOTALS = 24
LONGEST_BAR = 60


class Tabs(Panel[tuple[Sequence[str], int]]):
    """Titles to click on, and the place of the one that is open."""

    def draw(self, canvas: Canvas, model: tuple[Sequence[str], int]) -> None:
        titles, current = model
        widths = [canvas.width // len(titles)] * len(titles)
        if widths[0] < max(map(len, titles)) + len("► "):
            spare = max(len("► "), (canvas.width - sum(map(len, titles))) // len(titles))
            widths = [len(title) + spare for title in titles]
        # Titles that do not all fit slide along, to keep the open one in the middle.
        hidden = max(0, sum(widths) - canvas.width)
        slid = max(0, min(hidden, sum(widths[:current]) - (canvas.width - widths[current]) // 2))
        for place, (title, width) in enumerate(zip(titles, widths, strict=True)):
            text, ink = (f"► {title}", SELECTED) if place == current else (title, DIM.on("card"))
            canvas.write(sum(widths[:place]) - slid, 0, text.center(width), ink)
            canvas.clickable(sum(widths[:place]) - slid, 0, width, 1, place)
        canvas.put_cursor(sum(widths[:current]) - slid, 0)
        if slid:
            canvas.write(0, 0, "◄…", DIM.on("card"))
        if slid < hidden:
            canvas.right(0, [("…►", DIM.on("card"))])


class RecordSheet(Panel[Totals]):
    def draw(self, canvas: Canvas, model: Totals) -> None:
        totals = [
            ("Games finished", model.games),
            ("Winning streak", model.streak),
            ("Best streak", model.best_streak),
        ]
        totals += [
            ("Best score" if name == "full" else f"Best in {name}", best) for name, best in model.best.items()
        ]
        rows = max(len(totals), len(model.against) + 1)
        pitch = 2 if 2 * rows - 1 <= canvas.height else 1
        top = max(0, (canvas.height - pitch * (rows - 1) - 1) // 2)
        for row, (label, figure) in enumerate(totals):
            canvas.line(0, top + pitch * row, [f"{label:<{TOTALS - 6}}", (f"{figure:>4}", BOLD)])
        x = TOTALS + 3
        canvas.write(x, top, f"{'Against':<{LABEL}}{'Won':>5}{'Lost':>5}", HEADING)
        room = min(LONGEST_BAR, canvas.width - x - LABEL - FIGURES - 3)
        most = max(1, *map(sum, model.against.values()))
        for row, (rival, (won, lost)) in enumerate(model.against.items(), start=1):
            wins, losses = GOOD if won else FAINT, Ink("bad") if lost else FAINT
            bar = ("█" * round(room * won / most), wins), ("░" * round(room * lost / most), losses)
            figures = (f"{won:>5}", wins), (f"{lost:>5}", losses)
            canvas.line(x, top + pitch * row, [f"{rival.title():<{LABEL}}", *figures, "  ", *bar])
