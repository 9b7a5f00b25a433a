"""The strip that always shows each player's score and money."""

from .....core.games.rails.state import View
from .....core.games.rails.view import standing
from .....core.wording import count
from .....styles.inks import BOLD, CURSOR, DIM, Ink, seat_colour
from ....widgets.canvas import Canvas, Span, short_name, width_of
from ..marks import MONEY, owner_mark
from .pools import CardPanel

ROOM_FOR_MORE = 50  # columns a player


class Players(CardPanel[tuple[View, tuple[str, ...]]]):
    def draw(self, canvas: Canvas, model: tuple[View, tuple[str, ...]]) -> None:
        view, names = model
        position, width = view.position, canvas.width // len(names)
        vp = [score.total for score in standing(self.parts, view).scores]
        for seat, player in enumerate(position.players):
            figures: list[Span] = [
                (f" {vp[seat]}", BOLD),
                (" VP ", DIM),
                (f"${player.money}", MONEY),
            ]
            cities = count(position.map.owned_by(seat), "city", "cities")
            more = f"{cities} · {self.parts.track_tokens - len(player.tokens)} track"
            if canvas.height == 1 and width >= ROOM_FOR_MORE:
                figures.append((f" · {more}", DIM))
            name = short_name(names[seat], width - 2 - width_of(figures))
            ink = Ink(seat_colour(seat), bold=True, reverse=seat == view.turn)
            pointer = ("►" if seat == view.turn else " ", CURSOR)
            canvas.line(seat * width, 0, [pointer, (owner_mark(seat)[0] + name, ink), *figures])
            canvas.write(seat * width + 1, 1, f"{more} · {count(len(player.techs), 'Upgrade')}", DIM)
            canvas.clickable(seat * width, 0, width, canvas.height, ("player", seat))
