from tabletui import About, Cards, Chance, Description, Event, Events, Game, Item, Move, Setup, Standing
from tabletui import Struct, View, added, replace, totals

GOAL = 100


class Roll(Move, frozen=True):
    is_roll = True


class Hold(Move, frozen=True):
    pass


class State(Struct, frozen=True):
    seed: str
    scores: tuple[int, ...]
    dice: tuple[int, ...] = ()  # this turn's
    last_dice: tuple[int, ...] = ()
    turns_played: int = 0


class PigView(View, frozen=True):
    scores: tuple[int, ...]
    dice: tuple[int, ...]
    last_dice: tuple[int, ...]


class Pig(Game[State, PigView, Roll | Hold]):
    """On your turn, roll a die as often as you dare. Hold, and you score all that you have rolled.
    Roll a 1, and your turn ends with nothing. The first to 100 wins.
    """

    about = About("pig", "Pig", "Roll as often as you dare, but not a 1.", range(2, 7), has_secrets=False)

    def start(self, setup: Setup) -> tuple[State, Events]:
        return State(setup.seed, scores=(0,) * setup.players), ()

    def view(self, state: State, seat: int | None) -> PigView:
        turn = None if max(state.scores) >= GOAL else state.turns_played % len(state.scores)
        return PigView(seat, turn, state.turns_played, state.scores, state.dice, state.last_dice)

    def moves(self, view: PigView) -> list[Roll | Hold]:
        if not view.is_my_turn:
            return []
        return [Roll(), Hold()] if view.dice else [Roll()]

    def play(self, state: State, move: Roll | Hold) -> tuple[State, Events]:
        seat, pot = state.turns_played % len(state.scores), sum(state.dice)
        next_turn = replace(state, dice=(), last_dice=state.dice, turns_played=state.turns_played + 1)
        if isinstance(move, Hold):
            held = Event("hold", (seat, f" held for {pot}."))
            return replace(next_turn, scores=added(state.scores, seat, pot)), (held,)
        face = 1 + Chance(state.seed).below(6, "die", state.turns_played, len(state.dice))
        rolled = Event("roll", (seat, f" rolled a {face}."), reveals=True)
        if face == 1:
            bust = Event("bust", (seat, " scored nothing."))
            return replace(next_turn, last_dice=(*state.dice, face)), (rolled, bust)
        return replace(state, dice=(*state.dice, face)), (rolled,)

    def standing(self, view: PigView) -> Standing:
        return Standing.by_points(view.scores, f"First to {GOAL}", over=view.turn is None)

    def describe(self, view: PigView) -> Description:
        pot = sum(view.dice)
        question = f"Roll again, or hold for {pot}?" if pot else "Roll the die."
        panels = tray("last", "Last turn", view.last_dice), tray("dice", f"This turn: {pot}", view.dice)
        return Description(totals(view.scores), (question,), panels)


def tray(name: str, title: str, faces: tuple[int, ...]) -> Cards:
    dice = (Item((name, n), (str(face),), sprite=f"die {face}") for n, face in enumerate(faces))
    return Cards(name, title, tuple(dice))
