"""The entry points of the group `tabletui.games`, by which installed packages announce their games.

`importlib.metadata` would add about 30 ms to every start, so the few files that matter are read here.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

GROUP = "tabletui.games"
OURS = "tabletui"


class EntryPoint(NamedTuple):
    name: str  # the game's id
    target: str  # as `module:Class`
    package: str


def entry_points() -> list[EntryPoint]:
    """Those of every package on the import path. Of two copies of a package, the first counts."""
    found: dict[str, list[EntryPoint]] = {}
    for place, folder in _metadata_folders():
        package = folder.rpartition(".")[0].partition("-")[0].lower()
        # There may be hundreds, and making a Path takes longer than trying to open the file.
        path = f"{place}/{folder}/entry_points.txt"
        with suppress(OSError, UnicodeError), open(path, encoding="utf-8") as file:  # noqa: PTH123
            found.setdefault(package, [*_listed(file.read(), package)])
    if not found.get(OURS):
        found[OURS] = _of_the_checkout()
    return [each for package in found.values() for each in package]


def _metadata_folders() -> Iterator[tuple[str, str]]:
    for place in sys.path:
        # A folder of downloads must not add a game just because it is the working one.
        if os.path.isabs(place):  # noqa: PTH117
            with suppress(OSError):
                names = sorted(os.listdir(place))  # noqa: PTH208
                yield from ((place, name) for name in names if name.endswith((".dist-info", ".egg-info")))


def _listed(text: str, package: str) -> Iterator[EntryPoint]:
    section = ""
    for line in map(str.strip, text.splitlines()):
        if line.startswith("["):
            section = line.strip("[]")
        elif section == GROUP and "=" in line and not line.startswith("#"):
            name, _, target = line.partition("=")
            yield EntryPoint(name.strip(), target.strip(), package)


def _of_the_checkout() -> list[EntryPoint]:
    """Our own entry points, from pyproject.toml, since an editable install's may be out of date."""
    import tomllib

    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))["project"]
    return [EntryPoint(name, target, OURS) for name, target in project["entry-points"][GROUP].items()]
