"""Reviewing a player's latest games in the background, for a screen that shows what reviews find."""

import asyncio
from collections.abc import Sequence
from functools import partial

from textual.worker import Worker

from ....play.progress.reviews import BREATH
from ....styles.inks import DIM
from ...session import Session
from ...widgets.canvas import Line
from ..base import BaseScreen


class CatchingUp:
    """It runs while its screen is on top, and has it reload whenever there is more to show."""

    def __init__(self, screen: BaseScreen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._worker: Worker[None] | None = None
        self.status: Line = ()

    def start(self, games_to_review: Sequence[str] = ()) -> None:
        """Games of every kind are rated first."""
        self.stop()
        self._worker = self._screen.run_worker(partial(self._run, games_to_review))

    def stop(self) -> None:
        if self._worker:
            self._worker.cancel()

    async def _run(self, games: Sequence[str]) -> None:
        await asyncio.sleep(BREATH)  # so that the screen is drawn first
        await self._session.client.reviews.catch_up(games, self._say)
        self._say("")

    def _say(self, words: str) -> None:
        if (status := [(words, DIM)] if words else ()) != self.status:
            self.status = status
            self._screen.take_news()
