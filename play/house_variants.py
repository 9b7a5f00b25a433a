"""The components files in a server's `components/` folder, each of which is offered as a variant."""

import re
from pathlib import Path

from msgspec import Struct

from ..core.game import BadInput
from ..core.registry import Box, open_box
from ..saves.files import read_text

ABOUT_A_HOUSE_VARIANT = "The whole game, with the host's own components. Not in records."
NAME = re.compile(r"\w[\w .+-]{0,23}(?<! )")  # which is safe to show, and fits the form
GAME = re.compile(r"""^[ \t]*game[ \t]*=[ \t]*["']([\w-]+)""", re.IGNORECASE | re.MULTILINE)


class HouseVariant(Struct, frozen=True):
    name: str  # its file's, without .toml
    box: Box


class HouseVariants:
    """The folder's variants. A file is read again when it changes, so a host need not restart."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._read: dict[tuple[Path, int], HouseVariant | str] = {}

    def of_game(self, game_id: str) -> list[HouseVariant]:
        found = (each for each in self._files().values() if isinstance(each, HouseVariant))
        return [each for each in found if each.box.game.about.id == game_id]

    def problems(self) -> dict[tuple[Path, int], str]:
        """Why each bad file is skipped, by its path and the time when it last changed."""
        return {file: each for file, each in self._files().items() if isinstance(each, str)}

    def _files(self) -> dict[tuple[Path, int], HouseVariant | str]:
        try:
            paths = sorted(self._folder.iterdir()) if self._folder else []
        except OSError:
            paths = []
        files = [(path, _changed_at(path)) for path in paths if not path.name.startswith(".")]
        self._read = {file: self._read.get(file) or _variant_or_problem(file[0]) for file in files}
        return self._read


def _changed_at(path: Path) -> int:
    try:
        return path.stat().st_ctime_ns
    except OSError:
        return 0


def _variant_or_problem(path: Path) -> HouseVariant | str:
    try:
        return _variant(path)
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    except BadInput as error:
        return " ".join(str(error).split())


def _variant(path: Path) -> HouseVariant:
    if path.suffix != ".toml" or not path.is_file():
        raise BadInput("it is not a file whose name ends in .toml")
    if not NAME.fullmatch(path.stem):
        raise BadInput("give it a name of up to 24 letters, digits, spaces and hyphens")
    with path.open("rb") as file:
        text = read_text(file)
    if not (game := GAME.search(text)):
        raise BadInput('it needs a line that names its game, such as game = "caboose"')
    box = open_box(game[1].lower(), text)
    if path.stem.casefold() in box.game.about.variants:
        raise BadInput("its game has a variant of that name already")
    return HouseVariant(path.stem, box)
