"""Getting a game reviewed. `review_text` puts the review into words."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ...core.analysis.chances_by_turn import Chances, chances_by_turn
from ...core.analysis.review import GameReview, Reviewer
from ...core.game import BadInput
from ...core.wording import count, percent_in_words
from ...saves.database import StoreError
from ...saves.progress.ratings import take_in_a_batch
from ...saves.progress.reviews import keep_review, kept_review, own_play, unreviewed
from ...saves.seats import USUAL_NAME
from ...saves.solutions import prepare
from ..identity import Identity
from ..table.table import Table
from ..table.thinking import think

STEPS = 20  # of progress, which is coarse so as to keep a slow link free
BREATH = 0.05  # seconds after each batch of ratings, in which the screen is drawn and keys are answered


Report = Callable[[str, float], object]  # is told what goes on, and how far it has got


class Reviews:
    def __init__(self, me: Identity) -> None:
        self._me = me

    def kept(self, table: Table) -> GameReview | None:
        _check_finished(table)
        return kept_review(table.store, table.saved.id)

    async def make(
        self, table: Table, report: Report | None = None, found: Callable[[GameReview], object] | None = None
    ) -> GameReview:
        """Review a game off the UI thread, and keep the review. `found` is shown each draft on the way."""
        _check_finished(table)
        saved, keys = table.saved, self._me.key_times

        def tell(label: str, done: float) -> None:
            if report:
                report(label, round(done * STEPS) / STEPS)

        await think(prepare(table.box, saved.variant, self._me.cache), keys, partial(tell, "Solving"))
        winners = [number for number, seat in enumerate(saved.seats) if seat.won]
        reviewer = Reviewer(table.timeline, saved.seed, table.box.fingerprint, winners)
        shown: GameReview | None = None

        def follow(done: float | GameReview) -> None:
            nonlocal shown
            if isinstance(done, GameReview):
                return
            tell("Reviewing", done)
            if found and (draft := reviewer.so_far) and draft is not shown:
                found(shown := draft)

        review = await think(reviewer.work(), keys, follow)
        assert isinstance(review, GameReview)
        with suppress(StoreError):  # a review that cannot be kept costs only time
            keep_review(table.store, saved, table.timeline, review)
        return review

    async def chances(self, table: Table) -> Chances:
        """Each seat's, turn by turn. It takes a moment, where a review takes seconds."""
        _check_finished(table)
        await think(prepare(table.box, table.saved.variant, self._me.cache), self._me.key_times)
        return await think(chances_by_turn(table.timeline, table.saved.seed), self._me.key_times) or []

    async def learn_from(self, table: Table) -> None:
        """Find the accuracy and the puzzles of whoever played this game here, unless that has been done."""
        _check_finished(table)
        if set(own_play(table.saved, table.timeline)) & set(table.saved.seats_played_by(table.player)):
            with suppress(StoreError):
                if self.kept(table) is None:
                    await self.make(table)

    async def catch_up(self, games: Sequence[str], report: Callable[[str], object]) -> None:
        """Rate every game that waits, and review the player's latest of these kinds, saying which it does."""
        store, player, waiting = self._me.store, self._me.player, list[int]()
        with suppress(StoreError):
            while take_in_a_batch(store.database):
                report("Rating older games…")
                await asyncio.sleep(BREATH)
        with suppress(StoreError):
            waiting = [id for game in games for id in unreviewed(store, player, game)]
        for done, game_id in enumerate(waiting):
            report(f"Reviewing {count(len(waiting) - done, 'game')}…")
            # One game that is damaged, or has been deleted since, must not hold up the others.
            with suppress(StoreError, BadInput):
                if kept_review(store, game_id) is None:
                    await self.make(Table.open(store, player, game_id))


def _check_finished(table: Table) -> None:
    """A review is made from every seat's secrets."""
    if not table.saved.finished:
        raise BadInput(
            f"game {table.saved.id} is not finished; play on with 'tabletui resume {table.saved.id}'"
        )


def swing(name: str, before: float, after: float, *, in_points: bool) -> str:
    """What a turn did, as the end of a sentence."""
    if in_points:
        return f"took the expected score from {abs(before):.0f} to {abs(after):.0f}"
    whose = "your" if name == USUAL_NAME else f"{name}'s"
    return f"took {whose} chance to win from {percent_in_words(before)} to {percent_in_words(after)}"
