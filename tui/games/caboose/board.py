"""The Loose Caboose board: its layout, cursor and keys."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.widget import Widget

from ....core.events import Events
from ....core.games.caboose.choices import refusal, sound_first
from ....core.games.caboose.components import Card
from ....core.games.caboose.description import instruction
from ....core.games.caboose.game import Caboose
from ....core.games.caboose.moves import Lay, Move, Pass, Roll
from ....core.games.caboose.state import View
from ...keys.bindings import FooterKey
from ...widgets.board import Board
from ...widgets.canvas import Line
from ...widgets.choices import cycle
from ...widgets.container import Container
from ...widgets.motion import MOST_FRAMES
from ...widgets.scene import Scene
from . import models
from .dice_tray import DiceTray
from .hand import Hand
from .layout import Layout, layout_for
from .odds_table import OddsTable
from .piles import Piles
from .stacks import Stacks, StacksModel
from .stills import still_of
from .track.track_grid import TrackGrid
from .turns import turns_in


class CabooseBoard(Board[Caboose, View]):
    BINDINGS = [
        Binding("r", "roll", "Roll the dice", id="caboose.roll"),
        Binding("p", "pass", "Pass", id="caboose.pass"),
    ]
    FRAMES_CONCEAL = True  # the next move is played on the track as it will be

    _cursor: Move | None = None
    _arranged: Layout | None = None

    def panels(self) -> Iterable[Widget]:
        self._track = TrackGrid(id="track", classes="box")
        self._hand = Hand(id="hand", classes="box")
        self._odds = OddsTable(id="odds", classes="box")
        self._tray = DiceTray(id="dice", classes="box")
        self._piles = Piles(id="piles", classes="box")
        self._stacks = Stacks(id="stacks", classes="box")
        self._arrange()
        side = Container(self._piles, self.log_panel, id="side")
        yield Container(side, self.note, self._track, classes="column")
        yield Container(self._stacks, self._hand, self._odds, self._tray, id="near", classes="row")

    def watch_scene(self, old: Scene[View] | None, new: Scene[View]) -> None:
        if self._arranged:
            self._arrange()
        super().watch_scene(old, new)

    def on_resize(self) -> None:
        self._arrange()

    def _arrange(self) -> None:
        scene = self.scene
        # Until it is laid out, the board will have the screen but for its title and keys.
        size = self.size or self.screen.size - (0, 2)
        layout = layout_for(size, len(scene.names), scene.note, pictures=scene.pictures)
        if layout != self._arranged:
            self._arranged = layout
            for name, wanted in layout.classes.items():
                self.set_class(wanted, name)
            self._piles.styles.height = layout.piles
            self.note.styles.offset = layout.note.offset if layout.note else (0, 0)
            self.note.styles.height = layout.note.height if layout.note else "auto"

    @property
    def _stops(self) -> list[Move]:
        """Where left and right take the cursor: each card once, then the roll or the pass."""
        firsts: dict[object, Move] = {}
        for move in self.scene.moves:
            firsts.setdefault(move.card if isinstance(move, Lay) else move, move)
        return list(firsts.values())

    def _ways(self, card: Card) -> list[Move]:
        return [move for move in self.scene.moves if isinstance(move, Lay) and move.card == card]

    def reset_cursor(self) -> None:
        moves = self.scene.moves
        self._cursor = (sound_first(self.view) or moves)[0] if moves else None

    def point_at(self, move: Move) -> None:
        self._cursor = move

    def frames_for(self, events: Events) -> int:
        return MOST_FRAMES if turns_in(events) else 0

    def paint(self) -> None:
        scene, cursor, components = self.scene, self._cursor, self.game.components
        self._hand.model = models.hand(scene, cursor)
        if frame := self.frame:
            before, turn = frame.before, turns_in(frame.events)[0]
            still = still_of(before.view, scene.view, turn, frame.progress)
            pile_row = self._piles.row_of(turn.seat, len(scene.names)) - self._track.content_region.y
            self._track.model = models.moving_track(before, turn, still, pile_row)
            self._tray.model = models.rolling_dice(before, turn, still, components, frame.number)
            self._piles.model = models.changing_piles(before, turn, still)
            self._odds.model = models.odds(before, None, components)
        else:
            self._track.model = models.track(scene, cursor)
            self._tray.model = models.dice(scene, components)
            self._piles.model = models.piles(scene)
            self._stacks.model = StacksModel(scene.view.draw_pile, scene.view.discards, scene.pictures)
            self._odds.model = models.odds(scene, cursor, components)

    def prompt(self) -> Line:
        return [instruction(self.view)]

    def footer_keys(self) -> list[FooterKey]:
        if not self.scene.live:
            return []
        ending = ("caboose.roll", "Roll") if self.view.laid else ("caboose.pass", "Pass")
        if len(self._stops) == 1:
            return [(f"{ending[0]} select", ending[1])]
        # The keys are the turn's, not the card's: a footer that changed with the cursor would be sent again.
        flip = [("up down", "Flip")] if len(self.scene.moves) > len(self._stops) else []
        return [("left right", "Choose"), *flip, ("select", "Play"), ending]

    def topic(self) -> str:
        return "Pass" if isinstance(self._cursor, Pass) else "Roll" if self.view.laid else "Lay track"

    def under_cursor(self) -> object:
        return self._cursor.card if isinstance(self._cursor, Lay) else "dice"

    def click(self, target: object) -> None:
        cursor = self._cursor
        match target:
            case Card() if isinstance(cursor, Lay) and cursor.card == target:
                self.action_select()
            case Card() if ways := self._ways(target):
                self._move_cursor(ways[0])
            case Card():
                self.refuse(refusal(self.view, target))
            case Roll() | Pass():
                self.play(target)
            case "ghost":
                self.action_up()
            case _:
                self.post_message(self.Inspected(target))

    def _move_cursor(self, move: Move) -> None:
        self._cursor = move
        self.repaint()

    def action_left(self) -> None:
        self.action_right(-1)

    def action_right(self, by: int = 1) -> None:
        here = self._ways(self._cursor.card)[0] if isinstance(self._cursor, Lay) else self._cursor
        self._move_cursor(cycle(self._stops, here, by))

    def action_up(self) -> None:
        if not isinstance(self._cursor, Lay) or not self._cursor.card.curve:
            self.refuse("Only a curve can be flipped.")
        elif len(ways := self._ways(self._cursor.card)) == 1:
            self.refuse("Flipped, it would leave the track with no way to go on.")
        else:
            self._move_cursor(cycle(ways, self._cursor, 1))

    def action_down(self) -> None:
        self.action_up()

    def action_select(self) -> None:
        if self._cursor is not None:
            self.play(self._cursor)

    def action_roll(self) -> None:
        self.play(Roll())

    def action_pass(self) -> None:
        self.play(Pass())
