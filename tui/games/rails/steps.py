"""The panel that says which step it is, and what each choice would do."""

from collections.abc import Sequence
from typing import NamedTuple

from ....core.rails import prices
from ....core.rails.components import ROLES, Components
from ....core.rails.moves import Choose, Engine, Move, Use
from ....core.rails.previews import preview, promise
from ....core.rails.state import View
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN, WARNING
from ...widgets.canvas import Canvas, fit
from ...widgets.log import draw_log
from ...widgets.panel import Panel
from ...widgets.scene import Entry
from .cursor import Cursor
from .options import ON_THE_MAP

PHASES = ("action", "role", "clean-up")
LABEL = 11


class StepModel(NamedTuple):
    view: View
    cursor: Cursor
    marked: Move | None
    log: Sequence[Entry]  # shown while there is nothing to choose


class Steps(Panel[StepModel]):
    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts
        self._top = 0

    def watch_model(self) -> None:
        if self.model:
            position = self.model.view.position
            now = PHASES.index(position.phase)
            names = [f"[{name.upper()}]" if n == now else name.capitalize() for n, name in enumerate(PHASES)]
            choosing = self.model.cursor.rows and position.task is None and position.phase != "clean-up"
            self.set_title(
                " › ".join(names), "each role shows the cards left in its stack" if choosing else ""
            )
        super().watch_model()

    def draw(self, canvas: Canvas, model: StepModel) -> None:
        position = model.view.position
        if not model.cursor.rows:
            draw_log(canvas, model.log)
        elif position.task is None and position.phase != "clean-up":
            self._draw_roles(canvas, model)
        else:
            self._draw_list(canvas, model)

    def _cell(
        self, canvas: Canvas, box: tuple[int, int, int], model: StepModel, index: int, text: str
    ) -> None:
        x, y, width = box
        row, here = model.cursor.rows[index], index == model.cursor.row
        starred = bool(row.moves) and model.cursor.move_in(index) == model.marked
        turnable = " ◄►" if here and len(row.moves) > 1 and not isinstance(row.moves[0], ON_THE_MAP) else ""
        pointer = "★" if starred else "►" if here else " "
        words = fit(text, width - 1 - len(turnable)).rstrip()
        canvas.line(
            x, y, [(pointer + words, CURSOR if here else PLAIN if row.moves else FAINT), (turnable, DIM)]
        )
        canvas.clickable(x, y, width, 1, index)
        canvas.clickable(x + 1 + len(words), y, len(turnable), 1, "turn")

    def _draw_list(self, canvas: Canvas, model: StepModel) -> None:
        self._top = max(
            0,
            min(self._top, model.cursor.row, len(model.cursor.rows) - canvas.height),
            model.cursor.row - canvas.height + 1,
        )
        if model.cursor.row == max(n for n, row in enumerate(model.cursor.rows) if row.moves):
            self._top = max(0, min(model.cursor.row, len(model.cursor.rows) - canvas.height))
        for index, row in list(enumerate(model.cursor.rows))[self._top : self._top + canvas.height]:
            move = model.cursor.move_in(index)
            text = preview(self._parts, model.view, move) if move else row.reason
            self._cell(canvas, (0, index - self._top, canvas.width - 1), model, index, text)
        if self._top:
            canvas.right(0, [("▲", DIM)])
        if self._top + canvas.height < len(model.cursor.rows):
            canvas.right(canvas.height - 1, [("▼", DIM)])

    def _draw_roles(self, canvas: Canvas, model: StepModel) -> None:
        """Each role's Action beside its Role, so that a whole turn can be planned before it starts."""
        parts, view, position = self._parts, model.view, model.view.position
        acting = position.phase == "action"
        column = (canvas.width - LABEL) // 2 if acting else 0
        for y, (role, left) in enumerate(zip(ROLES, position.stacks, strict=True)):
            move = model.cursor.move_in(y)
            canvas.line(0, y, [(f"{role.title():<8}", BOLD), (f"{left:>2}", DIM if left > 3 else WARNING)])
            boost = move.boost if isinstance(move, Choose) else view.hand.count(role)
            icons = prices.icons(parts, position.mover, role, boost)
            as_role = promise(parts, position, role, icons) if left else "the stack is empty"
            if acting:
                action = promise(parts, position, role, 0) if move else "no card for this Action"
                self._cell(
                    canvas,
                    (LABEL, y, column),
                    model,
                    y,
                    f"tech: {action}" if isinstance(move, Use) else action,
                )
                canvas.line(LABEL + column, y, [("│Role: ", FAINT), (fit(as_role, column - 6), DIM)])
            else:
                held = view.hand.count(role)
                boosted = f"boost with {boost} of {held}" if held else "none in hand"
                text = f"{boosted:<18}{'●' * icons:<6} {as_role}"
                self._cell(canvas, (LABEL, y, canvas.width - LABEL), model, y, text)
        if acting:
            y, move = len(ROLES), model.cursor.move_in(len(ROLES))
            removing = f"remove {move.remove.title()}, " if isinstance(move, Engine) and move.remove else ""
            canvas.write(0, y, "Engine", BOLD)
            self._cell(canvas, (LABEL, y, column), model, y, f"{removing}draw a card")
            self._cell(canvas, (LABEL + column, y, column), model, y + 1, "Skip the Action")
        else:
            advice = "The card that you take joins your deck, so you get better at that role."
            canvas.write(0, len(ROLES), advice, FAINT)
