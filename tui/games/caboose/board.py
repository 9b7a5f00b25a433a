"""The Loose Caboose board: its layout, cursor and keys."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.containers import Container
from textual.widget import Widget

from ....core.caboose.components import Card
from ....core.caboose.event_kinds import EventKind
from ....core.caboose.game import Caboose
from ....core.caboose.moves import Lay, Move, Pass, Roll
from ....core.caboose.odds import Odds
from ....core.caboose.rules import objection
from ....core.caboose.state import View
from ....core.caboose.track import Track
from ....core.events import Events
from ....core.wording import count
from ...keys.bindings import FooterKey
from ...widgets.board import Board, Fact
from ...widgets.canvas import Line
from ...widgets.choices import cycle
from .dice_tray import Chances, DiceTray, Rolled
from .facts import facts
from .hand import Hand, HandModel
from .piles import Piles, PilesModel
from .track_grid import TrackGrid, TrackModel

PENALTIES = (EventKind.PENALTY, EventKind.CANCEL, EventKind.BROKEN)


class CabooseBoard(Board[Caboose, View]):
    BINDINGS = [
        Binding("r", "roll", "Roll the dice", id="caboose.roll"),
        Binding("p", "pass", "Pass", id="caboose.pass"),
    ]

    _cursor: Move | None = None

    def panels(self) -> Iterable[Widget]:
        self._track = TrackGrid(id="track", classes="box")
        self._hand = Hand(id="hand", classes="box")
        self._tray = DiceTray(id="dice", classes="box")
        self._piles = Piles(id="piles", classes="box")
        self._piles.styles.height = 2 * len(self.scene.names) + 2
        near = Container(self._hand, self._tray, id="near", classes="row")
        side = Container(self._piles, self.log_panel, id="side", classes="column")
        yield self.note
        yield Container(Container(self._track, near, classes="column"), side, classes="row")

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
        self._cursor = next(iter(self.scene.moves), None)

    def point_at(self, move: Move) -> None:
        self._cursor = move

    def frames_for(self, events: Events) -> int:
        return 8 if any(event.kind == EventKind.ROLL for event in events) else 0

    def paint(self) -> None:
        view, scene, cursor = self.view, self.scene, self._cursor
        track = view.track.extended(cursor.card, cursor.way) if isinstance(cursor, Lay) else view.track
        laid_lately = sum(event.kind == EventKind.LAY for event in scene.recent)
        if frame := self.frame:
            steps = round(sum(view.dice) * frame.progress)
            self._track.model = TrackModel(frame.before.view.track.advanced(steps)[0], None, 0)
        else:
            ghost = track.pieces[-1] if isinstance(cursor, Lay) else None
            self._track.model = TrackModel(view.track, ghost, laid_lately)
        self._hand.model = HandModel(
            None if view.seat is None else view.hand,
            view.track.end[1],
            frozenset(move.card for move in scene.moves if isinstance(move, Lay)),
            scene.moves[-1] if scene.moves else None,
            cursor,
            next((move for move in scene.moves if move == scene.marked), None),
        )
        self._tray.model = self._dice() if self.frame or not cursor else self._chances(cursor, track)
        penalised = (event.words[0] for event in scene.recent if event.kind in PENALTIES)
        changed = frozenset(seat for seat in penalised if isinstance(seat, int))
        self._piles.model = PilesModel(scene.names, view.piles, view.hand_sizes, view.turn, changed)

    def _dice(self) -> Rolled:
        dice, faces = self.view.dice, self.game.components.die
        if self.frame and self.frame.progress <= 0.5:
            turn = 5 * self.frame.number
            return Rolled(tuple(faces[(3 * index + turn) % len(faces)] for index in range(len(dice))), True)
        return Rolled(dice, False)

    def _chances(self, cursor: Move, track: Track) -> Chances:
        odds = Odds(self.game.components, self.view)
        if isinstance(cursor, Pass):
            return Chances(0, ((odds.of_pass(), 1.0),))
        dice = cursor.card.number if isinstance(cursor, Lay) else self.view.laid
        outcomes = tuple(odds.of_roll(track, dice).items()) if self.scene.odds else ()
        return Chances(dice, outcomes)

    def prompt(self) -> Line:
        if laid := self.view.laid:
            roll = f"roll {count(laid, 'die', 'dice')}."
            return [f"Lay another {laid}, or {roll}" if len(self.scene.moves) > 1 else f"Now {roll}"]
        step = "Lay a card: its number is the dice you roll. Or pass."
        return [f"Last turn! {step}" if self.view.last_turn else step]

    def footer_keys(self) -> list[FooterKey]:
        if not self.scene.live:
            return []
        cursor = self._cursor
        ending = ("caboose.roll", "Roll") if self.view.laid else ("caboose.pass", "Pass")
        keys = [("left right", "Card")] if len(self._stops) > 1 else []
        if not isinstance(cursor, Lay):
            return [*keys, (f"{ending[0]} select", ending[1])]
        if len(self._ways(cursor.card)) > 1:
            keys.append(("up down", "Flip"))
        return [*keys, ("select", "Lay"), ending]

    def topic(self) -> str:
        return "Pass" if isinstance(self._cursor, Pass) else "Roll" if self.view.laid else "Lay track"

    def facts(self) -> Iterable[Fact]:
        return facts(self.game.components, self.view, self.scene.names)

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
                move = Lay(target, "left" if target.curve else "straight")
                self.refuse(objection(self.view.track, self.view.hand, self.view.laid, move) or "")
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
