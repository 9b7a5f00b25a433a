"""Games between bots, some of which are outside ones, for `sim`, `balance` and `check`."""

from collections.abc import Sequence
from typing import Any

from ...core.base import Move
from ...core.bots.levels import Level
from ...core.bots.match import Bot, Outcome, bot_of, outcome_of, play_out, set_up_round
from ...core.chance import Chance
from ...core.registry import Box
from ...core.study import Ban
from ...core.timeline import Step
from .bot import OutsideBot
from .protocol import Seating

Player = Level | OutsideBot


def play_round(
    box: Box,
    players: Sequence[Player],
    seed: str,
    variant: str,
    number: int,
    ban: Ban[Any, Any] | None = None,
) -> tuple[Outcome, list[Step]]:
    """Play game `number` of a match, with the seats and the seed that built-in bots would have.

    With a ban, the first player is offered only what that allows, unless there is no other move.
    """
    game, size = box.game, len(players)
    setup, seats = set_up_round(size, seed, variant, number)
    steps: list[Step] = []

    def bot_in(seat: int) -> Bot:
        player, seating = players[seats.index(seat)], Seating(box, variant, size, seat)
        if not isinstance(player, OutsideBot):
            return bot_of(game, player)

        def ask(view: Any, _: Chance) -> Move:
            if ban and seat == seats[0]:
                return player.move(
                    seating, steps, [move for move in game.moves(view) if ban.allows(view, move)]
                )
            return player.move(seating, steps)

        return ask

    for step in play_out(game, setup, [bot_in(seat) for seat in range(size)]):
        steps.append(step)  # one at a time, since the bots read it as it grows
    standing = game.standing(game.view(steps[-1].state, None))
    scores = [score.total for score in standing.scores]
    for player in players:
        if isinstance(player, OutsideBot):
            player.end(scores, standing.winners)
    return outcome_of(game, steps, seats), steps
