"""The panels beside the map: the cities and Upgrades on offer, and the player's Routes."""

from collections import Counter
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from .....core.games.rails.components import POOL, Components, Route
from .....core.games.rails.rules.routes import Stretch
from .....core.grid import EAST, NORTH, SOUTH, WEST
from .....styles.inks import BOLD, CURSOR, DIM, PLAIN, bold
from ....widgets.canvas import Canvas, Line, Span, wrap
from ....widgets.panel import Panel
from ..marks import MONEY, chain_marks, counted, cube_marks, demand_mark
from ..pictures.tiles import Look, Size, draw_city

T = TypeVar("T")

POOL_SIZES = (Size(15, 3, 3, 1, 1), Size(9, 4, 2, 1, 1))


class CardPanel(Panel[T], Generic[T]):
    def __init__(self, parts: Components, *, id: str) -> None:
        super().__init__(id=id, classes="box")
        self.parts = parts


class CityPool(CardPanel[tuple[Sequence[str], bool]]):
    TITLE = "Cities on offer"

    def draw(self, canvas: Canvas, model: tuple[Sequence[str], bool]) -> None:
        names, pictures = model
        fitting = [s for s in POOL_SIZES if POOL * s.pitch[0] <= canvas.width and s.pitch[1] <= canvas.height]
        if not names:
            canvas.write(0, 0, "All have been placed.", DIM)
        for place, city in enumerate(self.parts.city[name] for name in names):
            if fitting:
                size = fitting[0]
                x, middle = place * size.pitch[0] + 1, place * size.pitch[0] + 1 + size.width // 2
                draw_city(canvas, x, 0, size, Look(city, None, city.cubes, on_offer=True), pictures, "page")
                spots = {
                    NORTH: (middle, size.skyline - 1),
                    EAST: (x + size.width, size.skyline),
                    SOUTH: (middle, size.height),
                    WEST: (x - 1, size.skyline),
                }
                for side, spot in spots.items():
                    canvas.write(*spot, str(city.stations[side]), DIM)
                canvas.clickable(x, 0, size.width, size.height, city.name)
            else:
                canvas.line(0, place, [f"{city.name.title():<10}", demand_mark(city, pictures)])
                canvas.line(14, place, cube_marks(city.cubes, 3, pictures))
                canvas.right(place, [("·".join(map(str, city.stations)), DIM)])
                canvas.clickable(0, place, canvas.width, 1, city.name)


class UpgradePool(CardPanel[Sequence[str]]):
    TITLE = "Upgrades on offer"

    def draw(self, canvas: Canvas, model: Sequence[str]) -> None:
        """Draw the Upgrades with their texts where there is room, and else by name."""
        names: list[list[Line]] = []
        texts: list[list[Line]] = []
        run_on: list[list[Line]] = []
        pool = Counter(model)
        for name, copies in pool.items():
            card, title = self.parts.upgrade[name], counted(name, copies)
            names.append([[(f"${card.cost:<2}", MONEY), (title, BOLD)]])
            text = wrap([(card.effects.text, DIM)], canvas.width - 3)
            texts.append([*names[-1], *(["   ", *row] for row in text)])
            run_on.append([*wrap([*names[-1][0], (f" {card.effects.text}", DIM)], canvas.width)])
        cards = next((form for form in (texts, run_on) if sum(map(len, form)) <= canvas.height), names)
        shown = len(cards) if len(cards) <= canvas.height else canvas.height - 1
        y = 0
        for name, rows in zip(pool, cards[:shown], strict=False):
            canvas.clickable(0, y, canvas.width, len(rows), name)
            for row in rows:
                canvas.line(0, y, row)
                y += 1
        if shown < len(cards):
            canvas.write(0, y, f"and {len(cards) - shown} more", DIM)
            canvas.clickable(0, y, canvas.width, 1, list(pool)[shown])
        elif not cards:
            canvas.write(0, 0, "None is left.", DIM)


class RouteState(NamedTuple):
    route: int  # its place among the components'
    now: Stretch
    after: Stretch  # with the city that is being tried
    lit: bool


class Routes(CardPanel[tuple[Sequence[RouteState], bool]]):
    TITLE = "Your Routes"

    def draw(self, canvas: Canvas, model: tuple[Sequence[RouteState], bool]) -> None:
        states, pictures = model
        if not states:
            canvas.write(0, 0, "Routes are secret.", DIM)
        in_full = len(states) <= canvas.height and canvas.width >= 38
        rows = len(states) if in_full else (len(states) + 1) // 2
        width = canvas.width if in_full else (canvas.width + 1) // 2
        for place, state in enumerate(states):
            route, x, y = self.parts.routes[state.route], place // rows * width, place % rows
            ink, best = CURSOR if state.lit else BOLD, state.after
            chain = chain_marks(route, best, pictures, " " if in_full else "")
            canvas.line(
                x,
                y,
                [
                    ("►" if state.lit else " ", CURSOR),
                    (f"{route.vp}{' VP ' if in_full else ''}", ink),
                    *chain,
                ],
            )
            canvas.line(x + (19 if in_full else 9), y, _progress(route, state, in_full))
            canvas.clickable(x, y, width, 1, ("route", state.route))


def _progress(route: Route, state: RouteState, in_full: bool) -> list[Span]:
    was, now, length = len(state.now.cities), len(state.after.cities), len(route.chain)
    if was == length:
        return [("met", bold("good"))]
    if not in_full:
        return [(f"{was}→{now}", bold("good")) if now > was else (f"{now}/{length}", DIM)]
    linked = (f"{was}→{now}/{length} ", bold("good")) if now > was else (f"{now}/{length}   ", PLAIN)
    return [linked, (f"own {min(now - state.after.foreign, route.own)} of {route.own}", DIM)]
