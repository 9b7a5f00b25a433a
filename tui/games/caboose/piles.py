"""Everyone's penalty piles, with what the last round did to them."""

from typing import NamedTuple

from ....core.games.caboose.components import Card, Cards
from ....core.games.caboose.state import PenaltyPile
from ....core.grid import EAST, NORTH
from ....core.wording import count
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, GOOD, SELECTED, bold, seat_colour
from ...widgets.canvas import Canvas, Span, width_of
from ...widgets.names import short_name
from ...widgets.panel import Panel
from ...widgets.pictures.sprite import Sprite
from . import art
from .cards import card_label, card_picture, draw_penalty, face_down_label, number_ink, penalty_picture
from .stills import Flight

# The rows that a seat takes: with its cards as numbers, and as pictures.
SHORT, TALL = 2, 5
WIDE = 30  # columns, from which a name leaves room for what its seat did
PITCH = 6  # columns, from one picture in a pile to the next


class SeatModel(NamedTuple):
    name: str
    pile: PenaltyPile
    held: int
    hand: Cards | None = None  # a rival's, if it is open
    did: str = ""  # in its turn of the last round
    cancelled: tuple[int, ...] = ()  # the number of each pair that went in that turn
    flights: tuple[Flight, ...] = ()
    meeting: int | None = None  # the number of a pair that is about to go


class PilesModel(NamedTuple):
    seats: tuple[SeatModel, ...]
    turn: int | None
    pictures: bool


class Piles(Panel[PilesModel]):
    TITLE = "Penalty piles"

    def row_of(self, seat: int, seats: int) -> int:
        """The row of the screen on which this seat's cards lie."""
        rows = self.size.height // seats
        return self.content_region.y + seat * rows + (TALL // 2 if rows >= TALL else 1)

    def draw(self, canvas: Canvas, model: PilesModel) -> None:
        rows = canvas.height // len(model.seats)
        tall = model.pictures and rows >= TALL
        tops: list[int] = []
        for index, seat in enumerate(model.seats):
            y = index * rows
            if _draw_heading(canvas, y, index, model):
                seat = seat._replace(did="")
            if tall:
                tops.append(_draw_pictures(canvas, y + 1, seat))
            else:
                tops.append(_draw_numbers(canvas, y + 1, seat, model.pictures))
            canvas.clickable(0, y, canvas.width, rows, ("pile", index))
        for index, (seat, top) in enumerate(zip(model.seats, tops, strict=True)):
            for flight in seat.flights:
                if flight.progress < 0.5:
                    continue
                x = round((1 if flight.face_down else top) * (2 * flight.progress - 1))
                if tall:
                    draw_penalty(
                        canvas, x + 2, index * rows + 3, flight.number, flight.face_down, pictures=True
                    )
                else:
                    canvas.write(x, index * rows + 1, f"[{flight.number}]", SELECTED)


def _draw_heading(canvas: Canvas, y: int, index: int, model: PilesModel) -> bool:
    """Draw a seat's heading, and return whether there was room for what the seat did."""
    seat = model.seats[index]
    points: list[Span] = [
        (f"{seat.pile.points:>3}", BOLD),
        (" pt " if seat.pile.points == 1 else " pts", DIM),
    ]
    name = short_name(seat.name, canvas.width - width_of(points) - 1, [each.name for each in model.seats])
    canvas.line(0, y, [("►" if index == model.turn else " ", CURSOR), (name, bold(seat_colour(index)))])
    roomy = canvas.width >= WIDE and width_of([" ", name, " ", seat.did, *points]) <= canvas.width
    canvas.right(y, [(seat.did if roomy else "", CURSOR), *points])
    return roomy


def _draw_numbers(canvas: Canvas, y: int, seat: SeatModel, pictures: bool) -> int:
    """Draw a pile in one row, and return the column after its top card."""
    pile = seat.pile
    cards = [face_down_label(card.number) for card in pile.face_down]
    cards += [(f" {card.number}", number_ink(card.number, pictures)) for card in pile.face_up[:-1]]
    cards += [(f"[{card.number}]", number_ink(card.number, pictures)) for card in pile.face_up[-1:]]
    gone: list[Span] = []
    if number := seat.meeting:
        gone = [(" ★", CURSOR), (f"[{number}][{number}]", number_ink(number, pictures)), ("★", CURSOR)]
    elif len(seat.cancelled) == 1:
        gone = [(f" [{seat.cancelled[0]}][{seat.cancelled[0]}] gone", GOOD)]
    elif seat.cancelled:
        gone = [(f" {count(len(seat.cancelled), 'pair')} gone", GOOD)]
    hand = _hand_label(seat, canvas.width - 7, pictures)
    did: list[Span] = [(f" {seat.did}", CURSOR)] if seat.did else []
    both: list[Span] = [*did, (" ·", DIM), *hand] if did else hand
    # An open hand is needed to play. What has just changed comes next, and a count of cards last.
    choices: list[tuple[list[Span], list[Span]]] = [(gone, both), (gone, hand), ([], hand)]
    if not seat.hand:
        choices = [(gone, both), (gone, did), (gone, [])]
    spare = canvas.width - 1 - min(6, max(width_of(cards), 0 if gone else len("empty")))
    gone, hand = next((each for each in choices if width_of([*each[0], *each[1]]) <= spare), choices[-1])
    while len(cards) > 2 and width_of([*cards, *gone, *hand]) >= canvas.width:
        cards[:2] = [("…", DIM)]
    top = canvas.line(1, y, cards)
    canvas.line(top, y, gone if gone or cards else [("empty", FAINT)])
    canvas.right(y, hand)
    return top


def _hand_label(seat: SeatModel, width: int, pictures: bool) -> list[Span]:
    if not seat.hand:
        return [(f" hand {seat.held}", DIM)]
    cards = [
        (card_label(card) + ("╝" if card.curve else "═"), number_ink(card.number, pictures))
        for card in seat.hand
    ]
    if width_of([" holds ", *cards]) > width:
        cards = [(str(card.number), number_ink(card.number, pictures)) for card in seat.hand]
    if width_of([" holds ", *cards]) > width:
        cards[width - len(" holds …") :] = [("…", DIM)]
    return [(" holds ", DIM), *cards]


def _draw_pictures(canvas: Canvas, y: int, seat: SeatModel) -> int:
    """Fan a pile out with its top card last, and return the column after that."""
    pile, hand = seat.pile, seat.hand or ()
    pictures = [penalty_picture(card.number, face_down=True) for card in pile.face_down]
    pictures += [penalty_picture(card.number) for card in pile.face_up]
    hand_width = 9 * len(hand)
    if hand and canvas.width - hand_width > 3 * PITCH:
        for place, card in enumerate(hand):
            _draw_open_card(canvas, canvas.width - hand_width + 9 * place + 1, y, card)
    else:
        label = _hand_label(seat, canvas.width - 3 * PITCH, pictures=True)
        hand_width = width_of(label)
        canvas.right(y + 1, label)
    room = max(1, (canvas.width - hand_width - 2) // PITCH)
    gone = seat.cancelled[-1:] if room > 3 or room - 2 >= len(pictures) else ()
    shown, x = pictures[-max(1, room - (2 if gone or seat.meeting else 0)) :], 1
    if len(shown) < len(pictures):
        x = canvas.write(0, y + 1, "…", DIM) + 1
    for picture in shown:
        picture.draw(canvas, x, 2 * y)
        x += PITCH
    for place in range(len(pile.face_down) - (len(pictures) - len(shown))):
        canvas.write(x - PITCH * (len(shown) - place), y + 3, "▒" * 5, DIM)
    for number in gone:
        _vanishing_pair(number).draw(canvas, x, 2 * y)
        canvas.write(x, y + 3, f"{_pairs(seat.cancelled)} gone".center(11), GOOD)
    if number := seat.meeting:
        penalty_picture(number).draw(canvas, x, 2 * y)
        penalty_picture(number).draw(canvas, x + PITCH, 2 * y)
        art.SPARK.draw(canvas, x + PITCH - 2, 2 * y + 2)
    elif not pictures and not gone:
        canvas.box(1, y, 7, 4, FAINT)
        canvas.write(2, y + 1, "empty", FAINT)
    return x


def _pairs(numbers: tuple[int, ...]) -> str:
    return "pair" if len(numbers) == 1 else count(len(numbers), "pair")


def _vanishing_pair(number: int) -> Sprite:
    """A pair as it cancels: only the two numbers, with a spark where they met."""
    digit = art.DIGITS[number - 1].recoloured({art.PALETTE["k"]: art.IRON})
    return Sprite.block(11, 5).overlaid(digit, 0, 0).overlaid(art.SPARK, 4, 1).overlaid(digit, 8, 0)


def _draw_open_card(canvas: Canvas, x: int, y: int, card: Card) -> None:
    card_picture(card, (EAST, NORTH if card.curve else EAST), 8).draw(canvas, x, 2 * y)
    canvas.write(x, y, f"{card_label(card):<2}", number_ink(card.number, pictures=True))
