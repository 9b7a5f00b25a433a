"""Talk in the lobby or at a table."""

from collections.abc import Generator
from contextlib import contextmanager, suppress

from ...core.game import BadInput
from ...play.shared.chat import Chat
from ...play.values import Message, StoreError
from ..dialogue import Back, Command, Dialogue, Option

RECALLED = 10  # messages


@contextmanager
def chatting(talk: Dialogue, chat: Chat, player: int) -> Generator[None]:
    """Meanwhile each new message is read out, and the player can answer."""
    heard: int | None = None  # the newest message's id

    def listen() -> None:
        nonlocal heard
        with suppress(StoreError):
            messages = chat.messages()
            for message in messages:
                if heard is not None and message.id > heard and message.player != player:
                    talk.notify(_quoted(message))
            heard = max([heard or 0, *(message.id for message in messages)])

    def say(text: str) -> None:
        chat.say(text)
        talk.say("Sent.")

    def recall(_: str) -> None:
        for line in [*map(_quoted, chat.messages()[-RECALLED:])] or ["Nobody has said anything yet."]:
            talk.console.quote(line)

    async def mute(_: str) -> None:
        muted, others = chat.muted(), chat.others()
        if not others:
            raise BadInput("nobody else is here, or has spoken")
        options = [Option(id, f"{'Unmute' if id in muted else 'Mute'} {name}") for id, name in others.items()]
        with suppress(Back):
            other = await talk.choose(
                "Whom? They are not told.", [*options, Option(0, "Nobody")], len(options)
            )
            if other:
                chat.set_muted(other, muted=other not in muted)

    commands = (
        Command("say", "/", "with your words after it, says them to those who are here", say),
        Command("chat", "", "reads the latest messages", recall),
        Command("mute", "", "hides somebody's messages and invitations", mute),
    )
    listen()
    with talk.offering(*commands, watcher=listen):
        yield


def _quoted(message: Message) -> str:
    return f"{message.name} says: {message.text}"
