"""What the menu imports, which is most of the time that it takes to start."""

import re
import sys

from support.games import table_at
from support.terminal import Terminal, linux_only
from tabletui.saves.store import Store

THE_COMMAND = """
import atexit, pathlib, sys
atexit.register(lambda: pathlib.Path({listing!r}).write_text(" ".join(sys.modules)))
from tabletui.__main__ import main
main()
"""
NOT_YET_NEEDED = re.compile(
    r"click|ssl|tomllib|webencodings|numpy|openskill|asyncssh|aiohttp|apprise"
    r"|tomlkit|regex|markdown_it|importlib\.metadata"
    r"|tabletui\.(server|lines|play\.table\.runner|play\.questions|tui\.screens\.(game|hosted|dialogs))"
    r"|tabletui\.core\.games\.\w+\.(?!lid|sheet)\w+|tabletui\.tui\.games\.\w+\.(?!cover)\w+"
)
MOST_OF_OURS = 135  # modules. Each takes about a thousandth of the start


@linux_only
def test_the_menu_imports_no_parser_rules_or_boards_even_with_a_game_to_continue(tmp_path):
    table_at(Store(tmp_path / "games.sqlite"), "rails", "you,normal", share=0)
    listing = tmp_path / "modules"
    with Terminal(
        tmp_path, "-c", THE_COMMAND.format(listing=str(listing)), command=(sys.executable,)
    ) as menu:
        menu.wait_for("(?s)Continue +Deck Learning.*Settings")
        menu.send("q")
        assert menu.exit_status() == 0
    modules = listing.read_text().split()
    assert [name for name in modules if NOT_YET_NEEDED.fullmatch(name)] == []
    assert sum(name.startswith("tabletui") for name in modules) <= MOST_OF_OURS
