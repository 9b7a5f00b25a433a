"""Check that an installed `tabletui`, given as the argument, plays each game to its end."""

import os
import sys
import tempfile
from pathlib import Path

from support.terminal import Terminal
from tabletui.core.registry import GAMES

with tempfile.TemporaryDirectory() as home:
    os.chdir(home)
    Path("settings.toml").write_text('pace = "instant"')
    for game in GAMES:
        with Terminal(home, "play", game, "--seats", "normal,easy", command=sys.argv[1:]) as terminal:
            terminal.wait_for("Rematch", 60)
            terminal.press("v", "Costliest")
            terminal.press("qp", "Step 0")
            terminal.press("b", "unofficial")
        print(f"The installed command plays {game}.")
