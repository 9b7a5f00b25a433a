"""What a seat sees, and what follows from that alone."""

from ... import game
from ...chance import Chance
from .moves import EVERY_ROLL, Move, Roll, Score
from .sheet import TITLES, total
from .state import ROLLS, State, View


def view(state: State, seat: int | None) -> View:
    position = state.position
    return View(seat, position.turn if position.turns_left else None, position.turns_played, position)


def legal_moves(view: View) -> list[Move]:
    position = view.position
    if view.turn is None or view.turn != view.seat:
        return []
    if not position.rolls:
        return [Roll()]
    scores = [Score(category) for category in position.open_categories(view.turn)]
    return [*scores, *EVERY_ROLL] if position.rolls < ROLLS else [*scores]


def imagine(view: View, chance: Chance) -> State:
    return State(chance.fork("seed").seed, view.position)


def standing(view: View) -> game.Standing:
    position = view.position
    titles = [TITLES[category] for category in position.categories]
    scores = tuple(
        game.Score(tuple(zip(titles, [points or 0 for points in sheet], strict=True)), (total(sheet),))
        for sheet in position.sheets
    )
    over = view.turn is None
    return game.Standing(scores, "Game over" if over else f"Round {position.round} of {len(titles)}", over)
