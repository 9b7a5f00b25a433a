import subprocess
import sys

from tabletui.tui.games.registry import cover_of

IMPORTS = """
import sys
from tabletui.tui.games.registry import cover_of
cover_of(sys.argv[1])
print([name for name in sys.modules if name.endswith(sys.argv[1] + ".board") or name == "numpy"])
"""


def test_a_cover_has_two_sizes_and_needs_no_board():
    for game_id in ["caboodle"]:
        assert [(each.width, each.height) for each in cover_of(game_id)] == [(20, 12), (40, 24)]
        assert subprocess.check_output([sys.executable, "-c", IMPORTS, game_id], text=True) == "[]\n"
