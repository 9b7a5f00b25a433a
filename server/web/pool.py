"""The processes in which the web's bots think.

`ProcessPoolExecutor` passes each job through two threads, and waking those slows every page.
"""

import asyncio
import os
import pickle
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe, get_context
from multiprocessing.connection import Connection
from typing import Any

from ..machine.lifeline import end_with_the_parent

PROCESSES = 2
NICENESS = 5


class Pool:
    def __init__(self) -> None:
        """Fork processes that share this one's memory, and end with it."""
        self._idle = asyncio.Queue[Connection]()
        for _ in range(PROCESSES):
            ours, theirs = Pipe()
            with theirs:
                get_context("fork").Process(target=_work, args=(theirs,), daemon=True).start()
            self._idle.put_nowait(ours)

    async def run(self, function: Callable[..., Any], /, *arguments: object) -> Any:
        """If this is cancelled, the process finishes its job, and the answer is dropped."""
        job, loop = pickle.dumps((function, arguments)), asyncio.get_running_loop()
        pipe, answer = await self._idle.get(), loop.create_future()
        with suppress(OSError):  # reading will find that the process has died
            pipe.send_bytes(job)
        loop.add_reader(pipe, self._take_the_answer, pipe, answer)
        result, error = pickle.loads(await answer)
        if error:
            raise error
        return result

    def _take_the_answer(self, pipe: Connection, answer: asyncio.Future[bytes]) -> None:
        asyncio.get_running_loop().remove_reader(pipe)
        try:
            pickled = pipe.recv_bytes()
        except (EOFError, OSError):
            # It is too late to fork safely, so end this process too, and have the server start another.
            os._exit(1)
        self._idle.put_nowait(pipe)
        if not answer.cancelled():
            answer.set_result(pickled)


def _work(pipe: Connection) -> None:
    os.nice(NICENESS)
    end_with_the_parent()
    while True:
        job = pipe.recv_bytes()
        try:
            function, arguments = pickle.loads(job)
            pipe.send((function(*arguments), None))
        except Exception as error:
            error.add_note(traceback.format_exc())  # since a traceback is not pickled
            pipe.send((None, error))
