"""The Kit & Caboodle board: its layout, cursor and keys."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.widget import Widget

from ....core.events import Events
from ....core.games.caboodle.choices import counting, offers
from ....core.games.caboodle.components import DICE, FACES
from ....core.games.caboodle.description import how_it_counts, needs, sets_of
from ....core.games.caboodle.event_kinds import EventKind
from ....core.games.caboodle.game import Caboodle
from ....core.games.caboodle.moves import Move, Roll, Score
from ....core.games.caboodle.rules import objection
from ....core.games.caboodle.sheet import KIT_CATEGORIES, TITLES
from ....core.games.caboodle.state import ROLLS, View
from ....styles.inks import DIM
from ...keys.bindings import FooterKey
from ...widgets.board import Board
from ...widgets.canvas import Line
from ...widgets.choices import cycle
from ...widgets.container import Container
from .boodle_sheet import BoodleSheet, SheetModel
from .dice import Die
from .dice_tray import DiceTray, TrayModel
from .pictures import Face
from .sheet_layout import Category

KEEP_KEYS = [f"caboodle.keep{place + 1}" for place in range(DICE)]
FRAMES_A_ROLL = 9


class CaboodleBoard(Board[Caboodle, View]):
    BINDINGS = [
        Binding("r", "roll", "Roll the dice that are not kept", id="caboodle.roll"),
        Binding("space", "keep_lit", "Keep the dice that are lit", id="caboodle.keep"),
        *(
            Binding(str(n + 1), f"keep({n})", f"Keep die {n + 1}", id=name)
            for n, name in enumerate(KEEP_KEYS)
        ),
    ]
    FRAMES_CONCEAL = True

    _kept: frozenset[int] = frozenset()
    _category: str | None = None
    _die: int | None = None  # where the cursor is, while it is among the dice

    def panels(self) -> Iterable[Widget]:
        self._tray = DiceTray(id="dice", classes="box")
        self._sheet = BoodleSheet(id="sheet", classes="box")
        left = Container(self._tray, self.note, self.log_panel, classes="column")
        yield Container(left, self._sheet, classes="row")

    @property
    def _on_offer(self) -> dict[str, int]:
        return offers(self.game.scorer, self.view.position)

    @property
    def _lit(self) -> frozenset[int]:
        if self._category is None:
            return frozenset()
        return counting(self.game.scorer, self.view.position, self._category)

    @property
    def _may_keep(self) -> bool:
        return 0 < self.view.position.rolls < ROLLS

    def reset_cursor(self) -> None:
        worths = self._on_offer if self.scene.moves else {}
        self._category = max(worths, key=worths.__getitem__, default=None)
        self._kept, self._die = frozenset(self.view.position.kept), None

    def point_at(self, move: Move) -> None:
        self._die = None
        if isinstance(move, Score):
            self._category = move.category
        else:
            self._kept = frozenset(move.keep)

    def frames_for(self, events: Events) -> int:
        return FRAMES_A_ROLL if any(event.kind == EventKind.ROLL for event in events) else 0

    def paint(self) -> None:
        scene, position, marked = self.scene, self.view.position, self.scene.marked
        stale = bool(position.dice) and not position.rolls
        title = (
            f"Roll {position.rolls} of {ROLLS}" if position.rolls else "Last turn's dice" if stale else "Dice"
        )
        self._tray.model = TrayModel(title, tuple(map(self._die_at, range(DICE))), stale, scene.pictures)
        self._sheet.model = SheetModel(
            scene.names,
            position,
            self.view.turn,
            tuple(self._sheet_row(name) for name in position.categories),
            () if self.frame else tuple(self._on_offer.items()),
            self._category if self._die is None and not self.frame else None,
            marked.category if isinstance(marked, Score) else None,
            frozenset(event.figures for event in scene.recent if event.kind == EventKind.SCORE),
            beside_a_note=scene.note is not None,
        )

    def _face(self, name: str) -> Face:
        return Face(name, orange=name in self.game.components.kits.oranges)

    def _die_at(self, place: int) -> Die:
        position, marked, faces = self.view.position, self.scene.marked, self.game.components.dice[place]
        if self.frame and place not in position.kept:
            # The dice settle one after another, in the last third of the throw.
            unrest = 1 - self.frame.progress / (1 - (DICE - 1 - place) / (3 * DICE))
            if unrest > 0:
                passing = faces[(place + self.frame.number // 2) % FACES]
                face = self._face(passing if unrest > 0.25 else position.dice[place])
                # A single frame is meant for a slow link, where tumbling pictures would double the bytes.
                return Die(face, (), unrest=unrest, blurred=self.frame.count == 1)
        name = position.dice[place] if position.dice else faces[0]
        return Die(
            self._face(name),
            sets_of(self.game.scorer, name),
            kept=place in self._kept,
            counts=not self.frame and not isinstance(marked, Roll) and place in self._lit,
            here=place == self._die,
            starred=isinstance(marked, Roll) and place in marked.keep,
        )

    def _sheet_row(self, category: str) -> Category:
        members = self.game.components.sets().get(category, ()) if self.scene.pictures else ()
        faces = tuple(map(self._face, members))
        return Category(category, needs(self.game.scorer, category), self.game.scorer.worth(category), faces)

    def prompt(self) -> Line:
        if self.frame:
            return ["Rolling…"]
        if self._category is None:
            return ["Roll the dice."]
        step = "Keep and roll, or score." if self._may_keep else "Score."
        if self._die is not None:
            face = self.view.position.dice[self._die]
            return [step, (f" {face.title()}: {', '.join(sets_of(self.game.scorer, face))}.", DIM)]
        how = how_it_counts(self.game.scorer, self._category, self.view.position.dice)
        # A long explanation matters more than a reminder of the step.
        if self._may_keep and len(how) + len(TITLES[self._category]) >= 42:
            step = "Roll or score."
        return [step, (f" {TITLES[self._category]}: {how}.", DIM)]

    def footer_keys(self) -> list[FooterKey]:
        if not self.scene.live:
            return []
        if self._category is None:
            return [("caboodle.roll select", "Roll")]
        keys = [(" ".join(KEEP_KEYS), "Keep"), ("caboodle.roll", "Roll")] if self._may_keep else []
        return [*keys, ("up down", "Category"), ("select", "Score" if self._die is None else "Keep")]

    def more_footer_keys(self) -> list[FooterKey]:
        if self.scene.live and self._may_keep:
            return [("caboodle.keep", "Keep the lit dice"), ("left right", "Die")]
        return []

    def topic(self) -> str:
        if self.view.position.rolls < ROLLS:
            return "A turn"
        return "Kits" if self._category in KIT_CATEGORIES else "Caboodles"

    def under_cursor(self) -> object:
        return self._category if self._die is None else self._die

    def click(self, target: object) -> None:
        if isinstance(target, int) and self.view.position.rolls:
            self.action_keep(target)
        elif isinstance(target, int):
            self.action_roll()
        elif target in self._on_offer and (target, None) != (self._category, self._die):
            self._category, self._die = str(target), None
            self.repaint()
        else:
            self.play(Score(str(target)))

    def action_up(self) -> None:
        self.action_down(-1)

    def action_down(self, by: int = 1) -> None:
        if self._category is None:
            self.refuse("Roll the dice first.")
            return
        if self._die is None:
            self._category = cycle(list(self._on_offer), self._category, by)
        self._die = None
        self.repaint()

    def action_left(self) -> None:
        self.action_right(-1)

    def action_right(self, by: int = 1) -> None:
        if self._can_keep():
            self._die = cycle(range(DICE), self._die, by)
            self.repaint()

    def action_keep(self, place: int) -> None:
        if self._can_keep():
            self._kept ^= {place}
            self.repaint()

    def action_keep_lit(self) -> None:
        if self._die is not None:
            self.action_keep(self._die)
        elif self._can_keep():
            self._kept = self._lit
            self.repaint()

    def _can_keep(self) -> bool:
        if reason := objection(self.view.position, Roll((0,))):
            self.refuse(reason)
        return reason is None

    def action_roll(self) -> None:
        self.play(Roll(tuple(sorted(self._kept))))

    def action_select(self) -> None:
        if self._category is None:
            self.action_roll()
        elif self._die is None:
            self.play(Score(self._category))
        else:
            self.action_keep(self._die)
