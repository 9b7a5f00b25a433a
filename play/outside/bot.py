"""An outside bot: asks its process for moves, and says what is wrong with anything else."""

import errno
import signal
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from ...core.base import Move
from ...core.timeline import Step
from ...core.wording import count
from . import protocol
from .fault import BotFault, last_lines, plain
from .process import GRACE, BotProcess
from .protocol import LONGEST_LINE, Seating

MOVES_SHOWN = 6
WHY_NOT_STARTED = {
    errno.ENOEXEC: "Its first line must name its interpreter, as in #!/usr/bin/env python3.",
    errno.ENOENT: "It, or the interpreter that its first line names, is not there.",
}


class OutsideBot:
    """One process, which plays one game at a time. Whatever goes wrong with it raises `BotFault`."""

    def __init__(self, name: str, program: Path, environ: Mapping[str, str] | None = None) -> None:
        self.name = name
        try:
            self._process = BotProcess(program.absolute(), environ)
        except OSError as error:
            why = WHY_NOT_STARTED.get(error.errno or 0, f"{error.strerror}.")
            raise BotFault(name, "could not be started", (why,)) from None
        self._history: list[str] = []  # the moves of its game, up to its own last. Empty between games

    def move(self, seating: Seating, steps: Sequence[Step], offered: Sequence[Move] = ()) -> Move:
        """Ask for the move that follows these steps: any legal one, or one of those offered."""
        game, made = seating.box.game, [step.move for step in steps]
        view = game.view(steps[-1].state, seating.seat)
        moves = {str(move): move for move in offered or game.moves(view)}
        self._process.pump(0)
        spoke_unasked = bool(self._process.unread)
        if self._history and made[: len(self._history)] == self._history:
            news = steps[len(self._history) - 1 :]
        else:  # a new game, or one that has been undone
            self._process.send(protocol.start_message(seating))
            news = steps
        self._process.send(protocol.move_message(seating, view, news, moves))
        answer = self._read_answer()
        if spoke_unasked:
            self._fail("answered when it was not asked", "Only a move message is answered, and only once.")
        if answer not in moves:
            shown = [*moves][:MOVES_SHOWN] + ["..."] * (len(moves) > MOVES_SHOWN)
            details = f"It chose: {plain(answer)}", f"Its moves were: {'; '.join(shown)}"
            self._fail("made an illegal move", *details)
        self._history = [*made, answer]
        return moves[answer]

    def end(self, scores: Sequence[int], winners: Sequence[int]) -> None:
        """Tell it the result, if it was ever asked for a move in this game."""
        if self._history:
            self._process.send(protocol.end_message(scores, winners))
        self._history = []

    def kill(self) -> None:
        """Another thread may call this, to cut a move short."""
        self._process.kill()

    def close(self) -> None:
        self._process.close()

    def check_its_exit(self) -> None:
        """Close it, and hold it to the promise that it exits cleanly when its input ends."""
        status = self._process.close()
        if status is None:
            self._fail("did not exit when its input ended")
        if status:
            self._fail(_how_it_ended(status))
        if self._process.unread:
            self._fail("answered when it was not asked", f"It printed: {plain(self._process.unread)}")

    def _read_answer(self) -> str:
        process = self._process
        line = process.read_line(protocol.SECONDS_A_MOVE)
        if line is None:
            status = process.wait(GRACE) if process.has_hung_up else process.status
            unended = [f"It printed, with no newline: {plain(process.unread)}"] if process.unread else []
            if status is not None:
                self._fail(_how_it_ended(status), *unended)
            if process.has_hung_up:
                self._fail("closed its standard output", *unended)
            cause = f"did not answer within {count(protocol.SECONDS_A_MOVE, 'second')}"
            self._fail(cause, *unended or ["If it did answer, it must also flush its output."])
        if len(line) > LONGEST_LINE:
            self._fail(f"printed a line of over {LONGEST_LINE // 1024} KB", f"It began: {plain(line)}")
        if (answer := protocol.answered_move(line)) is None:
            advice = 'An answer is {"move": "..."}. Anything else belongs on standard error.'
            self._fail("printed something that is not an answer", f"It printed: {plain(line)}", advice)
        return answer

    def _fail(self, cause: str, *details: str) -> NoReturn:
        self._process.kill()
        self._process.wait(GRACE)
        if errors := last_lines(self._process.stderr):
            details += ("The end of its standard error:", *(f"  {line}" for line in errors))
        raise BotFault(self.name, cause, details)


def _how_it_ended(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
