"""What each panel is to show: of a scene at rest, or of a still from an animation."""

from collections.abc import Sequence

from ....core.budget import Budget
from ....core.games.caboose.components import HIGHEST_NUMBER, Components
from ....core.games.caboose.event_kinds import EventKind
from ....core.games.caboose.moves import Lay, Move, Pass
from ....core.games.caboose.odds import Odds
from ....core.games.caboose.state import View
from ....styles.inks import DIM
from ...widgets.canvas import Line
from ...widgets.scene import Scene
from .dice_tray import DiceModel
from .hand import HandModel
from .odds_table import Chances, about_passing, about_the_dice, about_the_track
from .piles import PilesModel, SeatModel
from .stills import Still
from .track.track_model import TrackModel
from .turns import Turn, turns_in


def hand(scene: Scene[View], cursor: Move | None) -> HandModel:
    view = scene.view
    return HandModel(
        cards=None if view.seat is None else view.hand,
        held=0 if view.turn is None else view.hand_sizes[view.turn],
        heading=view.track.end[1],
        playable=frozenset(move.card for move in scene.moves if isinstance(move, Lay)),
        ending=scene.moves[-1] if scene.moves else None,
        cursor=cursor,
        marked=next((move for move in scene.moves if move == scene.marked), None),
        pictures=scene.pictures,
    )


def track(scene: Scene[View], cursor: Move | None) -> TrackModel:
    view, turns = scene.view, turns_in(scene.recent)
    model = TrackModel(
        view.track,
        view.track,
        view.turns_played,
        scene.pictures,
        fresh=sum(event.kind == EventKind.LAY for event in scene.recent),
    )
    if turns and turns[-1].derailed and not view.laid:  # it lies there until there is track to go on with
        model = model._replace(tipped_by=scene.names[turns[-1].seat])
    if isinstance(cursor, Lay):
        return model._replace(ghost=view.track.extended(cursor.card, cursor.way).pieces[-1])
    if isinstance(cursor, Pass):
        moved, broken, short = view.track.advanced(1)
        stop = None if short else moved.pieces[moved.caboose]
        return model._replace(stop=stop, doomed=min(1 + broken, moved.caboose))
    return model


def moving_track(before: Scene[View], turn: Turn, still: Still, pile_row: int) -> TrackModel:
    return track(before, None)._replace(
        track=still.track,
        onward=still.onward,
        tipped_by=before.names[turn.seat] if still.tipped else "",
        flights=still.flights,
        pile_row=pile_row,
    )


def odds(scene: Scene[View], cursor: Move | None, components: Components) -> Chances | Sequence[Line]:
    """The odds of the move at the cursor, or of the roll that a rival is about to make."""
    view = scene.view
    if view.turn is None:
        return [["The game is over. Each hand joins its pile, and the lowest total wins."]]
    if isinstance(cursor, Pass):
        return about_passing(Odds(components, view).of_pass(), view.track.room)
    ahead, dice = view.track, view.laid
    if isinstance(cursor, Lay):
        ahead, dice = view.track.extended(cursor.card, cursor.way), cursor.card.number
    sentences = about_the_track(ahead, view.pile)
    if dice and scene.odds:
        # With some components a dozen blind cards take half a second, which only a choice is worth.
        budget = Budget() if cursor else Budget(0)
        outcomes = tuple(Odds(components, view, budget).of_roll(ahead, dice).items())
        return Chances(dice, outcomes, [*sentences, about_the_dice(components.die, dice)])
    return [*sentences, [("The odds are turned off.", DIM)]] if cursor else sentences


def dice(scene: Scene[View], components: Components) -> DiceModel:
    """The last round's last roll. With none, the dice lie ready, showing the faces that they have."""
    for turn in reversed(turns_in(scene.recent)):
        if turn.dice:
            return DiceModel(turn.dice, scene.names[turn.seat], scene.pictures)
    faces = sorted(set(components.die), reverse=True)
    return DiceModel(tuple(faces[index % len(faces)] for index in range(HIGHEST_NUMBER)), "", scene.pictures)


def rolling_dice(
    before: Scene[View], turn: Turn, still: Still, components: Components, frame: int
) -> DiceModel:
    if not turn.dice:
        return dice(before, components)
    model, faces = DiceModel(turn.dice, before.names[turn.seat], before.pictures), sorted(set(components.die))
    if not still.tumbling:
        return model
    in_the_air = tuple(faces[(index + frame + 1) % len(faces)] for index in range(len(turn.dice)))
    return model._replace(dice=in_the_air, tumble=frame)


def piles(scene: Scene[View]) -> PilesModel:
    view = scene.view
    seats = [
        SeatModel(name, pile, held)
        for name, pile, held in zip(scene.names, view.piles, view.hand_sizes, strict=True)
    ]
    for index, open_view in enumerate(scene.open_views):
        if index != view.seat:
            seats[index] = seats[index]._replace(hand=open_view.hand)
    discards = view.discards
    for turn in reversed(turns_in(scene.recent)):
        # Each pair went on top of the discards, unless the last turn has since shuffled them away.
        first = max(0, len(discards) - 2 * turn.pairs)
        discards, pairs = discards[:first], discards[first::2]
        cancelled = tuple(card.number for card in pairs)
        seats[turn.seat] = seats[turn.seat]._replace(did=_in_a_word(turn), cancelled=cancelled)
    return PilesModel(tuple(seats), view.turn, scene.pictures)


def changing_piles(before: Scene[View], turn: Turn, still: Still) -> PilesModel:
    model = piles(before)
    seats = list(model.seats)
    seats[turn.seat] = seats[turn.seat]._replace(
        pile=still.pile,
        did="derailed" if still.tipped else "",
        cancelled=(),
        meeting=still.vanishing,
        flights=still.flights,
    )
    return model._replace(seats=tuple(seats))


def _in_a_word(turn: Turn) -> str:
    if not turn.dice:
        return "passed"
    if turn.derailed:
        return "derailed"
    return "hit a hole" if turn.penalties else "safe"
