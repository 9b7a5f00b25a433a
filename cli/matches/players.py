"""The bots that `sim`, `balance` and `check` are given: each a level, or the path of an outside bot."""

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from multiprocessing.util import Finalize
from pathlib import Path

import click

from ...core.bots.levels import LEVELS, checked_level, uses_deep_judge
from ...core.game import BadInput
from ...core.registry import Box
from ...core.wording import listed
from ...play.outside.bot import OutsideBot
from ...play.outside.fault import BotFault
from ...play.outside.folder import is_a_program
from ...play.outside.match import Player
from ...saves.solutions import prepare

ANY_BOT = f"{listed(LEVELS, 'or')}, or a program's path, such as ./bot.py"


def is_a_path(bot: str) -> bool:
    return "/" in bot


def checked_bot(text: str) -> str:
    text = text.strip()
    if is_a_path(text) and text.isprintable():
        program_at(text)
        return text
    if text.lower() not in LEVELS:
        raise BadInput(f"there is no bot {text!r}; choose {ANY_BOT}")
    return text.lower()


def program_at(text: str) -> Path:
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (a shell leaves the ~ after a comma)
    if not os.path.isfile(path):  # noqa: PTH113 (`Path.is_file` raises for a name that is too long)
        raise BadInput(f"there is no bot at {text!r}: it is not a file")
    if not is_a_program(path):
        raise BadInput(f"the bot {text!r} is not executable; 'chmod +x' makes it so")
    return path


def prepare_for(bots: Iterable[str], box: Box, variant: str, folder: Path) -> Iterator[float]:
    """Load or solve the game's slow tables, if any of these bots needs them. `folder` is the cache."""
    if any(bot in LEVELS and uses_deep_judge(bot) for bot in bots):
        yield from prepare(box, variant, folder)


@cache
def player(bot: str, place: int) -> Player:
    """A level, or a running outside bot. Each of our processes starts one for each place, and keeps it."""
    if not is_a_path(bot):
        return checked_level(bot)
    started = OutsideBot(bot, program_at(bot))
    # Unlike `atexit`, this also runs in a pool's workers.
    Finalize(None, started.close, exitpriority=0)
    return started


@contextmanager
def failing_on_a_fault(where: str = "") -> Generator[None]:
    """Make a bot's fault the command's failure."""
    try:
        yield
    except BotFault as fault:
        lines = f"the bot {fault.name} {fault.cause}, {where}".removesuffix(", "), *fault.details
        raise click.ClickException("\n".join(lines)) from None
