"""What went wrong with an outside bot, in words that are safe to print."""

from ...core.wording import printable

LINES_SHOWN = 8
LONGEST_SHOWN = 160  # characters of a line


class BotFault(Exception):
    """An outside bot broke the protocol. The cause is in our words, and anyone may see it.

    The details quote the bot, so they may hold its cards, or paths on its machine.
    """

    def __init__(self, name: str, cause: str, details: tuple[str, ...] = ()) -> None:
        super().__init__(name, cause, details)  # so that it can be sent from one process to another
        self.name, self.cause, self.details = name, cause, details

    @property
    def headline(self) -> str:
        return f"The bot {self.name} {self.cause}."

    def __str__(self) -> str:
        return "\n".join((self.headline, *self.details))


def plain(printed: bytes | str) -> str:
    """One short line, with nothing in it that a terminal would act on."""
    text = printed.decode(errors="replace") if isinstance(printed, bytes) else printed
    text = text.rstrip().replace("\t", "  ")
    if len(text) > LONGEST_SHOWN:
        text = f"{text[: LONGEST_SHOWN - 3]}..."
    return printable(text)


def last_lines(printed: bytes) -> list[str]:
    return [plain(line) for line in printed.splitlines() if line.strip()][-LINES_SHOWN:]
