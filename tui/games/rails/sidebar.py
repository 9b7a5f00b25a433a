"""The small panels round the map: the hand, the players, the pools, Routes and techs."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from ....core.rails.components import Components
from ....core.rails.routes import progress
from ....core.rails.state import View
from ....core.rails.view import upgrade_vp
from ....styles.inks import BOLD, CURSOR, DIM, HEADING, PLAIN, Hue, Ink, bold, seat_colour
from ...widgets.canvas import Canvas, Span, fit, short_name, width_of, wrap
from ...widgets.panel import Panel
from .marks import cube_marks, demand_mark, owner_mark

T = TypeVar("T")

ROLE_HUES: dict[str, Hue] = {"build": "orange", "deliver": "green", "fund": "yellow", "upgrade": "purple"}
ROOMY = 40  # columns, from which a panel has room for cards' texts


class CardPanel(Panel[T], Generic[T]):
    def __init__(self, parts: Components, *, id: str, classes: str = "box") -> None:
        super().__init__(id=id, classes=classes)
        self.parts = parts

    def draw_upgrades(self, canvas: Canvas, top: int, names: Sequence[str], *, priced: bool) -> None:
        """With their texts where there is room, else their names alone, in two columns if need be."""
        cards = [self.parts.upgrade[name] for name in names]
        heads = [
            [(f"${card.cost} " if priced else "", Ink("yellow")), (card.name.title(), PLAIN)]
            for card in cards
        ]
        texts = [
            wrap([*head, (f": {card.effects.text}", DIM)], canvas.width)
            for head, card in zip(heads, cards, strict=True)
        ]
        room = canvas.height - top
        if canvas.width <= ROOMY or sum(map(len, texts)) > room:
            texts = [[head] for head in heads]
        rows = [(card.name, row) for card, text in zip(cards, texts, strict=True) for row in text]
        width = canvas.width if len(rows) <= room else canvas.width // 2
        for index, (name, row) in enumerate(rows):
            x, y = index // room * width, top + index % room
            canvas.write(x - 1, y, " " * (width + 1))
            canvas.line(x, y, row)
            canvas.clickable(x, y, width, 1, name)
        if len(rows) > 2 * room:
            canvas.right(canvas.height - 1, [(f" +{len(rows) - 2 * room}", BOLD)])


class Hand(Panel[View]):
    def draw(self, canvas: Canvas, model: View) -> None:
        if (seat := model.seat) is None:
            canvas.write(1, 0, "Hands are hidden.", DIM)
            return
        used = len(model.position.players[seat].discards)
        piles = [(f"Deck {model.deck_size(seat)} · Used {used} ", DIM)]
        x = canvas.write(1, 0, "Hand ", HEADING)
        grouped = sum(len(role) + 1 for role in model.hand) + x + width_of(piles) > canvas.width
        for role in dict.fromkeys(model.hand) if grouped else model.hand:
            copies = f"×{model.hand.count(role)}" if grouped and model.hand.count(role) > 1 else ""
            label = role.title()[: 4 if grouped and len(set(model.hand)) > 2 else None] + copies
            canvas.clickable(x, 0, len(label), 1, role)
            x = canvas.write(x, 0, label, Ink(ROLE_HUES[role], reverse=True)) + 1
        canvas.right(0, piles)
        canvas.clickable(canvas.width - width_of(piles), 0, width_of(piles), 1, ("player", seat))


class Players(CardPanel[tuple[View, tuple[str, ...]]]):
    TITLE = "Players"

    def draw(self, canvas: Canvas, model: tuple[View, tuple[str, ...]]) -> None:
        view, names = model
        for seat, player in enumerate(view.position.players):
            vp = player.vp + upgrade_vp(self.parts, view.position, seat)
            track = (
                f"track {self.parts.track_tokens - len(player.tokens):<2} " if canvas.width > ROOMY else ""
            )
            figures = [(track, DIM), (f"${player.money:<2}", Ink("yellow")), (f"{vp:>3}", BOLD), ("vp", DIM)]
            name = short_name(names[seat], canvas.width - 3 - width_of(figures))
            pointer = ("►" if seat == view.turn else " ", CURSOR)
            canvas.line(0, seat, [pointer, owner_mark(seat), (name, bold(seat_colour(seat)))])
            canvas.right(seat, figures)
            canvas.clickable(0, seat, canvas.width, 1, ("player", seat))


class Pools(CardPanel[View]):
    TITLE = "Cities, Upgrades"

    def draw(self, canvas: Canvas, model: View) -> None:
        position, roomy = model.position, canvas.width > ROOMY
        for y, city in enumerate(self.parts.city[name] for name in position.city_pool):
            stations = "".join(map(str, city.stations))
            wants: list[Span] = [(" wants " if roomy else " ", DIM), demand_mark(city.demand)]
            bonus = f" {city.bonus:<12}" if roomy else f" {city.vp}vp "
            canvas.line(
                0, y, [fit(city.name.title(), 9), (stations, DIM), *wants, bonus, *cube_marks(city.cubes)]
            )
            canvas.clickable(0, y, canvas.width, 1, city.name)
        self.draw_upgrades(canvas, len(position.city_pool), position.upgrade_pool, priced=True)


class Routes(CardPanel[View]):
    TITLE = "Your Routes"

    def draw(self, canvas: Canvas, model: View) -> None:
        if model.seat is None:
            canvas.write(0, 0, "Routes are secret.", DIM)
        for y, index in enumerate(model.own_routes):
            route, roomy = self.parts.routes[index], canvas.width > ROOMY
            best = progress(model.position.map, route, model.seat or 0)
            held = range(best.start, best.start + len(best.cities))
            chain: list[Span] = []
            for place, colour in enumerate(route.chain):
                chain.append((colour[0].upper(), Ink(colour, bold=True, reverse=place in held)))
                if roomy:
                    chain.append((" ", PLAIN))
            canvas.line(0, y, [(f"{route.vp}vp ", BOLD), *chain])
            met = len(held) == len(route.chain)
            state = ("√ met", bold("good")) if met else f"{len(held)}/{len(route.chain)}".rjust(5)
            canvas.right(y, [(f"own {route.own} ", DIM), state])
            canvas.clickable(0, y, canvas.width, 1, ("route", index))


class Techs(CardPanel[View]):
    TITLE = "Your techs"

    def draw(self, canvas: Canvas, model: View) -> None:
        techs = () if model.seat is None else model.position.players[model.seat].techs
        if not techs:
            canvas.write(0, 0, "No Upgrades yet.", DIM)
        self.draw_upgrades(canvas, 0, techs, priced=False)
