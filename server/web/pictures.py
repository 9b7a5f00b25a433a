"""Pixel art and QR codes, as SVG."""

from collections import defaultdict
from functools import lru_cache
from itertools import groupby
from urllib.parse import quote

import segno
from aiohttp import web
from markupsafe import Markup

from ...core.registry import GAMES
from ...tui.games.looks import cover_of, sprite_of
from ...tui.widgets.pictures.sprite import Sprite

COVER = "cover"


@lru_cache(maxsize=1024)
def picture_url(game_id: str, name: str, owner: int | None = None) -> str:
    """Nothing, if the game has no such picture."""
    if _svg(game_id, name, owner) is None:
        return ""
    return f"/art/{game_id}/{quote(name or '-', safe='')}{'' if owner is None else f'?seat={owner}'}"


def cover_url(game_id: str) -> str:
    return f"/art/{quote(game_id, safe='')}/{COVER}"


async def picture(request: web.Request) -> web.Response:
    game_id, name, seat = request.match_info["game"], request.match_info["name"], request.query.get("seat")
    owner = int(seat) if seat in tuple("012345") else None
    if game_id not in GAMES or (svg := _svg(game_id, name.removeprefix("-"), owner)) is None:
        raise web.HTTPNotFound
    response = web.Response(text=svg, content_type="image/svg+xml")
    response.enable_compression()
    return response


@lru_cache(maxsize=64)
def qr_code(text: str) -> Markup:
    code = segno.make_qr(text)
    return Markup(code.svg_inline(light="#fff", omitsize=True, svgclass="qr", title="The link, as a QR code"))


@lru_cache(maxsize=1024)
def _svg(game_id: str, name: str, owner: int | None) -> str | None:
    if name == COVER:
        return _drawn(cover_of(game_id, pictures=True).sprites[-1])
    sprite = sprite_of(game_id, name, owner)
    return _drawn(sprite) if sprite else None


def _drawn(sprite: Sprite) -> str:
    """One path for each colour, of a stroke for each run of pixels."""
    runs = defaultdict[str, str](str)
    for y, row in enumerate(sprite.rows):
        x = 0
        for paint, run in groupby(row):
            length = len(list(run))
            if paint:
                runs[paint.colour.hex] += f"M{x} {y}h{length}"
            x += length
    paths = "".join(f'<path stroke="{colour}" d="{path}"/>' for colour, path in runs.items())
    size = f'width="{sprite.width}" height="{sprite.height}" viewBox="0 -.5 {sprite.width} {sprite.height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} shape-rendering="crispEdges">{paths}</svg>'
