"""The rules that every game must keep, so that all which it inherits can work."""

from collections.abc import Generator
from contextlib import contextmanager
from enum import Enum

from ..game import GameFault


class Rule(Enum):
    IMMUTABLE = "a state is never mutated"
    SAVABLE = "a state can be saved"
    REPEATABLE = "a replay gives the same game"
    ENDS = "a game ends, with a winner"
    TURNS = "only the seat whose turn it is has moves"
    LEGAL = "a listed move is accepted, and no other"
    TEXT = "a move is read back from its text"
    IMAGINE = "imagine agrees with the view"
    SECRETS = "no secret shows"
    LABELS = "labels are distinct"
    CHOICES = "choices reach every legal move, and no other"
    DESCRIPTION = "a description is well formed"


class Broken(Exception):
    """A rule was broken. If the game's code raised, that is the cause."""

    def __init__(self, rule: Rule, detail: str) -> None:
        super().__init__(detail)
        self.rule = rule


def expect(holds: object, rule: Rule, otherwise: str) -> None:
    if not holds:
        raise Broken(rule, otherwise)


@contextmanager
def testing(rule: Rule, doing: str) -> Generator[None]:
    """Count whatever is raised against this rule."""
    try:
        yield
    except Broken:
        raise
    except Exception as raised:
        error = raised.__cause__ if isinstance(raised, GameFault) else raised
        raise Broken(rule, f"{doing} raised {type(error).__name__}: {error}") from error
