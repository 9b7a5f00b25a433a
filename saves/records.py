"""Wins, best scores and streaks, worked out from the saved games."""

from collections import Counter
from operator import itemgetter

from msgspec import Struct

from ..core.bots.levels import LEVELS
from ..core.game import About
from .saved_game import SavedGame
from .seats import YOU
from .store import Store

PEOPLE = "people"
PLOTTED = 100  # the latest games, in any plot of a player's progress
OWN_RESULT = "(seats.kind = 'you' OR profile) AND NOT seats.assisted"  # as SQL, of a row of `seats`


class Records(Struct, frozen=True):
    games: int
    against: dict[str, tuple[int, int]]  # wins and losses, by bot level or against people
    streak: int
    best_streak: int
    scores: dict[str, list[int]]  # by variant, oldest first
    best: dict[str, int]


def best_before(store: Store, player: int, saved: SavedGame, about: About) -> int | None:
    """The player's best score in this game and variant, among the games that ended before this one."""
    with store.database.transaction() as sql:
        lowest, highest = sql.execute(
            f"""SELECT min(score), max(score) FROM games JOIN seats ON seats.game = id
            WHERE games.game = ? AND finished AND NOT games.assisted AND origin = 'fair' AND updated < ?
            AND variant = ? AND player = ? AND {OWN_RESULT} AND NOT resigned""",
            (saved.game, saved.updated, saved.variant, player),
        ).fetchone()
    return lowest if about.lowest_wins else highest


def records(store: Store, player: int, about: About) -> Records:
    """A game against several kinds of rival counts once against each. A solo game has no winner."""
    with store.database.transaction() as sql:
        results = sql.execute(
            f"""SELECT lineup, won, variant, CASE WHEN resigned THEN NULL ELSE score END
            FROM games JOIN seats ON seats.game = id
            WHERE games.game = ? AND finished AND NOT games.assisted AND origin = 'fair' AND player = ?
            AND {OWN_RESULT} ORDER BY updated""",
            (about.id, player),
        ).fetchall()
    scores = {
        variant: own
        for variant in about.variants
        if (own := [score for _, _, played, score in results if played == variant and score is not None])
    }
    streak = best_streak = 0
    for lineup, won, _, _ in results:
        if lineup != YOU:
            streak = streak + 1 if won else 0
            if streak > best_streak:
                best_streak = streak
    tally: Counter[tuple[str, int]] = Counter()
    for (lineup, won), games in Counter(map(itemgetter(0, 1), results)).items():
        kinds = lineup.replace(YOU, "", 1).split()
        tally.update({(kind if kind in LEVELS else PEOPLE, won): games for kind in kinds})
    return Records(
        len(results),
        {rival: (tally[rival, True], tally[rival, False]) for rival in (*LEVELS, PEOPLE)},
        streak,
        best_streak,
        scores,
        {variant: min(own) if about.lowest_wins else max(own) for variant, own in scores.items()},
    )
