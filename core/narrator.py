"""How a game is told, in its log and its result. Any game can be; one may tell itself better."""

from collections import Counter
from typing import Any, Generic, Protocol, runtime_checkable

from .events import Events
from .game import AnyGame, V
from .wording import listed

Die = tuple[str, ...]  # its faces, named as the game's `tally` names them


class Narrator(Generic[V]):
    """Tells what the `Game` protocol shows. A game's own narrator overrides what it can improve."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def retell(self, turn: Events) -> Events:
        """Shorten a finished turn for the log. The events are as the reader may see them."""
        return turn

    def what_scored(self, view: V, seat: int) -> str:
        """Say, to follow a player's name and total, where their points came from in a finished game."""
        parts = sorted(self.game.standing(view).scores[seat].parts, key=lambda part: -part[1])
        return listed(f"{label} {points}" for label, points in parts if points)

    def dice(self, events: Events) -> Counter[Die]:
        """Count how often each die was thrown. Left empty, all dice are taken to be alike."""
        return Counter()


@runtime_checkable
class Narrated(Protocol):
    """A game with a narrator of its own."""

    def narrator(self) -> Narrator[Any]: ...


def narrator_of(game: AnyGame) -> Narrator[Any]:
    return game.narrator() if isinstance(game, Narrated) else Narrator(game)
