"""A rule book, a section at a time."""

from contextlib import suppress

from ...core.rule_book import ABOUT_THE_BOARD, sections
from ..dialogue import Back, Dialogue, Option
from ..speech import prose


async def read_rules(talk: Dialogue, game_id: str) -> None:
    book = {title: text for title, text in sections(game_id).items() if title != ABOUT_THE_BOARD}
    options = [
        Option([*book.values()], "All of it"),
        *(Option([text], title) for title, text in book.items()),
    ]
    with suppress(Back):
        for text in await talk.choose("Which part of the rules?", options):
            talk.say(*prose(text))
