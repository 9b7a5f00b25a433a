"""Imported once by the fork server, so that visitors share all this in memory and start at once."""

import gc
import pkgutil
from importlib import import_module

from ...core.bots.match import bot_of, play_out
from ...core.game import Setup
from ...core.registry import GAMES, open_box, released_boxes
from .. import screens
from ..games.registry import board_type

for _screen in pkgutil.walk_packages(screens.__path__, f"{screens.__name__}."):
    import_module(_screen.name)
for _game_id in GAMES:
    board_type(_game_id)
    released_boxes(_game_id)
    # One game fills the judges' tables, which each visitor would otherwise work out again.
    _game = open_box(_game_id).game
    list(play_out(_game, Setup(2, ""), [bot_of(_game, "normal")] * 2))

# Collecting garbage writes to every object, which would copy every shared page.
gc.freeze()
