"""Puts a play screen together from the parts that its table needs."""

from ....play.lessons import lesson_at
from ....play.table.clock import Clock
from ....play.table.table import Table
from ...session import Session
from .parts.bot_faults import BotFaults
from .parts.coach import Coach
from .parts.gathering import Gathering
from .parts.hints import Hints
from .parts.part import Part
from .parts.stand_ins import StandIns
from .parts.talk import Talk
from .parts.turn_clock import TurnClock
from .play import PlayScreen


def play_screen(session: Session, table: Table) -> PlayScreen:
    lesson = lesson_at(table)
    runner = session.client.runner(table, lambda: session.pace, lesson.script if lesson else ())
    parts: list[Part] = [Hints(session, runner)]
    if any(seat.program for seat in table.saved.seats):
        parts.append(BotFaults(session, runner))
    if lesson:
        parts.append(Coach(session, runner, lesson))
    if table.saved.shared and session.client.link:
        parts += [
            Gathering(session, runner),
            StandIns(session, runner),
            TurnClock(session, runner, Clock()),
            Talk(session, runner),
        ]
    return PlayScreen(session, runner, parts)
