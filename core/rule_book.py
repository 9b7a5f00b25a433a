"""A game's rule book, which is Markdown."""

import re
from inspect import cleandoc

from .registry import GAMES

# How the book marks a ruling of our own. Its first section says so, and help shows a section alone.
OUR_RULING = re.compile(r"\s\*\((?:all )?ours\)\*")
ABOUT_THE_BOARD = "Reading the table"  # the section that is only for the terminal's own board


def rules_text(game_id: str) -> str:
    game = GAMES[game_id]
    if game.rule_book:
        return game.rule_book.read_text("utf-8")
    return f"# {game.about.title}\n\n{cleandoc(game.__doc__ or game.about.blurb)}\n"


def sections(game_id: str) -> dict[str, str]:
    """Each section, with its heading, by that heading."""
    first, *others = filter(None, re.split(r"(?m)^(?=#+ )", rules_text(game_id)))
    parts = first, *(OUR_RULING.sub("", part) for part in others)
    return {part.partition("\n")[0].lstrip("# "): part for part in parts}
