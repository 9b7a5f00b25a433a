"""Imported once by the fork server, so that visitors share all this in memory and start at once."""

import gc
import pkgutil
from importlib import import_module

from ...core.registry import GAMES, open_box, released_boxes
from .. import screens
from ..boards import board_type

for _module in ("..run", "..cli.main", ".visitor"):
    import_module(_module, __package__)
for _page in pkgutil.iter_modules(screens.__path__):
    import_module(f".{_page.name}", screens.__name__)
WARMED = [(board_type(game), released_boxes(game), open_box(game).game.judges) for game in GAMES]

# Collecting garbage writes to every object, which would copy every shared page.
gc.freeze()
