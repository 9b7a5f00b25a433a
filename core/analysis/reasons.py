"""Why one plan is better than another, as a sentence. A game's `Master` finds what differs."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from ..base import Move
from ..description import said
from ..game import AnyGame
from .win_chance import win_judge

MOST_REASONS = 2


def why_better(
    game: AnyGame,
    view: Any,
    better: Sequence[Move],
    worse: Sequence[Move],
    subjects: tuple[str, str],
    seen: Sequence[Any] = (),
    names: Sequence[str] = (),
) -> str:
    """Say what differs, if anything does. The `subjects` are what to call the better plan and the worse."""
    reasons = win_judge(game).master.reasons(view, tuple(better), tuple(worse), seen)[:MOST_REASONS]
    # The better plan's come first, since after a sentence on the worse, "It" would seem to mean that.
    reasons = sorted(reasons, key=lambda reason: not reason.of_better)
    names = names or _by_place(view.seat, len(game.standing(view).scores))
    sentences = [
        said((subjects[0 if of_better else 1], " ", *_joined([each.words for each in alike]), "."), names)
        for of_better, alike in groupby(reasons, lambda reason: reason.of_better)
    ]
    return " ".join(sentences)


def _joined(phrases: list[tuple[str | int, ...]]) -> list[str | int]:
    return [part for phrase in phrases for part in (", and ", *phrase)][1:]


def _by_place(seat: int, players: int) -> list[str]:
    """What to call each seat, where their names are not known."""
    if players == 2:
        return ["you" if other == seat else "your rival" for other in range(players)]
    places = {players - 1: "the player before you", 1: "the next player", 0: "you"}
    return [places.get((other - seat) % players, "another player") for other in range(players)]
