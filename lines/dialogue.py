"""Asking the player something, and what they may type instead of an answer."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Generator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from ..core.game import BadInput
from ..core.wording import listed, sentence, stopped
from ..play.questions import Question
from ..play.values import StoreError
from .console import Console

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

QUOTED = 40  # characters of a wrong answer
SHORTEST_NAME = 2  # letters that take a choice by its first words, so that a stray key takes none
MOVED_ON = "The game had moved on, so that did nothing."


class Back(Exception):
    """The player has backed out of a question."""


class Leave(Exception):
    """The player has left a game or a puzzle."""


class Quit(Exception):
    """The player has quit, or their input has ended. Any message is the server's farewell."""


class Outdated(Exception):
    """The question no longer stands, as when the game has moved on."""


class NotUnderstood(BadInput):
    def __init__(self, line: str) -> None:
        super().__init__(f'"{line[:QUOTED]}" is not a choice or a command. Type a number, or help.')


class Option(NamedTuple, Generic[T_co]):
    value: T_co
    label: str


@dataclass(frozen=True)
class Command:
    word: str
    letter: str  # the key that does the same on a board, if there is one
    about: str
    run: Callable[[str], object]  # is given the rest of the line, and may be a coroutine


class Dialogue:
    def __init__(self, console: Console, in_words: Callable[[Exception], str] = str) -> None:
        """`in_words` gives as much of an error as this player may be told."""
        self.console, self.say, self._in_words = console, console.say, in_words
        self._commands: list[Command] = [
            Command("choices", "c", "repeats the question, with every choice", lambda _: self._repeat()),
            Command("back", "0", "goes back", raising(Back)),
            Command("help", "?", "lists these", lambda _: self._help()),
            Command("quit", "q", "ends tabletui, with everything saved", raising(Quit)),
        ]
        self._watchers: list[Callable[[], object]] = []
        self._listeners: list[Callable[[], object]] = []
        self._notices: list[str] = []
        self._question: Sequence[str] = ()
        self._has_left_choices_out = False
        self._lines_read = 0
        self._running: list[Command] = []  # whose own questions take their word as an answer
        self._tasks = set[asyncio.Task[None]]()
        self._woken = asyncio.Event()

    @contextmanager
    def offering(self, *commands: Command, watcher: Callable[[], object] | None = None) -> Generator[None]:
        """Meanwhile these commands work at every question, and `watcher` is called after each `wake`."""
        before = self._commands, self._watchers
        self._commands = [*commands, *self._commands]
        self._watchers = [*self._watchers, watcher] if watcher else self._watchers
        self.wake()
        try:
            yield
        finally:
            self._commands, self._watchers = before

    @contextmanager
    def on_news(self, listener: Callable[[], object]) -> Generator[None]:
        """Meanwhile call this as soon as a server has news, whether or not a question is open."""
        self._listeners.append(listener)
        try:
            yield
        finally:
            self._listeners.remove(listener)

    def take_news(self) -> None:
        for listener in self._listeners:
            listener()
        self.wake()

    def keep_running(self, work: Coroutine[Any, Any, None]) -> None:
        """Run some work in the background, until it ends or tabletui does."""
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def wake(self) -> None:
        """Have the open question call its watchers, and check that it still stands."""
        self._woken.set()

    def notify(self, words: str) -> None:
        """Say this, just as it is, as soon as that would break into no half-typed line."""
        self._notices.append(words)

    async def choose(
        self,
        question: str,
        options: Sequence[Option[T]],
        default: int = 0,
        otherwise: Callable[[str], T | None] | None = None,
        stands: Callable[[], bool] = lambda: True,
        to_say: int | None = None,
    ) -> T:
        """Ask with numbered choices. `otherwise` reads any other answer: None means that it dealt with it.

        Any choices after the first `to_say` are the same as last time, and are said only on request.
        """

        def read(line: str) -> T | None:
            if not line:
                return options[default].value
            if line.isdecimal():
                if len(line) > 3 or not 0 < int(line) <= len(options):
                    raise BadInput(f"there is no choice {line[:QUOTED]}; the last is {len(options)}")
                return options[int(line) - 1].value
            if otherwise:
                with suppress(NotUnderstood):
                    return otherwise(line)
            named = [n for n, each in enumerate(options) if each.label.casefold().startswith(line.casefold())]
            if not named or len(line) < SHORTEST_NAME:
                raise NotUnderstood(line)
            if len(named) > 1:
                raise BadInput(f"that could be choice {listed((n + 1 for n in named), 'or')}")
            return options[named[0]].value

        rows = [
            f"{number}{' or Enter' if number == default + 1 else ''}: {stopped(option.label)}"
            for number, option in enumerate(options, start=1)
        ]
        if len(options) == 1:
            rows = [f"Enter: {stopped(options[0].label)}"]
        briefly: Sequence[str] = ()
        if to_say and rows[to_say:]:
            tip = "" if self._has_left_choices_out else " Type c to hear them."
            briefly, self._has_left_choices_out = [question, *rows[:to_say], f"Others as before.{tip}"], True
        return await self.ask([question, *rows], read, stands, briefly=briefly)

    async def confirm(self, question: Question | None) -> bool:
        """Ask yes or no, with no as the default. With no question, the answer is yes."""
        if question is None:
            return True

        def read(line: str) -> bool:
            if line.casefold() not in ("y", "yes", "n", "no"):
                raise NotUnderstood(line)
            return line.casefold().startswith("y")

        options = [Option(True, question.yes), Option(False, question.no)]
        try:
            return await self.choose(f"{question.heading} {_one_line(question.text)}", options, 1, read)
        except Back:
            return False

    async def text(
        self, question: str, read: Callable[[str], T], default: T | None = None, so: str = ""
    ) -> T:
        """Ask for words, such as a name, which are never taken for a command. `so` says what Enter does."""
        self.say(f"{question} Press Enter alone {so or 'to go back'}.")
        while line := await self._line(lambda: True, listening=False):
            with self.reporting_errors():
                return read(line)
        if default is None:
            raise Back
        return default

    async def ask(
        self,
        question: Sequence[str],
        read: Callable[[str], T | None],
        stands: Callable[[], bool] = lambda: True,
        *,
        listening: bool = False,
        briefly: Sequence[str] = (),
    ) -> T:
        """Ask until `read` makes an answer of a line. While `listening`, news matters more than typing."""
        self.say(*briefly or question)
        while True:
            self._question = question
            line = await self._line(stands, listening=listening)
            with self.reporting_errors():
                if not await self._obey(line) and (answer := read(line)) is not None:
                    return answer
            # A command may have asked a question of its own.
            if self._question is not question and stands():
                self.say(*question)

    @contextmanager
    def reporting_errors(self) -> Generator[None]:
        try:
            yield
        except (BadInput, StoreError) as error:
            self.report(error)

    async def take_a_step(self, step: Awaitable[object]) -> None:
        """For a loop. An error that comes with nothing typed may last, so the next try waits for a line."""
        lines_read = self._lines_read
        try:
            await step
        except (BadInput, StoreError) as error:
            self.report(error)
            if self._lines_read == lines_read:
                await self.ask(["Enter: try again."], lambda _: True)

    def report(self, error: Exception) -> None:
        self.say(sentence(self.words_for(error)))

    def words_for(self, error: Exception) -> str:
        return _one_line(self._in_words(error))

    async def _line(self, stands: Callable[[], bool], *, listening: bool) -> str:
        console, may_speak = self.console, True
        while True:
            if self._woken.is_set():
                self._woken.clear()
                for watcher in self._watchers:
                    watcher()
            if may_speak:
                for notice in self._notices:
                    console.quote(notice)
                self._notices.clear()
                if not stands():
                    raise Outdated
            if console.lines:
                self._lines_read += 1
                return console.lines.popleft()
            if console.has_ended:
                raise Quit
            was_typing = console.is_typing
            await console.hear(self._woken)
            # An answer that was begun under this question must not be taken by the next.
            if was_typing and console.lines and not stands() and not self._command_in(console.lines[0]):
                console.lines.popleft()
                self.say(MOVED_ON)
            # Typing cannot be seen without a terminal, so news waits for the next line, unless it is awaited.
            may_speak = not console.is_typing and (console.sees_typing or (listening and not console.lines))

    def _command_in(self, line: str) -> Command | None:
        if word := line.partition(" ")[0].casefold():
            for command in self._commands:
                if word in (command.word, command.letter):
                    return None if command in self._running else command
        return None

    async def _obey(self, line: str) -> bool:
        if (command := self._command_in(line)) is None:
            return False
        self._running.append(command)
        try:
            if inspect.isawaitable(done := command.run(line.partition(" ")[2].strip())):
                await done
        finally:
            self._running.remove(command)
        return True

    def _repeat(self) -> None:
        self.say(*self._question)

    def _help(self) -> None:
        self.say("Type a choice's number, or its first word. Enter alone takes the one that says so.")
        taken = set[str]()  # a command hides any later one's word or letter
        for command in self._commands:
            names = [name for name in (command.word, command.letter) if name and name not in taken]
            taken.update(names)
            if names:
                self.say(f"{listed(names, 'or').replace('?', 'a question mark')}: {command.about}.")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def raising(kind: type[Exception]) -> Callable[[str], None]:
    """What a command runs if all that it does is end the question."""

    def run(_: str) -> None:
        raise kind

    return run
