"""What all of a server's connections share."""

import asyncio
from collections.abc import Coroutine
from functools import partial
from typing import Any

from ..play.link import Arrival
from ..saves.home import Home
from .hub import Hub
from .limits import Limits
from .machine.overload import Strain
from .processes.launcher import Launcher
from .store_thread import StoreThread
from .study_queue import StudyQueue, in_a_process


class Services:
    def __init__(self, home: Home, limits: Limits, launcher: Launcher, store: StoreThread) -> None:
        self.home, self.limits, self.launcher = home, limits, launcher
        self.studies = StudyQueue(partial(in_a_process, launcher, home))
        self.hub, self.strain, self.store = Hub(self.studies), Strain(), store
        self.arrival = Arrival()  # what is the same for every visitor, known once the server is listening
        self.tasks = set[asyncio.Task[None]]()

    def start_task(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a task that stopping must wait for."""
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.tasks.discard)
