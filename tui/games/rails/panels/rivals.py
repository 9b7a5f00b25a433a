"""All that is open about each player, side by side."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from .....core.games.rails.components import ROLES, Components
from .....core.games.rails.rules.routes import progress
from .....core.games.rails.state import Cards, View
from .....styles.inks import BOLD, DIM, FAINT, HEADING, PLAIN, Ink, bold, seat_colour
from ....widgets.canvas import Canvas, Line, Span, wrap
from ....widgets.names import short_name
from ....widgets.panel import Panel
from ..marks import ROLE_HUES, chain_marks, colour_badge, counted, owner_mark, packed
from .hand import CARD_SIZES, Card, draw_card


class RivalsModel(NamedTuple):
    views: tuple[View, ...]  # the one to read for each seat: its own if the hands are open
    names: tuple[str, ...]
    pictures: bool


class Form(NamedTuple):
    width: int
    card: tuple[int, int] | None  # the size at which a deck is drawn as cards
    explained: bool  # whether Upgrades have their texts


class Rivals(Panel[RivalsModel]):
    TITLE = "Side by side"

    def __init__(self, parts: Components, *, id: str, classes: str) -> None:
        super().__init__(id=id, classes=classes)
        self._parts = parts

    def draw(self, canvas: Canvas, model: RivalsModel) -> None:
        width, seats = canvas.width // len(model.names), range(len(model.names))
        card = next(
            (
                size
                for size in CARD_SIZES
                if len(ROLES) * (size[0] + 1) <= width and 4 * size[1] <= canvas.height
            ),
            None,
        )
        forms = Form(width - 1, card, True), Form(width - 1, None, True), Form(width - 1, None, False)
        form = next((form for form in forms if sum(self._heights(model, form)) < canvas.height), forms[-1])
        heights = self._heights(model, form)
        gap = 1 if sum(heights) + len(heights) < canvas.height else 0
        for seat in seats:
            x, y, name = seat * width, 1 + gap, short_name(model.names[seat], width - 2, model.names)
            canvas.line(x, 0, [owner_mark(seat), (name, bold(seat_colour(seat)))])
            if form.card:
                deck = model.views[seat].position.players[seat].cards
                for place, role in enumerate(dict.fromkeys(deck)):
                    shown = Card(role, self._parts.role_icons.of(role), deck.count(role))
                    draw_card(canvas, x + place * (form.card[0] + 1), y + 1, form.card, shown, model.pictures)
            for section, height in zip(self._sections(model, seat, form), heights, strict=True):
                for row, line in enumerate(section, start=y):
                    canvas.line(x, row, line)
                y += height + gap
            canvas.clickable(x, 0, width, canvas.height, ("player", seat))

    def _heights(self, model: RivalsModel, form: Form) -> list[int]:
        """The height of each section, which is the same in every player's column."""
        columns = [self._sections(model, seat, form) for seat in range(len(model.names))]
        return [max(map(len, section)) for section in zip(*columns, strict=True)]

    def _sections(self, model: RivalsModel, seat: int, form: Form) -> Iterator[list[Line]]:
        view = model.views[seat]
        player, rail_map = view.position.players[seat], view.position.map
        deck: list[Line] = [()] * form.card[1] if form.card else packed(_roles(player.cards), form.width)
        yield [[(f"Deck ×{len(player.cards)}", HEADING)], *deck]
        owned = [city for city in rail_map.cities if city.owner == seat]
        cities = [[colour_badge(city.colour, model.pictures), (city.name.title(), PLAIN)] for city in owned]
        yield [[(f"Cities ×{len(owned)}", HEADING)], *packed(cities, form.width)]
        upgrades: list[Line] = []
        for name, copies in Counter(player.techs).items():
            text = f": {self._parts.upgrade[name].effects.text}" if form.explained else ""
            upgrades += wrap([counted(name, copies), (text, DIM)], form.width)
        yield [[("Upgrades", HEADING)], *(upgrades or [[("none", FAINT)]])]
        if all(each.routes[other] is not None for other, each in enumerate(model.views)):
            yield [[("Hand", HEADING)], *packed(_roles(view.hands[seat] or ()), form.width)]
            routes = [self._parts.routes[index] for index in view.routes[seat] or ()]
            chains = [
                [
                    (str(route.vp), BOLD),
                    *chain_marks(route, progress(rail_map, route, seat), model.pictures),
                ]
                for route in routes
            ]
            yield [[("Routes", HEADING)], *packed(chains, form.width)]


def _roles(cards: Cards) -> list[list[Span]]:
    return [
        [(f"{role.title()} ×{cards.count(role)}", Ink(ROLE_HUES[role]))] for role in ROLES if role in cards
    ]
