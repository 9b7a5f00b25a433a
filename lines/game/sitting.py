"""Playing a game, or watching one."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress

from ...core.base import Move
from ...core.description import Choice, said, totals
from ...core.game import BadInput
from ...core.log import Turn, in_full, seen_turns
from ...core.wording import listed
from ...play.client import Client
from ...play.lessons import Coaching, lesson_at, note_done
from ...play.questions import before_a_hint, before_resigning, before_undo
from ...play.summaries import why_it_will_not_count
from ...play.table.table import Table
from ...play.values import OPEN, USUAL_NAME
from ..dialogue import MOVED_ON, Back, Command, Dialogue, Leave, Outdated, raising
from .company import Company
from .heard import HeardLists
from .narration import Narration, foretold
from .position import Position

TURNS_IN_FULL = 2  # of a sitting, in which a player hears what they did as well as what they chose
TURNS_BETWEEN_SCORES = 4


class Sitting:
    def __init__(self, talk: Dialogue, client: Client, table: Table) -> None:
        self._talk, self._client, self._table = talk, client, table
        lesson = lesson_at(table)
        self._runner = client.runner(table, lambda: 0, lesson.script if lesson else ())
        self._coaching = Coaching(self._runner, lesson) if lesson else None
        self._company = Company(talk, client, self._runner) if table.saved.shared and client.link else None
        self._narration = Narration()
        self._heard = HeardLists()
        self._turns_asked = set[int]()  # each turn in which a move has been asked for
        self._changed = asyncio.Event()
        self._plan: tuple[int, Sequence[Move]] = 0, ()  # a hint's, with the step at which it was given
        self._beat_told: object = None
        self._failure_told: object = None
        self._must_sum_up = table.timeline.cursor > 0

    async def play(self) -> bool:
        """Play until the game ends, which returns True, or the player leaves it."""
        runner, table = self._runner, self._table
        runner.subscribe(self._changed.set)
        runner.subscribe(self._talk.wake)
        seats = zip(self._names(lower=True), table.saved.seats, strict=True)
        players = listed(name for name, seat in seats if seat.kind != OPEN)
        self._talk.say(f"{table.game.about.title}, with {players}. Type help for the commands.")
        if not table.is_saved:
            self._talk.say("This game is not being saved.")
        self._talk.say(why_it_will_not_count(table.saved))
        self._narration.skip_to(self._seen(), back=len(table.saved.seats))
        with ExitStack() as stack, suppress(Leave):
            running = asyncio.create_task(runner.run())
            stack.callback(running.cancel)
            running.add_done_callback(lambda _: self._changed.set())
            stack.enter_context(self._talk.offering(*self._commands()))
            if self._company:
                stack.enter_context(self._company.keeping())
            while not running.done():
                self._changed.clear()
                with suppress(Outdated):
                    await self._talk.take_a_step(self._step())
            running.result()  # which raises what it raised
            if runner.deleted:
                self._talk.say("That game has been deleted.")
            else:
                self._tell_the_news()
            return not runner.deleted
        return False

    async def _step(self) -> None:
        """Say what is new, and then ask whatever there is to ask, or wait."""
        runner, table, talk = self._runner, self._table, self._talk
        revision = table.saved.revision

        def stands() -> bool:
            return table.saved.revision == revision and not runner.ended

        try:
            if runner.presence.covered and not table.has_a_stand_in:
                name = table.saved.names[table.turn or 0]
                await talk.ask([f"Pass the keyboard to {name}, then press Enter."], lambda _: True, stands)
                runner.uncover()
                self._narration.skip_to(self._seen(), back=len(table.saved.seats))
                return
            self._tell_the_news()
            if await self._coach():
                return
            if runner.failure:
                await talk.ask([talk.words_for(runner.failure), "Enter: try again."], lambda _: True, stands)
                runner.wake()
            elif runner.awaits_a_choice:
                await self._ask_for_a_move(stands)
            elif self._company and not table.saved.finished and not runner.forced_move:
                position = self._position()
                with talk.offering(*position.commands(), watcher=self._tell_of_a_failure):
                    await self._company.wait(position)
            else:
                await self._changed.wait()
        except Back:
            if runner.presence.my_turn and table.can_step_back():
                await self._undo("")
            else:
                raise BadInput("there is nothing to back out of. Type leave to leave the game.") from None

    def _tell_of_a_failure(self) -> None:
        """Tell of a failure that comes while the player waits, as when the server cannot move a bot."""
        if (failure := self._runner.failure) and failure is not self._failure_told:
            self._failure_told = failure
            self._talk.notify(self._talk.words_for(failure))

    async def _ask_for_a_move(self, stands: Callable[[], bool]) -> None:
        position, revision = self._position(), self._table.saved.revision
        self._say_how_it_stands(position)
        position.plan = self._moves_planned()
        if not self._coaching:
            position.heard = self._heard
        if self._company:
            self._company.open_the_turn()
        plan = self._plan
        with self._talk.offering(*position.commands()):
            choice = await position.choose(lambda: stands() and self._plan is plan)
        if self._coaching and not self._coaching.allows(choice.moves):
            raise BadInput("a fair idea, but not for this lesson. Enter takes the lesson's choice.")
        cursor, seat = self._table.timeline.cursor, self._table.turn or 0
        if not self._runner.play(choice.moves[0], revision, choice.moves[1:]):
            raise BadInput(MOVED_ON)
        if len(self._turns_asked) > TURNS_IN_FULL and not self._coaching:
            self._spare_the_echo(choice, seat, cursor)

    def _say_how_it_stands(self, position: Position) -> None:
        """Sum up after a jump, and give the scores every few turns, since a listener has no board."""
        view = self._table.view(self._runner.presence.viewer)
        is_new_turn = view.turns_played not in self._turns_asked
        self._turns_asked.add(view.turns_played)
        if self._must_sum_up:
            position.sum_up()
        elif is_new_turn and len(self._turns_asked) % TURNS_BETWEEN_SCORES == 0 and not self._coaching:
            points = [score.total for score in self._table.game.standing(view).scores]
            self._talk.say(said(totals(points), self._names()) if any(points) else "")
        self._must_sum_up = False

    def _spare_the_echo(self, choice: Choice, seat: int, cursor: int) -> None:
        """Skip the events that repeat a choice made at `cursor`. A move with no label is told in full."""
        spelt = [str(move) for move in choice.moves]
        steps = self._table.timeline.played[cursor + 1 :][: len(spelt)]
        is_described = said(choice.label, self._names()).casefold() not in ("", spelt[0].casefold())
        if is_described and [step.move for step in steps] == spelt:
            events = tuple(event for step in steps for event in step.events)
            self._narration.leave_out(foretold(choice, seat, events))

    async def _coach(self) -> bool:
        """Say the lesson's next words. Return whether they were all that there is to this step."""
        if not (coaching := self._coaching):
            return False
        if (current := coaching.current()) is None:
            note_done(self._client, self._table)
            self._talk.say("Lesson done! Play on, or type leave.")
            self._coaching = None
            return False
        beat, move = current
        if beat is not self._beat_told:
            self._talk.say(f"Coach: {beat.say}")
            self._beat_told = beat
        if move is None:
            position = self._position()
            with self._talk.offering(*position.commands()):
                await self._talk.ask(["Enter: go on."], lambda line: position.look(line) if line else True)
            coaching.go_on()
        return move is None

    def _moves_planned(self) -> Sequence[Move]:
        """The rest of the lesson, or of a hint for as long as it is followed."""
        if self._coaching:
            return self._coaching.moves_left()
        since, plan = self._plan
        made = [step.move for step in self._table.timeline.played[since + 1 :]]
        follows = self._table.timeline.cursor >= since and made == list(map(str, plan[: len(made)]))
        return plan[len(made) :] if follows else ()

    def _names(self, *, lower: bool = False) -> tuple[str, ...]:
        """Each seat's name. Somebody who has the keyboard to themselves is "you"."""
        table, you = self._table, USUAL_NAME.lower() if lower else USUAL_NAME
        alone = table.people if len(table.people) == 1 else ()
        return tuple(you if seat in alone else name for seat, name in enumerate(table.saved.names))

    def _seen(self) -> list[Turn]:
        table = self._table
        return seen_turns(table.timeline, self._runner.presence.viewer, open_hands=table.saved.open_hands)

    def _position(self) -> Position:
        view, odds = self._table.view(self._runner.presence.viewer), self._client.settings.values.odds == "on"
        return Position(self._talk, self._table.game, view, self._names(), odds=odds)

    def _tell_the_news(self) -> None:
        table = self._table
        if not table.saved.waiting:
            own = () if table.has_a_stand_in else table.people
            self._talk.say(*self._narration.news(table.timeline, self._seen(), own, self._names()))
        for words, details in self._runner.outside_bots.new_faults():
            self._talk.say(words)
            for line in details:
                self._talk.console.quote(line)

    def _commands(self) -> list[Command]:
        return [
            Command("log", "w", "tells what happened in the last round, in full", self._last_round),
            Command("hint", "i", "gives the best moves, and makes the best the default", self._hint),
            Command("undo", "u", "takes back a choice", self._undo),
            Command("redo", "", "makes it again", self._redo),
            Command("resign", "", "gives up the game, or your seat before it begins", self._resign),
            Command("leave", "q", "leaves the game, which is saved", raising(Leave)),
        ]

    def _last_round(self, _: str) -> None:
        timeline, seen = self._table.timeline, [] if self._table.saved.waiting else self._seen()
        told = [in_full(timeline, turn, self._names()) for turn in seen[-len(self._table.saved.seats) - 1 :]]
        self._talk.say(*filter(None, told) if any(told) else ["Nothing has happened yet."])

    async def _hint(self, _: str) -> None:
        self._runner.check_hint()
        if await self._talk.confirm(before_a_hint(self._table)):
            with self._runner.changing() as table:
                if not table.take_hint():
                    return
            hints = await self._runner.hints()
            for place, hint in zip(("Best", "Second", "Third"), hints, strict=False):
                self._talk.say(f"{place}: {hint.reason}. {hint.value}.")
            self._plan = table.timeline.cursor, (hints[0].move, *hints[0].then)

    async def _undo(self, _: str) -> None:
        if await self._talk.confirm(before_undo(self._table)):
            with self._runner.changing() as table:
                was_undone = table.undo()
            self._tell_of_a_jump("Undone." if was_undone else MOVED_ON)

    def _redo(self, _: str) -> None:
        with self._runner.changing() as table:
            was_redone = table.redo()
        self._tell_of_a_jump("Redone." if was_redone else MOVED_ON)

    def _tell_of_a_jump(self, words: str) -> None:
        self._talk.say(words)
        self._narration.skip_to(self._seen())
        self._must_sum_up = True

    async def _resign(self, _: str) -> None:
        table, seat = self._table, self._table.own_seat
        while await self._talk.confirm(question := before_resigning(table, seat)):
            self._runner.catch_up()
            # Others play on meanwhile, and what was no loss may have become one.
            if before_resigning(table, seat) == question:
                was_waiting = table.saved.waiting
                with self._runner.changing():
                    table.resign(seat)
                if was_waiting:
                    raise Leave
                self._talk.say("Resigned.")
                return
            self._talk.say(MOVED_ON)
