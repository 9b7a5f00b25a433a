"""The track in lines, for a terminal that cannot show pictures."""

from textual.geometry import Size

from .....styles.inks import CURSOR, DIM, FAINT, PLAIN, SELECTED, Ink, bold
from ....widgets.canvas import Canvas
from ..cards import ARROWS, NUMBER_HUES, Box, card_label, draw_rails
from .camera import Camera
from .track_model import TrackModel

ZOOMS = (Size(15, 7), Size(11, 5), Size(7, 3), Size(7, 2))
LOWEST = 5  # rows, in which the track's bends can be followed


def draw_track(canvas: Canvas, camera: Camera, model: TrackModel) -> None:
    track, (width, height) = model.track, camera.card
    for index, piece in enumerate(track.pieces):
        x, y, *_ = place = camera.box(piece.cell)
        hue = NUMBER_HUES[piece.card.number]
        if height > 3:
            canvas.box(*place, Ink(hue), fill=hue)
        else:
            canvas.fill(x, y, width - 1, height, hue)
        rails = DIM if index < track.caboose else PLAIN
        draw_rails(canvas, place, (piece.heading_in, piece.heading_out), rails.on(hue), piece.card.broken)
        label = card_label(piece.card) + ("•" if model.is_fresh(index) else "")
        canvas.write(
            x + 1 if width > 7 else x, y, label, SELECTED if index < model.doomed else bold(hue, hue)
        )
        if index == track.caboose:
            _draw_caboose(canvas, place, "×" if model.tipped_by else ARROWS[piece.heading_out])
        elif piece == model.stop:
            canvas.write(x + width // 2 - 1, y + height // 2, f"({ARROWS[piece.heading_out]})", CURSOR)
    end, heading = track.end
    x, y, *_ = place = camera.box(end)
    if ghost := model.ghost:
        draw_rails(canvas, place, (ghost.heading_in, ghost.heading_out), CURSOR, ghost.card.broken)
        canvas.write(x, y, card_label(ghost.card), CURSOR)
    else:
        canvas.write(x + width // 2, y + height // 2, ARROWS[heading], FAINT)


def _draw_caboose(canvas: Canvas, box: Box, sign: str) -> None:
    left, top, width, height = box
    x, y, face = left + width // 2, top + height // 2, f"[{sign}]"
    if height > 3:
        canvas.write(x - 1, y - 1, "┏━┓", bold("red", "red"))
        face = f" □{sign}□ "
    canvas.write(x - len(face) // 2, y, face, Ink("red", bold=True, reverse=True))
