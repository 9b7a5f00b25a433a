"""A choice in the Rail Game, with what a drawn board needs to show it."""

from msgspec.structs import replace

from ....description import Choice, Phrase
from ..moves import Act, Choose, Deliver, Lift, Move, Place, Use
from ..rules.hauls import Way


class Option(Choice, frozen=True):
    """One choice. It is several moves when the later ones need no thought."""

    moves: tuple[Move, ...] = ()
    short: Phrase = ()  # its label beside a map, under a heading that names its role
    way: Way | None = None  # that its cube takes
    spare: bool = False  # it does what an earlier option does, with other cards

    @property
    def is_delivery(self) -> bool:
        """Whether it sets a cube on its way, and then goes the best one."""
        return any(isinstance(move, Deliver) for move in self.moves)

    @property
    def asks_more(self) -> bool:
        """Whether it only begins something, so that another choice follows."""
        return self.ends_in(Act, Use, Choose, Lift)

    @property
    def place(self) -> Place | None:
        last = self.moves[-1] if self.moves else None
        return last if isinstance(last, Place) else None

    def ends_in(self, *kinds: type[Move]) -> bool:
        return bool(self.moves) and isinstance(self.moves[-1], kinds)

    def after(self, *moves: Move) -> "Option":
        """The same option, reached by making these moves first."""
        return replace(self, moves=(*moves, *self.moves))


def option(words: str | Phrase, *moves: Move, spare: bool = False) -> Option:
    """An option whose short label says it all. Its label is the same, with a capital."""
    first, *rest = short = (words,) if isinstance(words, str) else words
    return Option((str(first)[0].upper() + str(first)[1:], *rest), moves, short=short, spare=spare)


def out_of_reach(label: str, reason: str, short: str = "") -> Option:
    return Option((label,), objection=reason, short=(short or reason,))
