"""The pictures that the game's description names."""

from ...widgets.pictures.sprite import Sprite
from .pictures import DIE_SIZES, Face, blank_die, centred_on, picture


def sprite(name: str, owner: int | None) -> Sprite | None:
    """A die. It is blank if it has not been rolled, or if its face is somebody's own."""
    if not name:
        return None
    size, face = DIE_SIZES[0], Face(name.removeprefix("orange "), orange=name.startswith("orange "))
    drawn = picture(face, size.detail)
    return centred_on(blank_die(size), drawn) if drawn else blank_die(size)
