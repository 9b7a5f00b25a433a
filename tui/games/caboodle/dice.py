"""What the tray is told about its dice."""

from typing import NamedTuple

from .pictures import Face

COLUMNS, ROWS = 3, 2


class Die(NamedTuple):
    face: Face
    sets: tuple[str, ...]
    kept: bool = False
    counts: bool = False  # in the category under the cursor
    here: bool = False
    starred: bool = False
    unrest: float = 0.0  # from 1 as it is thrown, to 0 once it has settled
    blurred: bool = False  # it spins where it lies, too fast to show a face

    def tag(self, place: int) -> str:
        """The die's caption: the key that keeps it, and its marks."""
        pointer, star = "►" if self.here else "", "★" if self.starred else ""
        return f"{pointer}{place + 1}{' kept' if self.kept else ''}{star}"
