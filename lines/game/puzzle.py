"""A puzzle, or another go at a mistake."""

from contextlib import suppress

from ...play.client import Client
from ...play.progress.attempt import Attempt
from ...play.table.thinking import think
from ..dialogue import Command, Dialogue, Leave, Option, Outdated, raising
from .position import Position


async def solve(talk: Dialogue, client: Client, attempt: Attempt) -> None:
    commands = (
        Command("hint", "i", "gives up, for the answer", lambda _: attempt.give_up()),
        Command("undo", "u", "starts again", lambda _: attempt.start_again()),
        Command("leave", "q", "leaves the puzzle", raising(Leave)),
    )
    with talk.offering(*commands):
        while True:
            while attempt.answer is None:
                with suppress(Outdated):
                    await talk.take_a_step(_try_a_move(talk, client, attempt))
            with talk.reporting_errors():
                if attempt.count_answer():
                    talk.keep_running(client.puzzles.save_waiting_answers())
            title, words, _ = attempt.prompt
            talk.say(f"{attempt.verdict} {title}: {words}", attempt.comes_back)
            options = [Option(True, "Carry on"), Option(False, "Try this one again")]
            left = attempt.how_many_are_left()
            if await talk.choose(left and f"{left}.", options):
                return
            attempt.start_again()


async def _try_a_move(talk: Dialogue, client: Client, attempt: Attempt) -> None:
    timeline, odds = attempt.timeline, client.settings.values.odds == "on"
    view = timeline.game.view(timeline.state, attempt.puzzle.seat)
    position, (_, lead, more) = Position(talk, timeline.game, view, attempt.names, odds=odds), attempt.prompt
    talk.say(f"{lead} {more}")
    if not attempt.has_begun:
        position.sum_up()
    with talk.offering(*position.commands()):
        choice = await position.choose(lambda: attempt.answer is None and attempt.timeline is timeline)
    await think(attempt.play(choice.moves), client.key_times)
