"""Make the README's pictures from the real app, and its real pages.

uv run --group test python docs/pictures/make.py
"""

import asyncio
import re
import sys
import tempfile
from html import escape
from pathlib import Path

from tabletui.play.client import Client
from tabletui.saves.hosted.people import passes
from tabletui.saves.players import LOCAL
from tabletui.saves.store import Store
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.session import Session
from tabletui.tui.terminal.compositor import lines_of

HERE = Path(__file__).parent
sys.path.insert(0, str(HERE.parent.parent / "tests"))
from support.browser import chromium, new_phone, web_url  # noqa: E402
from support.games import table_at  # noqa: E402
from support.hosting import enrol  # noqa: E402
from support.ssh import Server  # noqa: E402
from support.ui import playing  # noqa: E402

WIDE, TALL = 9, 18  # a cell


def at_a_role(view):
    return view.position.phase == "role" and view.position.task is None


# The size of the window, the seats, how far into the game, and the step to wait for.
SCENES = {
    "caboose": ((110, 32), "you,normal,easy", 0.45, lambda view: not view.laid and len(view.hand) > 1),
    "caboodle": ((140, 45), "you,normal", 0.3, lambda view: view.position.rolls == 2),
    "rails": ((130, 40), "you,normal", 0.5, at_a_role),
}


def shapes(strips):
    """Textual's own screenshots draw half blocks with a font, which leaves gaps in the pixel art."""
    for row, strip in enumerate(strips):
        x, y = 0, row * TALL
        for text, style, _ in strip.simplify():
            back = style.bgcolor.get_truecolor().hex
            front = style.color.get_truecolor().hex if style.color else back
            if style.reverse:
                front, back = back, front
            yield f'<path d="M{x} {y}h{len(text) * WIDE}v{TALL}H{x}" fill="{back}"/>'
            for run in re.finditer(r"▀+|▄+|█+|[^▀▄█ ]+", text):
                left, width = x + run.start() * WIDE, len(run[0]) * WIDE
                if run[0][0] in "▀▄█":
                    top = y + TALL // 2 if "▄" in run[0] else y
                    height = TALL if "█" in run[0] else TALL // 2
                    yield f'<path d="M{left} {top}h{width}v{height}H{left}" fill="{front}"/>'
                else:
                    weight = ' font-weight="bold"' if style.bold else ""
                    place = f'x="{left}" y="{y + 14}" textLength="{width}"'
                    yield f'<text {place} fill="{front}"{weight}>{escape(run[0])}</text>'
            x += len(text) * WIDE


def save(name, player):
    columns, rows = player.app.size
    drawn = "\n".join(shapes(lines_of(player.screen, player.screen.region)))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {columns * WIDE} {rows * TALL}" '
        f'font-size="15" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" '
        f'shape-rendering="crispEdges">\n{drawn}\n</svg>\n'
    )
    (HERE / f"{name}.svg").write_text(svg, "utf-8")


async def main(home):
    for game, (size, seats, share, where) in SCENES.items():
        session = Session(Client(LOCAL, Store(home / "games.sqlite"), SettingsFile(None), home), home / "log")
        table = table_at(session.client.store, game, seats, share=share, where=where)
        async with playing(session, table, size) as player:
            await player.settle()
            save(game, player)


async def on_a_phone(home):
    store = Store(home / "server" / "games.sqlite")
    player = enrol(store, "Ann")
    with store.database.transaction(write=True) as sql:
        words = passes.issue(sql, player)
    with Server(home, "--web", 0) as server:
        async with chromium() as browser:
            page = await new_phone(browser, color_scheme="dark")
            await page.request.post(web_url(server), form={"pass": words})
            for game, (_, _, share, where) in SCENES.items():
                table = table_at(store, game, share=share / 2, where=where, player=player)
                await page.goto(f"{web_url(server)}/games/{table.saved.id}")
                await page.screenshot(path=HERE / f"{game}-phone.png")


with tempfile.TemporaryDirectory() as folder:
    asyncio.run(main(Path(folder)))
    asyncio.run(on_a_phone(Path(folder)))
