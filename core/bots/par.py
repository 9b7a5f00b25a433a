"""Par: what `master` makes of the same dice or deal, in a player's seat."""

from collections.abc import Generator, Sequence

from msgspec import Struct

from ..game import AnyGame, Setup, mover_view
from .levels import Level, own_chance, think


class Par(Struct, frozen=True):
    scores: tuple[int, ...]  # by seat
    winners: tuple[int, ...]


def par(game: AnyGame, setup: Setup, bots: Sequence[Level | None]) -> Generator[int | Par, None, None]:
    """Yield the number of turns played so far, then par. `master` takes each seat that has no bot."""
    state, _ = game.start(setup)
    step = 0
    while (view := mover_view(game, state)).turn is not None:
        seat: int = view.turn
        move = None
        for move in think(game, bots[seat] or "master", view, own_chance(setup.seed, seat, step)):  # noqa: B007
            yield view.turns_played
        state, _ = game.play(state, move)
        step += 1
    standing = game.standing(view)
    yield Par(tuple(score.total for score in standing.scores), standing.winners)
