"""Reviewing a player's latest games in the background, for a screen that shows what reviews find."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from textual.worker import Worker

from ....core.wording import count
from ....play.identity import Session
from ....play.progress.reviews import catch_up
from ....saves.database import StoreError
from ....saves.progress.ratings import take_in_a_batch
from ....styles.inks import DIM
from ...widgets.canvas import Line
from ..base import BaseScreen

BREATH = 0.05  # seconds before each batch of ratings, in which the screen is drawn and keys are answered


class CatchingUp:
    """It runs while its screen is on top, and has it reload whenever there is more to show."""

    def __init__(self, screen: BaseScreen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._worker: Worker[None] | None = None
        self.status: Line = ()

    def start(self, games: Sequence[str]) -> None:
        self.stop()
        self._worker = self._screen.run_worker(partial(self._run, games))

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _run(self, games: Sequence[str]) -> None:
        await asyncio.sleep(BREATH)
        with suppress(StoreError):
            while take_in_a_batch(self._session.store.database):
                self._say("Rating older games…")
                await asyncio.sleep(BREATH)
        await catch_up(self._session, games, lambda left: self._say(f"Reviewing {count(left, 'game')}…"))
        self._say("")

    def _say(self, words: str) -> None:
        if (status := [(words, DIM)] if words else ()) != self.status:
            self.status = status
            self._screen.take_news()
