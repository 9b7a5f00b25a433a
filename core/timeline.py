"""A game's steps, with undo and redo."""

from collections.abc import Container, Iterable
from typing import Any

from msgspec import Struct

from .base import Move
from .events import Events
from .game import AnyGame, IllegalMove, Setup, mover_view


class Step(Struct, frozen=True):
    seat: int | None  # None for step 0, the setup
    move: str
    events: Events
    state: Any  # the state after the move


class Timeline(Struct, frozen=True):
    """The steps up to `cursor` have been played. Any after it were undone, and can be redone."""

    game: AnyGame
    steps: tuple[Step, ...]
    cursor: int = 0

    @classmethod
    def begin(cls, game: AnyGame, setup: Setup) -> "Timeline":
        state, events = game.start(setup)
        return cls(game, (Step(None, "", events, state),))

    @property
    def state(self) -> Any:
        return self.steps[self.cursor].state

    @property
    def played(self) -> tuple[Step, ...]:
        return self.steps[: self.cursor + 1]

    @property
    def turn(self) -> int | None:
        return self.game.view(self.state, None).turn

    def at(self, cursor: int) -> "Timeline":
        return Timeline(self.game, self.steps, cursor)

    def play(self, move: Move) -> "Timeline":
        """Make a move. What was undone can still be redone only if this is the same move."""
        if (seat := self.turn) is None:
            raise IllegalMove("The game is over.")
        following = self.cursor + 1
        if following < len(self.steps) and self.steps[following].move == str(move):
            return self.at(following)
        if not self.game.refuses_illegal_moves and move not in self.game.moves(
            self.game.view(self.state, seat)
        ):
            raise IllegalMove("That move cannot be made now.")
        state, events = self.game.play(self.state, move)
        return Timeline(self.game, (*self.played, Step(seat, str(move), events, state)), following)

    def forced_move(self) -> Move | None:
        """The next move, if nobody need be asked for it."""
        view = mover_view(self.game, self.state)
        return None if view.turn is None else self.game.unasked(view)

    def undone(self, people: Container[int]) -> "Timeline | None":
        """Go back to where one of these seats last had a choice or a roll to make."""
        return self._first_stop(reversed(range(self.cursor)), people)

    def redone(self, people: Container[int]) -> "Timeline | None":
        last = len(self.steps) - 1
        if self.cursor == last:
            return None
        return self._first_stop(range(self.cursor + 1, last), people) or self.at(last)

    def is_free_to_undo(self, earlier: "Timeline") -> bool:
        """Say whether the steps since `earlier` were one seat's, and revealed nothing."""
        steps = self.played[earlier.cursor + 1 :]
        return len({step.seat for step in steps}) == 1 and not any(
            event.reveals for step in steps for event in step.events
        )

    def _first_stop(self, cursors: Iterable[int], people: Container[int]) -> "Timeline | None":
        for cursor in cursors:
            there = self.at(cursor)
            if (seat := there.turn) is not None and seat in people and self._asks_at(cursor):
                return there
        return None

    def _asks_at(self, cursor: int) -> bool:
        """Say whether the step after this one began with a choice."""
        game, last, following = self.game, self.steps[cursor], self.steps[cursor + 1]
        if self.at(cursor).forced_move():
            return False
        if last.seat != following.seat:
            return True
        return not game.goes_with(game.parse(last.move), game.parse(following.move))
