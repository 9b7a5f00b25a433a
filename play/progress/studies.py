"""Slow thinking about a finished game: its review, its chances by turn, or its par.

At home a thread does it, and on a server a process at low priority. So `work` touches no store.
"""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from ...core.analysis.chances_by_turn import Chances, chances_by_turn
from ...core.analysis.review import GameReview, Reviewer
from ...core.bots import par as bots
from ...core.bots.levels import Level
from ...saves.database import StoreError
from ...saves.progress.daily import Par, keep_par, par_of
from ...saves.progress.reviews import keep_review, kept_review
from ...saves.solutions import prepare
from ..link import StudyKind
from ..table.table import Table

STEPS = 20  # of progress, which is coarse so as to keep a slow link free


class Progress(Struct, frozen=True, tag=True):
    label: str
    done: float
    draft: GameReview | None = None


class Findings(Struct, frozen=True, tag=True):
    """The last step. It has the one field that was asked for."""

    review: GameReview | None = None
    chances: Chances = ()
    par: Par | None = None


Step = Progress | Findings


def work(kind: StudyKind, table: Table, cache: Path) -> Iterator[Step]:
    """Do a study. It yields often, mostly the same step again, so that the caller may stop asking."""
    saved, timeline = table.saved, table.timeline
    for done in prepare(table.box, saved.variant, cache):
        yield Progress("Solving", _coarse(done))
    if kind == "review":
        reviewer = Reviewer(timeline, saved.seed, table.box.fingerprint, saved.winning_seats)
        for found in reviewer.work():
            if isinstance(found, GameReview):
                yield Findings(review=found)
            else:
                yield Progress("Reviewing", _coarse(found), reviewer.so_far)
    elif kind == "chances":
        chances: Chances = ()
        for chances in chances_by_turn(timeline, saved.seed):  # noqa: B007
            yield Progress("Looking back", 0)
        yield Findings(chances=chances)
    else:
        rivals: list[Level | None] = [None if seat.is_person else seat.bot for seat in saved.seats]
        for par in bots.par(table.game, saved.setup, rivals):
            if isinstance(par, bots.Par):
                yield Findings(par=Par(par.scores[0], 0 in par.winners))
            else:
                yield Progress("Finding par", 0)


def kept(kind: StudyKind, table: Table) -> Findings | None:
    """What the same study has found before. Chances take only a moment, and are not kept."""
    with suppress(StoreError):
        if kind == "review" and (review := kept_review(table.store, table.saved.id)):
            return Findings(review=review)
        if kind == "par" and (par := par_of(table.store, table.saved)):
            return Findings(par=par)
    return None


def keep(table: Table, findings: Findings) -> None:
    with suppress(StoreError):  # findings that cannot be kept cost only time
        if findings.review:
            keep_review(table.store, table.saved, table.timeline, findings.review)
        if findings.par:
            keep_par(table.store, table.saved, findings.par)


def _coarse(done: float) -> float:
    return round(done * STEPS) / STEPS
