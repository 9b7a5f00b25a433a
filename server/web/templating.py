"""The templates, and the names that all of them can use."""

from collections.abc import MutableMapping
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from jinja2 import Environment, PackageLoader, Template
from markdown_it import MarkdownIt
from markupsafe import Markup

from ...core.registry import GAMES
from ...core.rule_book import ABOUT_THE_BOARD, sections
from ...core.wording import listed
from ...play import summaries
from ...play.turn_times import terms_in_words, time_left
from ...play.values import SavedGame
from .pictures import cover_url, qr_code

STATIC = Path(__file__).with_name("static")


def address_of(saved: SavedGame) -> str:
    return f"/tables/{saved.code}" if saved.code else f"/games/{saved.id}"


@cache
def rule_book(game_id: str) -> Markup:
    text = "".join(text for title, text in sections(game_id).items() if title != ABOUT_THE_BOARD)
    html = MarkdownIt("js-default").render(text)
    # A diagram may be wider than a phone, and what scrolls must be within the keyboard's reach.
    return Markup(html.replace("<pre>", '<pre tabindex="0">'))


@cache
def template(name: str) -> Template:
    return _ENVIRONMENT.get_template(f"{name}.html")


_NAMES: dict[str, Any] = {
    "range": range,
    "games": GAMES,
    # In the address of each static file, so that a browser keeps it until it changes.
    "static_version": crc32(b"".join(file.read_bytes() for file in sorted(STATIC.iterdir()))),
    "address_of": address_of,
    "cover": cover_url,
    "rule_book": rule_book,
    "qr_code": qr_code,
    "listed": listed,
    "terms_in_words": terms_in_words,
    "time_left": time_left,
    "title": summaries.title,
    "status": summaries.status,
    "lineup": summaries.lineup,
    "age": summaries.age,
    "why_it_will_not_count": summaries.why_it_will_not_count,
}


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every page copies these, which is quicker from a plain dict than from Jinja's chain of maps."""
        return _NAMES


_ENVIRONMENT = _Environment(
    loader=PackageLoader("tabletui.server.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_NAMES["parts"] = template("parts").module
