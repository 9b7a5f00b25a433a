"""Make the README's pictures from the real app.

uv run --group test python docs/pictures/make.py
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from tabletui.core.rails.state import Hauling
from tabletui.saves.players import LOCAL
from tabletui.saves.settings import SettingsFile
from tabletui.saves.store import Store
from tabletui.tui.session import Session

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent.parent / "tests"))
from support.games import table_at  # noqa: E402
from support.ui import playing  # noqa: E402

# The size of the window, how far into the game, and the step to wait for.
SCENES = {
    "caboose": ((80, 24), 0.25, lambda view: not view.laid and len(view.hand) > 1),
    "caboodle": ((80, 24), 0.3, lambda view: view.position.rolls == 2),
    "rails": ((130, 40), 0.3, lambda view: isinstance(view.position.task, Hauling)),
}


async def main(home):
    for game, (size, share, where) in SCENES.items():
        session = Session(LOCAL, Store(home / "games.sqlite"), SettingsFile(None), home, home / "log")
        async with playing(session, table_at(session.store, game, share=share, where=where), size) as player:
            (HERE / f"{game}.svg").write_text(player.app.export_screenshot(title="tabletui"), "utf-8")


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(Path(folder)))
