"""What other people add to a table: waiting for them, inviting them, their talk, and the clock."""

import asyncio
import time
from collections.abc import Generator
from contextlib import contextmanager, suppress

from ...core.game import BadInput
from ...core.wording import count, listed
from ...play.client import Client
from ...play.table.presence import WARNS_AT
from ...play.table.runner import TableRunner
from ...play.table.table import Table
from ...play.values import OPEN, StoreError
from ..dialogue import Back, Command, Dialogue, Option
from ..speech import duration, speakable
from .chat import chatting
from .position import Position


class Company:
    def __init__(self, talk: Dialogue, client: Client, runner: TableRunner) -> None:
        self._talk, self._client, self._runner, self._table = talk, client, runner, runner.table
        self._alarm: asyncio.TimerHandle | None = None
        self._warned_in: int | None = None  # a turn. Its deadline moves whenever a pause is given back
        self._turn_opened: int | None = None
        self._told = ""  # how things stand, as last said
        self._watchers: list[str] = []  # as last said
        self._seats = self._table.saved.seats  # as last known

    @contextmanager
    def keeping(self) -> Generator[None]:
        commands = (
            Command("time", "", "says how long is left of this turn", lambda _: self._say_the_time()),
            Command("invite", "", "fills an open seat with a member, or a bot", self._fill_a_seat),
            Command("watchers", "", "says who is watching", lambda _: self._say_who_is_watching()),
        )
        if house := self._client.lobby.house_variant_at(self._table.saved):
            self._talk.say(f"This table plays the host's {house}.")
        with self._talk.reporting_errors(), self._runner.changing() as table:
            table.take_seat_back()  # whoever opens a table has returned to it
        with (
            chatting(self._talk, self._client.chat(self._table), self._client.player),
            self._talk.offering(*commands, watcher=self._watch_the_clock),
            self._talk.offering(watcher=self._tell_of_new_watchers),
            self._talk.offering(watcher=self._tell_of_changed_seats),
            self._talk.on_news(self._runner.catch_up),
        ):
            try:
                yield
            finally:
                if self._alarm:
                    self._alarm.cancel()

    def open_the_turn(self) -> None:
        turn, self._told = self._table.view(None).turns_played, ""
        if turn != self._turn_opened and self._table.saved.has_other_players:
            self._talk.say("Your turn.")
        self._turn_opened = turn

    async def wait(self, position: Position) -> None:
        """Wait until something changes. Meanwhile the player can look at the game, and talk."""
        table, state, words = self._table, self._state(), self._how_things_stand()

        def read(line: str) -> bool | None:
            if table.has_a_stand_in and not line:
                with self._runner.changing():
                    table.take_seat_back()
                return True
            if line.isdecimal() or not line:
                raise BadInput(self._how_things_stand() or "it is not your turn")
            return position.look(line)

        question, self._told = [words] if words != self._told else [], words or self._told
        await self._talk.ask(question, read, lambda: self._state() == state, listening=True)

    def _state(self) -> object:
        return self._table.saved.revision, self._how_things_stand(), self._runner.ended

    def _how_things_stand(self) -> str:
        table, presence, saved = self._table, self._runner.presence, self._table.saved
        if saved.waiting:
            return self._about_the_wait()
        if words := presence.about_the_stand_in():
            return f"{words} Enter: take your seat back."
        if presence.is_paused:
            return "Paused. The game goes on when one of its players returns."
        if table.turn is None or table.bot_to_move:
            return ""
        return f"{saved.names[table.turn]} {presence.about_the_absentee() or 'is choosing.'}"

    def _about_the_wait(self) -> str:
        """Who is here and who is not. A link or a command ends its line, so that it can be copied."""
        table, lobby = self._table, self._client.lobby
        empty = [seat for seat in table.saved.seats if seat.kind == OPEN]
        here = listed(seat.name for seat in table.saved.seats if seat.kind != OPEN)
        words = f"Waiting for players, with {count(len(empty), 'open seat')}. At the table: {here}."
        if invited := [self._client.name_of(seat.kept_for) for seat in empty if seat.kept_for]:
            words += f" Invited: {listed(invited)}."
        if table.people:
            words += " Type invite to fill a seat."
        if link := lobby.link_to_send(table):
            words += f"\nIn a browser, its link is: {link}"
        return f"{words}\nA friend joins with: {lobby.line_to_send(table)}"

    def _say_who_is_watching(self) -> None:
        self._talk.say(f"Watching: {listed(self._runner.presence.watchers) or 'nobody else'}.")

    def _tell_of_changed_seats(self) -> None:
        """Tell of renames and stand-ins, so that no move is told under an unknown name."""
        known, self._seats = self._seats, self._table.saved.seats
        for was, seat in zip(known, self._seats, strict=True):
            if self._table.saved.finished or seat.player != was.player or seat.player == self._table.player:
                continue
            if seat.is_person and seat.name != was.name:
                self._talk.notify(speakable(f"{was.name} is now called {seat.name}."))
            if seat.stand_in and not was.stand_in:
                self._talk.notify(speakable(f"A bot stands in for {seat.name}."))
            elif was.stand_in and not seat.stand_in:
                self._talk.notify(speakable(f"{seat.name} is back."))

    def _tell_of_new_watchers(self) -> None:
        known, self._watchers = self._watchers, self._runner.presence.watchers
        if new := [name for name in self._watchers if name not in known]:
            self._talk.notify(speakable(f"{listed(new)} {'is' if len(new) == 1 else 'are'} watching."))

    def _say_the_time(self) -> None:
        if (left := self._runner.presence.time_left(time.time())) is None:
            self._talk.say("No clock is running.")
        elif left.state in ("paused", "stopped"):
            self._talk.say(f"The clock is {left.state}.")
        else:
            self._talk.say(f"{duration(left.seconds)} left of this turn.")

    def _watch_the_clock(self) -> None:
        presence, table = self._runner.presence, self._table
        if self._alarm:
            self._alarm.cancel()
        with suppress(StoreError):
            presence.read_the_clock()
        left = presence.time_left(time.time())
        if left is None or left.state != "running" or table.turn not in table.people:
            return
        if not presence.must_hurry(left.seconds):
            until_then = left.seconds - WARNS_AT * table.saved.turn_seconds
            self._alarm = asyncio.get_running_loop().call_later(until_then, self._talk.wake)
        elif self._warned_in != (turn := table.view(None).turns_played):
            self._warned_in = turn
            self._talk.notify(f"Hurry! {duration(left.seconds)} left.")

    async def _fill_a_seat(self, _: str) -> None:
        table, lobby = self._table, self._client.lobby
        if not (table.saved.waiting and table.people):
            raise BadInput("you have no open seat to fill")
        kept = [seat.kept_for for seat in table.saved.seats if seat.kept_for]
        options = [
            *(
                Option(("invite", each.player), f"Invite {each.label}")
                for each in lobby.people_to_invite(table)
            ),
            Option(("name", 0), "Name somebody else to invite"),
            Option(("bot", 0), "Seat a bot"),
            *(
                Option(("free", each), f"Stop keeping a seat for {self._client.name_of(each)}")
                for each in kept
            ),
            Option(("", 0), "Keep waiting"),
        ]
        with suppress(Back):
            action, player = await self._talk.choose("What of the open seats?", options, len(options) - 1)
            if action == "name":
                action, player = "invite", await self._talk.text("What is their name?", lobby.member_named)
            with self._runner.changing():
                if action == "invite":
                    lobby.invite(table, player)
                elif action == "free":
                    lobby.uninvite(table, player)
                elif action == "bot":
                    table.seat_a_bot()


@contextmanager
def hearing_of_a_rematch(talk: Dialogue, client: Client, finished: Table) -> Generator[None]:
    """Meanwhile a watcher is told, once, that there is a rematch to follow."""
    told = False

    def watch() -> None:
        nonlocal told
        with suppress(StoreError):
            if not told and (told := client.lobby.has_a_rematch(finished)):
                talk.notify("There is a rematch. Type watch to follow it.")

    with talk.offering(watcher=watch):
        yield
