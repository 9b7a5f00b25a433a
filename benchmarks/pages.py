"""Every page in Chromium, at a phone's width and a desktop's, in light and dark.

It reports each page's weight with nothing cached, whatever scrolls sideways or is too small to tap, and what
axe-core finds. `npm install axe-core` gets that. It exits with 1 if anything is flawed or serious.

uv run --group test python benchmarks/pages.py node_modules/axe-core/axe.min.js --screenshots FOLDER
"""

import asyncio
import sys
import tempfile
from pathlib import Path

import click

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.browser import FLAWS, chromium, new_phone, sign_in, web_url
from support.games import table_at
from support.hosting import enrol, shared_table
from support.plugins import PLUGINS, installed_in
from support.ssh import Server
from support.stores import quick_store
from tabletui.core.registry import GAMES
from tabletui.play.people import admission
from tabletui.saves.hosted import chat

LOOKS = ((360, "light"), (360, "dark"), (1280, "light"), (1280, "dark"))
WEIGHT = "() => performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
SERIOUS = """async () => (await axe.run()).violations
  .filter((each) => ["serious", "critical"].includes(each.impact))
  .map((each) => `${each.id}: ${each.nodes[0].html.slice(0, 150)}`)"""
PANNING = """() => Math.max(
  0, ...[...document.querySelectorAll(".ground")].map((each) => each.scrollWidth - each.clientWidth))"""


def addresses(store):
    """By name, for somebody who is signed out and for Ann."""
    ann, gathering = enrol(store, "Ann"), shared_table(store, "rails", "Ann open open")
    own = {"home": "/", "lobby": "/lobby", "account": "/account", "refusal": "/nowhere"}
    own |= {"new": "/new/rails?friends", "gathering": f"/tables/{gathering.saved.code}"}
    for game, kind in list(GAMES.items()):
        own[f"{game}-rules"] = f"/rules/{game}"
        crowd = ",".join(["you", *["normal"] * (kind.about.players[-1] - 1)])
        for name, seats, share in (("early", "you,normal", 0.2), ("late", crowd, 0.85), ("over", crowd, 1)):
            own[f"{game}-{name}"] = f"/games/{table_at(store, game, seats, share=share, player=ann).saved.id}"
    own["terms"] = f"{own['rails-early']}#terms"
    own["log"] = f"{own['rails-over']}/log"
    for game in PLUGINS:
        GAMES[game.about.id] = game
        table = shared_table(store, game.about.id, "Ann Wilhelmina-Frederika")
        chat.say(store.database, table.saved.id, enrol(store, "Wilhelmina-Frederika"), "W", "Good luck!")
        own[game.about.id] = f"/tables/{table.saved.code}"
    return {"welcome": "/", "invitation": own["gathering"]}, own


async def look_at(page, url, axe, picture):
    await page.goto(url)
    weight, flaws = await page.evaluate(WEIGHT), list(page.errors)
    await page.evaluate(axe)
    if url.endswith("#terms"):
        await page.evaluate("document.getElementById('terms').showPopover()")
    for width, scheme in LOOKS:
        await page.set_viewport_size({"width": width, "height": 740})
        await page.emulate_media(color_scheme=scheme)
        flaws += [*await page.evaluate(FLAWS), *await page.evaluate(SERIOUS)]
        if pixels := await page.evaluate(PANNING):
            flaws.append(f"its map pans by {pixels} px")
        if picture:
            await page.screenshot(path=f"{picture}-{width}-{scheme}.png")
    return weight, dict.fromkeys(flaws)


async def survey(home, axe, screenshots, only):
    store, flawed = quick_store(home / "server" / "games.sqlite"), False
    signed_out, signed_in = addresses(store)
    cookie = admission.new_browser(store, enrol(store, "Ann"), "")
    plugins = installed_in(home, **{each.about.id: f"support.plugins:{each.__name__}" for each in PLUGINS})
    with Server(home, "--web", 0, environ=plugins) as server:
        url = web_url(server)
        async with chromium() as browser:
            for name, address in (signed_out | signed_in).items():
                if only not in name:
                    continue
                page = await new_phone(browser)
                if name in signed_in:
                    await sign_in(page, url, cookie)
                weight, flaws = await look_at(page, url + address, axe, screenshots and screenshots / name)
                await page.context.close()
                click.echo("\n    ".join([f"{name:<16}{weight / 1000:4.0f} KB", *flaws]))
                flawed = flawed or bool(flaws)
    return flawed


@click.command(help=__doc__)
@click.argument("axe", type=click.File())
@click.option("--screenshots", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", default="", help="The pages with this in their name.")
def main(axe, screenshots, only):
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(asyncio.run(survey(Path(folder), axe.read(), screenshots, only)))


if __name__ == "__main__":
    main()
