"""The track on the table, and below it the order of its cards."""

from textual.geometry import Size

from .....styles.inks import BOLD, CURSOR, DIM, SELECTED, Ink, bold
from ....widgets.canvas import Canvas, Span, width_of
from ....widgets.panel import Panel
from ..cards import NUMBER_HUES, card_label, draw_penalty
from ..stills import Flight
from . import diagram, meadow
from .camera import Camera, aimed
from .track_model import TrackModel

ALARM = Ink("red", bold=True, reverse=True)


class TrackGrid(Panel[TrackModel]):
    TITLE = "Track"
    camera: Camera | None = None

    def draw(self, canvas: Canvas, model: TrackModel) -> None:
        window, style = Size(canvas.width, canvas.height - 1), meadow if model.pictures else diagram
        if window.height < style.LOWEST:  # as under a long note in a small window
            model = model.unrolled()
            camera = aimed(None, model.aim, model.turn, window, style.ZOOMS)
        else:
            camera = self.camera = aimed(self.camera, model.aim, model.turn, window, style.ZOOMS)
        style.draw_track(canvas, camera, model)
        for index, piece in enumerate(model.track.pieces):
            canvas.clickable(*camera.box(piece.cell), ("track", index))
        if model.ghost:
            canvas.clickable(*camera.box(model.ghost.cell), "ghost")
        _point_to_caboose(canvas, camera, model)
        if model.tipped_by:
            canvas.write(1, 0, f" {model.tipped_by} derailed! ", ALARM)
        for flight in model.flights:
            _draw_flight(canvas, camera, flight, model)
        _draw_order(canvas, model)


def _point_to_caboose(canvas: Canvas, camera: Camera, model: TrackModel) -> None:
    """Show which way the caboose lies, when a long run ahead has put it out of sight."""
    left, top, width, height = camera.box(model.track.pieces[model.track.caboose].cell)
    x, y, (columns, rows) = left + width // 2, top + height // 2, camera.window.size
    if 0 <= x < columns and 0 <= y < rows:
        return
    arrow = "▲" if y < 0 else "▼" if y >= rows else "◄" if x < 0 else "►"
    sign = f" {arrow} caboose "
    x, y = max(0, min(x - len(sign) // 2, columns - len(sign))), max(0, min(y, rows - 1))
    canvas.write(x, y, sign, ALARM)


def _draw_flight(canvas: Canvas, camera: Camera, flight: Flight, model: TrackModel) -> None:
    """Draw a penalty card as it leaves by the right edge, towards the piles."""
    if flight.progress >= 0.5:
        return
    x, y = canvas.width // 2, 0
    if flight.source is not None:
        left, top, width, height = camera.box(flight.source)
        x = max(0, min(left + width // 2, canvas.width))
        y = max(0, min(top + height // 2, canvas.height))
    share = 2 * flight.progress
    x, y = round(x + (canvas.width - x) * share), round(y + (model.pile_row - y) * share)
    draw_penalty(canvas, x, y, flight.number, flight.face_down, pictures=model.pictures)


def _draw_order(canvas: Canvas, model: TrackModel) -> None:
    """The cards from back to front. When they are too many, the middle goes: the back is taken first."""
    track, row = model.track, canvas.height - 1
    cards: list[Span] = []
    for index, piece in enumerate(track.pieces):
        label = card_label(piece.card)
        if index == track.caboose:
            cards.append((f"[{label}]", bold("red")))
        else:
            cards.append((label, SELECTED if index < model.doomed else Ink(NUMBER_HUES[piece.card.number])))
    room = [("room ", DIM), (f"{track.room + bool(model.ghost):<2}", BOLD)]
    ghost = f"({card_label(model.ghost.card)})" if model.ghost else ""
    front: list[Span] = [(f"{ghost:<5}", CURSOR)]
    kept_back = min(5, track.caboose)
    spare = canvas.width - width_of([" back ", *front, *room])
    excess = sum(len(label) + 1 for label, _ in cards) - spare
    while len(cards) > kept_back + 2 and excess > 0:
        (first, _), (second, _) = cards[kept_back : kept_back + 2]
        excess -= len(first) + len(second)
        cards[kept_back : kept_back + 2] = [("…", DIM)]
    canvas.write(0, row, " " * canvas.width)
    x = canvas.write(1, row, "back ", DIM)
    for card in cards:
        x = canvas.write(x, row, *card) + 1
    canvas.line(x, row, front)
    canvas.right(row, room)
