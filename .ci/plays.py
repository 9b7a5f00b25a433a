"""Check that an installed `tabletui`, given as the argument, plays each game to its end.

The examples must be installed beside it.
"""

import os
import sys
import tempfile
from pathlib import Path

from support.terminal import Terminal
from tabletui.core.plugins import BUILT_IN

with tempfile.TemporaryDirectory() as home:
    os.chdir(home)
    Path("settings.toml").write_text('pace = "instant"')
    for game in BUILT_IN:
        with Terminal(home, "play", game, "--seats", "normal,easy", command=sys.argv[1:]) as terminal:
            terminal.wait_for("Rematch", 60)
            terminal.press("v", "Costliest")
            terminal.press("qp", "Step 0")
            terminal.press("b", "unofficial")
        print(f"The installed command plays {game}.")

    short_game = "play", "oh-hell", "--variant", "short", "--seats", "you,easy", "--seed", "1"
    with Terminal(home, *short_game, command=sys.argv[1:], TABLETUI_PLUGINS="on") as terminal:
        # A key that comes too soon after a new turn is dropped, so look before each.
        for _ in range(40):
            terminal.wait_for("Do it|Rematch", 60)
            terminal.settle()
            if "Rematch" in terminal.text:
                break
            terminal.send("\r")
        terminal.press("v", "Costliest")
    print("The installed command plays oh-hell by keys.")
