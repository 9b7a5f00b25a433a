"""Getting a game reviewed. `review_text` puts the review into words."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress

import msgspec

from ...core.analysis.chances_by_turn import Chances
from ...core.analysis.review import GameReview
from ...core.game import BadInput
from ...core.wording import count, percent_in_words
from ...saves.database import StoreError
from ...saves.progress.daily import Par
from ...saves.progress.ratings import take_in_a_batch
from ...saves.progress.reviews import kept_review, own_play, unreviewed
from ...saves.seats import USUAL_NAME
from ..identity import Identity
from ..link import Study, StudyKind
from ..table.table import Table
from ..table.thinking import think
from . import studies
from .studies import Findings, Progress, Step

BREATH = 0.05  # seconds after each batch of ratings, in which the screen is drawn and keys are answered
QUEUED = "In the queue"  # as a label begins, while a server has other games to do first

Report = Callable[[str, float], object]  # is told what goes on, and how far it has got

_decode_step = msgspec.json.Decoder[Step](Step).decode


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
        shown: GameReview | None = None

        def follow(progress: Progress) -> None:
            nonlocal shown
            if report:
                report(progress.label, progress.done)
            if found and progress.draft and progress.draft != shown:
                found(shown := progress.draft)

        review = (await self._study("review", table, follow)).review
        assert review
        return review

    async def chances(self, table: Table) -> Chances:
        """Each seat's chance to win, turn by turn. It takes a moment, where a review takes seconds."""
        return (await self._study("chances", table)).chances

    async def par(self, table: Table) -> Par | None:
        """What the master bot makes of the same dice or deal."""
        return (await self._study("par", table)).par

    async def learn_from(self, table: Table) -> None:
        """Find the accuracy and the puzzles of whoever played this game here, unless that has been done."""
        _check_finished(table)
        if set(own_play(table.saved, table.timeline)) & set(table.saved.seats_played_by(table.player)):
            await self._study("review", table, is_waiting=False)

    async def catch_up(self, games: Sequence[str], report: Callable[[str], object]) -> None:
        """Rate every game that waits, and review the player's latest of these kinds, saying which it does."""
        store, player, waiting = self._me.store, self._me.player, list[int]()
        said = ""

        def say(progress: Progress | None = None) -> None:
            nonlocal said
            place = f" {progress.label}." if progress and progress.label.startswith(QUEUED) else ""
            if (words := f"Reviewing {count(len(waiting), 'game')}…{place}") != said:
                report(said := words)

        with suppress(StoreError):
            while take_in_a_batch(store.database):
                report("Rating older games…")
                await asyncio.sleep(BREATH)
        with suppress(StoreError):
            waiting = [id for game in games for id in unreviewed(store, player, game)]
        while waiting:
            say()
            # One game that is damaged, or has been deleted since, must not hold up the others.
            with suppress(StoreError, BadInput):
                await self._study("review", Table.open(store, player, waiting[0]), say, is_waiting=False)
            del waiting[0]

    async def _study(
        self,
        kind: StudyKind,
        table: Table,
        follow: Callable[[Progress], object] = lambda _: None,
        *,
        is_waiting: bool = True,
    ) -> Findings:
        """Do a study in a server's queue, or else in a thread, which shows the fault if the server failed."""
        _check_finished(table)
        me = self._me
        last: Step | None = None

        def each(step: Step) -> None:
            nonlocal last
            if step != last and isinstance(last := step, Progress):
                follow(last)

        if known := studies.kept(kind, table):
            return known
        if me.link and table.is_saved:
            async with aclosing(me.link.study(Study(kind, table.saved.id), is_waiting=is_waiting)) as words:
                async for word in words:
                    step = _decode_step(word.step) if word.step else _queued_behind(word.ahead)
                    if isinstance(step, Findings):
                        return step
                    each(step)
        findings = await think(studies.work(kind, table, me.cache), me.key_times, each)
        assert isinstance(findings, Findings)
        studies.keep(table, findings)
        return findings


def _queued_behind(ahead: int) -> Progress:
    return Progress(f"{QUEUED}, behind {count(ahead, 'game')}", 0)


def _check_finished(table: Table) -> None:
    """Refuse a game in play, since a review shows every seat's secrets."""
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
