"""The track on the table."""

from typing import NamedTuple

from ....core.caboose.track import Piece, Track
from ....core.grid import Cell
from ....styles.inks import BOLD, CURSOR, DIM, FAINT, PLAIN, Ink, bold
from ...widgets.canvas import Canvas, Span, width_of
from ...widgets.panel import Panel
from .cards import ARROWS, NUMBER_HUES, card_label, draw_rails

CARD_SIZES = ((15, 7), (11, 5), (7, 3), (7, 2), (5, 1))


class TrackModel(NamedTuple):
    track: Track
    ghost: Piece | None  # the card that the cursor would lay
    fresh: int  # how many of the front cards were laid in the last round


class TrackGrid(Panel[TrackModel]):
    TITLE = "Track"

    def draw(self, canvas: Canvas, model: TrackModel) -> None:
        track, room = model.track, canvas.height - 1
        end, heading = track.end
        cells = [piece.cell for piece in track.pieces] + [end]
        # Show the whole track if cards of a fair size allow it, or else all that lies ahead of the caboose.
        tries = [(cells, size) for size in CARD_SIZES[:-1]]
        tries += [(cells[track.caboose :], size) for size in CARD_SIZES[2:]]
        shown, (width, height) = next((each for each in tries if _fits(*each, canvas.width, room)), tries[-1])
        columns, rows = (sorted(axis) for axis in zip(*shown, strict=True))
        left = _origin(columns[0] * width, (columns[-1] + 1) * width, end[0] * width, width, canvas.width)
        top = _origin(rows[0] * height, (rows[-1] + 1) * height, end[1] * height, height, room)

        def box(cell: Cell) -> tuple[int, int, int, int]:
            return cell[0] * width - left, cell[1] * height - top, width, height

        for index, piece in enumerate(track.pieces):
            x, y, *_ = place = box(piece.cell)
            hue = NUMBER_HUES[piece.card.number]
            if height > 3:
                canvas.box(*place, Ink(hue), fill=hue)
            else:
                for row in range(height):
                    canvas.write(x, y + row, " " * (width - 1), PLAIN.on(hue))
            rails = DIM if index < track.caboose else PLAIN
            draw_rails(canvas, place, (piece.heading_in, piece.heading_out), rails.on(hue), piece.card.broken)
            dot = "•" if height > 1 and index >= len(track.pieces) - model.fresh else ""
            canvas.write(x + 1 if width > 7 else x, y, card_label(piece.card) + dot, bold(hue, hue))
            if index == track.caboose:
                _draw_caboose(canvas, x + width // 2, y + height // 2, piece.heading_out, large=height > 3)
            canvas.clickable(*place, ("track", index))
        x, y, *_ = place = box(end)
        if ghost := model.ghost:
            draw_rails(canvas, place, (ghost.heading_in, ghost.heading_out), CURSOR, ghost.card.broken)
            canvas.write(x, y, card_label(ghost.card), CURSOR)
            canvas.clickable(*place, "ghost")
        else:
            canvas.write(x + width // 2, y + height // 2, ARROWS[heading], FAINT)
        canvas.write(0, room, " " * canvas.width)
        canvas.line(1, room, _strip(model, canvas.width - 2))


def _fits(cells: list[Cell], card: tuple[int, int], width: int, height: int) -> bool:
    columns, rows = zip(*cells, strict=True)
    across, down = max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
    return across * card[0] <= width and down * card[1] <= height


def _origin(low: int, high: int, front: int, card: int, window: int) -> int:
    """Centre the track if it fits. If not, show as much as can be with the front in sight."""
    centred = (low + high - window) // 2
    return centred if high - low <= window else max(front + card - window, min(centred, front))


def _draw_caboose(canvas: Canvas, x: int, y: int, heading: int, *, large: bool) -> None:
    if large:
        canvas.write(x - 1, y - 1, "┏━┓", bold("red", "red"))
    face = f" □{ARROWS[heading]}□ " if large else f"[{ARROWS[heading]}]"
    canvas.write(x - len(face) // 2, y, face, Ink("red", bold=True, reverse=True))


def _strip(model: TrackModel, width: int) -> list[Span]:
    """The order of the cards at a glance. When it is too long, its middle goes: the back is taken first."""
    track = model.track
    cards = [(f"{card_label(piece.card)} ", Ink(NUMBER_HUES[piece.card.number])) for piece in track.pieces]
    cards[track.caboose] = f"[{card_label(track.pieces[track.caboose].card)}] ", bold("red")
    if model.ghost:
        cards.append((f"({card_label(model.ghost.card)}) ", CURSOR))
    ending = [("front", DIM), (f"  room {track.room + bool(model.ghost)}", BOLD)]
    kept_back = min(5, track.caboose)
    while len(cards) > kept_back + 2 and width_of(["back ", *cards, *ending]) > width:
        cards[kept_back : kept_back + 2] = [("… ", DIM)]
    return [("back ", DIM), *cards, *ending]
