"""Getting a game reviewed. `review_text` puts the review into words."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ...core.analysis.review import GameReview, review_game
from ...core.game import BadInput
from ...core.wording import percent
from ...saves.database import StoreError
from ...saves.progress.reviews import keep_review, kept_review, unreviewed
from ...saves.seats import USUAL_NAME
from ...saves.solutions import prepare
from ..identity import Session
from ..table.table import Table
from ..table.thinking import think

STEPS = 20  # of progress, which is coarse so as to keep a slow link free


def reviewing(table: Table) -> Iterator[float | GameReview]:
    winners = [number for number, seat in enumerate(table.saved.seats) if seat.won]
    return review_game(table.timeline, table.saved.seed, table.box.fingerprint, winners)


def kept(table: Table) -> GameReview | None:
    return kept_review(table.store, table.saved.id)


def keep(table: Table, review: GameReview) -> None:
    """A review that cannot be kept costs only time."""
    with suppress(StoreError):
        keep_review(table.store, table.saved, table.timeline, review)


async def make_review(
    session: Session, table: Table, report: Callable[[str, float], object] | None = None
) -> GameReview:
    """Review a game off the UI thread, and keep the review. `report` is told what goes on, and how far."""

    def reporter(label: str) -> Callable[[float | GameReview], None]:
        def tell(done: float | GameReview) -> None:
            if report and not isinstance(done, GameReview):
                report(label, round(done * STEPS) / STEPS)

        return tell

    solving = prepare(table.box, table.saved.variant, session.cache)
    await think(solving, session.key_times, reporter("Solving"))
    review = await think(reviewing(table), session.key_times, reporter("Reviewing"))
    assert isinstance(review, GameReview)
    keep(table, review)
    return review


async def catch_up(session: Session, games: Sequence[str], report: Callable[[int], object]) -> None:
    """Review the player's latest games of these kinds. `report` is told how many are left."""
    store, waiting = session.store, list[int]()
    with suppress(StoreError):
        waiting = [id for game in games for id in unreviewed(store, session.player, game)]
    for done, game_id in enumerate(waiting):
        report(len(waiting) - done)
        # One game that is damaged, or has been deleted since, must not hold up the others.
        with suppress(StoreError, BadInput):
            if kept_review(store, game_id) is None:
                await make_review(session, Table.open(store, session.player, game_id))


def swing(name: str, before: float, after: float, *, in_points: bool) -> str:
    """What a turn did, as the end of a sentence."""
    if in_points:
        return f"took the expected score from {abs(before):.0f} to {abs(after):.0f}"
    whose = "your" if name == USUAL_NAME else f"{name}'s"
    return f"took {whose} chance to win from {percent(before)} to {percent(after)}"
