"""The lines at the top: each player's score and money, and what each rival did in their last turn."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from textual.geometry import Size

from .....core.description import Phrase, Token
from .....core.games.rails.components import Components
from .....core.games.rails.state import View
from .....core.games.rails.view import standing
from .....core.wording import count
from .....styles.inks import BOLD, CURSOR, DIM, Ink, bold, seat_colour
from ....widgets.canvas import Canvas, Span, width_of, wrap
from ....widgets.names import short_name
from ....widgets.panel import Panel
from ..marks import MONEY, inked, owner_mark

ROOM_FOR_MORE = 50  # columns a player
SIGNS: dict[Hashable, str] = {"gained ": "+", " and ": " "}  # for the eye, which can take signs


class Scores(Panel[tuple[View, tuple[str, ...]]]):
    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts

    def draw(self, canvas: Canvas, model: tuple[View, tuple[str, ...]]) -> None:
        view, names = model
        position, width = view.position, canvas.width // len(names)
        vp = [score.total for score in standing(self._parts, view).scores]
        for seat, player in enumerate(position.players):
            figures: list[Span] = [(f" {vp[seat]}", BOLD), (" VP ", DIM), (f"${player.money}", MONEY)]
            cities = count(position.map.owned_by(seat), "city", "cities")
            more = f"{cities} · {self._parts.track_tokens - len(player.tokens)} track left"
            if canvas.height == 1 and width >= ROOM_FOR_MORE:
                figures.append((f" · {more}", DIM))
            name = short_name(names[seat], width - 2 - width_of(figures), names)
            ink = Ink(seat_colour(seat), bold=True, reverse=seat == view.turn)
            pointer = ("►" if seat == view.turn else " ", CURSOR)
            canvas.line(seat * width, 0, [pointer, (owner_mark(seat)[0] + name, ink), *figures])
            canvas.write(seat * width + 1, 1, f"{more} · {count(len(player.techs), 'Upgrade')}", DIM)
            canvas.clickable(seat * width, 0, width, canvas.height, ("player", seat))


class Recaps(Panel[tuple[Sequence[Phrase], tuple[str, ...], bool]]):
    """A line for each of the last turns. One that is too long is wrapped, so that no point is lost."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def watch_model(self) -> None:
        self.redraw()
        if not self.size or len(self._rows(self.size.width)) != self.size.height:
            self.refresh(layout=True)

    def draw(self, canvas: Canvas, model: object) -> None:
        for y, row in enumerate(self._rows(canvas.width)):
            canvas.line(1, y, row)

    def _rows(self, width: int) -> list[list[Span]]:
        recaps, names, pictures = self.model or ((), (), False)
        rows: list[list[Span]] = []
        for seat, _, *story in recaps:
            assert isinstance(seat, int)
            head = owner_mark(seat)[0] + names[seat], bold(seat_colour(seat))
            room = width - 2 - width_of([head])
            line = inked([SIGNS.get(part, part) for part in story], pictures, names)
            if width_of(line) > room:
                line = inked(_tightened(story), pictures, names)
            first, *rest = wrap(line, room)
            rows += [
                [head, (" ", DIM), *first],
                *([(" " * (width_of([head]) + 1), DIM), *row] for row in rest),
            ]
        return rows


def _tightened(story: Sequence[str | int | Token]) -> Iterator[str | int | Token]:
    """A recap without the words that its prices and its total make plain."""
    for before, part in pairwise(("", *story)):
        if before == " (" and isinstance(part, Token) and part.kind == "points":
            yield Token("points", part.words.removesuffix(" VP"))
        elif isinstance(part, str):
            yield SIGNS.get(part, part).removeprefix("bought ")
        else:
            yield part
