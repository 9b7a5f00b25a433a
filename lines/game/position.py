"""One position of a game: asking for a move in it, and looking at it. A game and a puzzle share this."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ...core.base import Move
from ...core.description import Choice, Choices, Group, Pick, said
from ...core.following import moves_followed, planned_pick
from ...core.game import AnyGame, BadInput, IllegalMove
from ...core.wording import listed, stopped
from ...play.questions import Question
from ..dialogue import Back, Command, Dialogue, NotUnderstood, Option
from .heard import HeardLists
from .rules import read_rules
from .telling import Teller

Entry = Choice | Pick | Group


class Position:
    def __init__(self, talk: Dialogue, game: AnyGame, view: Any, names: Sequence[str], *, odds: bool) -> None:
        self._talk, self._game, self._view, self._names, self._odds = talk, game, view, names, odds
        self._description = game.describe(view)
        self._teller = Teller(self._description, names)
        self._listed: Choices = ()
        self.plan: Sequence[Move] = ()  # of a hint or a lesson, which the defaults then follow
        self.heard = HeardLists()  # a sitting's positions share one

    def commands(self) -> list[Command]:
        """The commands that only look, and so work whoever's turn it is."""
        things = f"{self._teller.panel_names()}, or a card or other thing by its name"
        return [
            Command("summary", "s", "says how the game stands", lambda _: self.sum_up()),
            Command("scores", "", "gives each score, and its parts", lambda _: self._scores()),
            Command("inspect", "x", f"tells of {things}. The name alone does the same", self.look),
            Command("what", "", "with a number, tells more of that choice", self._what),
            Command("why", "", "says why other things cannot be chosen", lambda _: self._why()),
            Command(
                "rules", "b", "opens the rule book", lambda _: read_rules(self._talk, self._game.about.id)
            ),
        ]

    def sum_up(self) -> None:
        self._talk.say(said(self._description.summary, self._names))

    def look(self, words: str) -> None:
        if not words:
            self._talk.say(f"Name {self._teller.panel_names()}, or one thing in them.")
        elif (lines := self._teller.about(words)) is None:
            raise NotUnderstood(words)
        else:
            self._talk.say(*lines, *self._choices_about(words))

    def _choices_about(self, words: str) -> Iterator[str]:
        """The numbered choices that concern the thing named, so that looking at it leads to playing it."""
        with suppress(BadInput):  # a panel's name may begin several things' names
            item = self._teller.named(words)
            for number, entry in enumerate(_offered(self._listed), start=1):
                if item and not isinstance(entry, Pick) and entry.subject == item.id:
                    yield f"Choice {number}: {stopped(self._label(entry))}"

    async def choose(self, stands: Callable[[], bool]) -> Choice:
        """Ask until the player has made one choice."""
        question = said(self._description.question, self._names)
        return await self._choose_among(question, self._game.choices(self._view), stands)

    async def _choose_among(self, question: str, choices: Choices, stands: Callable[[], bool]) -> Choice:
        offered = _offered(choices)
        options = [Option(each, self._label(each)) for each in offered]
        while True:
            self._listed = choices
            matches = [moves_followed(each, self.plan) for each in offered] if self.plan else [0]
            default = matches.index(max(matches))
            # Odds and prices are weighed against each other, so they are said even if they have not changed.
            weighed = [n for n, each in enumerate(options) if re.search(r"\d", each.label)]
            to_say = self.heard.note(question, [each.label for each in options], max([default, *weighed]) + 1)
            entry = await self._talk.choose(question, options, default, self._read, stands, to_say)
            with suppress(Back):
                if isinstance(entry, Group):
                    return await self._choose_among(
                        said(entry.question, self._names), entry.choices(), stands
                    )
                choice = await self._pick(entry, stands) if isinstance(entry, Pick) else entry
                warning = choice.objection and Question(choice.objection, "Go on?", "Yes", "No")
                if await self._talk.confirm(warning or None):
                    return choice

    def _label(self, entry: Entry) -> str:
        label = said(entry.label, self._names)
        if isinstance(entry, Choice) and entry.effect and (self._odds or not entry.tells_odds):
            return f"{label}: {said(entry.effect, self._names)}"
        return label

    def _read(self, line: str) -> Choice | None:
        """A move as an export spells it, or else something to look at."""
        try:
            return Choice((), (self._game.parse(line),))
        except IllegalMove:
            self.look(line)
        return None

    async def _pick(self, pick: Pick, stands: Callable[[], bool]) -> Choice:
        planned = planned_pick(pick, self.plan)
        usual = pick.usual if planned is None else planned

        def read(line: str) -> Choice | None:
            if line.casefold() in ("", "none", "all"):
                places = {"": usual, "none": frozenset[int]()}.get(
                    line.casefold(), frozenset(range(len(pick.items)))
                )
            elif re.fullmatch(r"[\d ,]+", line):
                # With fewer than ten items, "135" can only mean three of them.
                numbers = re.findall(r"\d" if len(pick.items) < 10 else r"\d+", line)
                places = frozenset(int(number) - 1 for number in numbers)
            else:
                return self._read(line)
            if not places <= set(range(len(pick.items))):
                raise BadInput(f"the numbers go from 1 to {len(pick.items)}")
            if not (choice := pick.choice(places)).moves:
                raise BadInput(choice.objection)
            return choice

        items = ", ".join(f"{n} {said(item.name, self._names)}" for n, item in enumerate(pick.items, start=1))
        default = listed(place + 1 for place in sorted(usual)) if usual else "none"
        question = [
            said(pick.question, self._names),
            f"{items}.",
            f"Type their numbers, or none. Enter: {default}.",
        ]
        return await self._talk.ask(question, read, stands)

    def _scores(self) -> None:
        for name, score in zip(self._names, self._game.standing(self._view).scores, strict=True):
            parts = [f"{label} {points}" for label, points in score.parts if points and len(score.parts) > 1]
            self._talk.say(f"{name}: {score.total}." + (f" {', '.join(parts)}." if parts else ""))

    def _what(self, number: str) -> None:
        offered = _offered(self._listed)
        if not (number.isdecimal() and len(number) < 4 and 0 < int(number) <= len(offered)):
            raise BadInput("give a choice's number, as in: what 1")
        entry = offered[int(number) - 1]
        self._talk.say(stopped(self._label(entry)))
        if isinstance(entry, Group):
            self._talk.say(*(stopped(self._label(each)) for each in entry.choices()))
        if not isinstance(entry, Pick) and (item := self._teller.subject(entry.subject)):
            self._talk.say(*self._teller.details(item))

    def _why(self) -> None:
        refused = [each for each in self._listed if isinstance(each, Choice) and not each.moves]
        reasons = [f"{said(each.label, self._names)}: {each.objection}" for each in refused]
        self._talk.say(*reasons or ["Nothing is ruled out just now."])


def _offered(choices: Choices) -> list[Entry]:
    return [each for each in choices if not isinstance(each, Choice) or each.moves]
