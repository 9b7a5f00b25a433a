"""The track in pictures: cards laid across a meadow, and the caboose on them."""

from functools import lru_cache

from textual.geometry import Size

from .....core.chance import Chance
from .....core.games.caboose.track import Track
from .....core.grid import STEPS, WEST, Cell
from .....styles.inks import Paint, bold
from ....widgets.canvas import Canvas
from ....widgets.pictures.sprite import Sprite
from .. import art
from ..cards import ARROWS, card_label, card_picture, ghost_picture, number_ink
from .camera import Camera
from .track_model import TrackModel

ZOOMS = tuple(Size(size, size // 2) for size in (*art.SIZES, art.FAR))
LOWEST = 7  # rows, in which the track's bends can be followed
TITLE = "Track"  # written in a corner that no card covers, since the meadow has no border
ONE_PLANT_IN = 5  # cells
GHOST = bold(Paint(art.GOLD), Paint(art.MEADOW))
MARKED = bold(Paint(art.GOLD), Paint(art.BLACK))


def draw_track(canvas: Canvas, camera: Camera, model: TrackModel) -> None:
    track, size = model.track, camera.card.width
    table = _table(camera, track)
    canvas.letters[: table.height] = map(list, table.letters)
    canvas.inks[: table.height] = map(list, table.inks)
    end, heading = track.end
    x, y, width, height = camera.box(end)
    if ghost := model.ghost:
        ghost_picture(ghost.card, (ghost.heading_in, ghost.heading_out), size).draw(canvas, x, 2 * y)
        canvas.write(x, y, card_label(ghost.card), GHOST)
    else:
        canvas.write(x + width // 2, y + height // 2, ARROWS[heading], GHOST)
    for index, piece in enumerate(track.pieces):
        if not camera.glimpses(piece.cell):
            continue
        x, y, *_ = camera.box(piece.cell)
        label = card_label(piece.card) + ("•" if model.is_fresh(index) else "")
        ink = MARKED if index < model.doomed else number_ink(piece.card.number, pictures=True)
        canvas.write(x, y, f" {label} " if size > 8 else label.ljust(size // 4), ink)
        if piece == model.stop:
            canvas.write(x + width // 2 - 1, y + height // 2, f"({ARROWS[piece.heading_out]})", MARKED)
    _draw_caboose(canvas, camera, model)


@lru_cache(maxsize=1)
def _table(camera: Camera, track: Track) -> Canvas:
    """The meadow and the cards on it, which no cursor key changes."""
    canvas = Canvas(*camera.window.size)
    _draw_ground(canvas, camera, track)
    in_sight = [piece for piece in track.pieces if camera.glimpses(piece.cell)]
    for piece in in_sight:
        x, y, width, _ = camera.box(piece.cell)
        card_picture(piece.card, (piece.heading_in, piece.heading_out), width).draw(canvas, x, 2 * y)
    taken = [camera.box(cell) for cell in (track.end[0], *(piece.cell for piece in in_sight))]
    if not any(x < len(TITLE) + 2 and y <= 0 for x, y, _, _ in taken):
        canvas.write(2, 0, TITLE, bold(Paint(art.IVORY), Paint(art.MEADOW)))
    return canvas


def _draw_ground(canvas: Canvas, camera: Camera, track: Track) -> None:
    window, (width, height) = camera.window, camera.card
    canvas.fill(0, 0, window.width, window.height, Paint(art.MEADOW))
    for column in range(window.x // width, window.right // width + 1):
        for row in range(window.y // height, window.bottom // height + 1):
            if (column, row) != track.end[0] and (growing := _plant((column, row), width)):
                plant, across, down = growing
                x, y, *_ = camera.box((column, row))
                plant.draw(canvas, x + across, 2 * y + down)


@lru_cache(maxsize=1024)
def _plant(cell: Cell, size: int) -> tuple[Sprite, int, int] | None:
    """What grows in a cell, and where in it. It is always the same, which shows how the camera has moved."""
    chance = Chance(f"meadow {cell}")
    if not chance.below(ONE_PLANT_IN, "grows"):
        plant = chance.pick(art.SCENERY[size], "kind")
    elif size > 8:
        plant = art.TUFT
    else:
        return None
    return plant, chance.below(size - plant.width, "across"), chance.below(size - plant.height, "down")


def _draw_caboose(canvas: Canvas, camera: Camera, model: TrackModel) -> None:
    """Draw the caboose from the side, whichever way it runs, like a toy on a table."""
    piece, size = model.track.pieces[model.track.caboose], camera.card.width
    upright, tipped = art.CABOOSES[size]
    picture = tipped if model.tipped_by else upright
    if piece.heading_out == WEST:
        picture = picture.mirrored()
    x, y, *_ = camera.box(piece.cell)
    across, down = STEPS[piece.heading_out]
    travelled = round(size * model.onward)
    picture.draw(canvas, x + across * travelled, 2 * y + down * travelled)
