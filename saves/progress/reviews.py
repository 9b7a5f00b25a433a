"""Reviews, which take seconds to make and so are kept, and what they show of a player over time."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from ...core.analysis.puzzles import puzzles_from
from ...core.analysis.review import GameReview
from ...core.timeline import Timeline
from ..saved_game import SavedGame
from ..store import Store
from .findings import unpacked_review
from .packed import packed
from .puzzles import add_own
from .records import PLOTTED

RECENT = 20  # games, over which accuracy is averaged and mistakes are counted
WORTH_CATCHING_UP = 3  # a player's latest games of each kind
FEWEST_DECISIONS = 5  # for an accuracy to mean anything


class Form(NamedTuple):
    """How well somebody has been playing one of the games."""

    accuracies: list[float]  # oldest first
    commonest_mistake: str | None

    @property
    def accuracy(self) -> float | None:
        return fmean(self.accuracies[-RECENT:]) if self.accuracies else None


def kept_review(store: Store, game_id: int) -> GameReview | None:
    with store.database.transaction() as sql:
        row = sql.execute("SELECT review FROM reviews WHERE game = ?", (game_id,)).fetchone()
    return unpacked_review(row[0]) if row else None


def keep_review(store: Store, saved: SavedGame, timeline: Timeline, review: GameReview) -> None:
    """Keep it, and give each player in the game their accuracy and their puzzles."""
    with store.database.transaction(write=True) as sql:
        # While it was being reviewed, the game may have been deleted, or a guest forgotten.
        query = "SELECT seat, player FROM seats WHERE game = ? AND NOT deleted"
        players: dict[int, int] = dict(sql.execute(query, (saved.id,)).fetchall())
        if players:
            sql.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?)", (saved.id, packed(review)))
        for seat in players.keys() & own_play(saved, timeline):
            found = review.seats[seat]
            puzzles = puzzles_from(review, timeline, saved.setup, saved.components, seat)
            add_own(sql, players[seat], saved.id, puzzles)
            if saved.counts_for(saved.seats[seat]) and found.decisions >= FEWEST_DECISIONS:
                kinds = "\n".join(mistake.kind for mistake in found.mistakes)
                row = players[seat], saved.game, saved.updated, saved.id, found.accuracy, kinds
                sql.execute("INSERT OR REPLACE INTO accuracies VALUES (?, ?, ?, ?, ?, ?)", row)


def own_play(saved: SavedGame, timeline: Timeline) -> list[int]:
    """The seats whose moves tell of a player. A lesson's are scripted, and a bot may have finished a seat."""
    if saved.origin in ("tutorial", "imported") or saved.closed:
        return []
    played_out = timeline.turn is None
    return [
        number
        for number, seat in enumerate(saved.seats)
        if seat.has_records and not seat.stood_in and not (seat.resigned and played_out)
    ]


def unreviewed(store: Store, player: int, game: str) -> list[int]:
    """Those of the player's latest few games of this kind that have no review yet, newest first."""
    with store.database.transaction() as sql:
        latest = sql.execute(
            """SELECT id, EXISTS (SELECT 1 FROM reviews WHERE reviews.game = id)
            FROM games JOIN seats ON seats.game = id
            WHERE games.game = ? AND finished AND NOT games.assisted AND origin = 'fair' AND player = ?
            AND (seats.kind = 'you' OR profile) AND NOT deleted AND NOT closed
            ORDER BY updated DESC LIMIT ?""",
            (game, player, WORTH_CATCHING_UP),
        ).fetchall()
    return [game_id for game_id, reviewed in latest if not reviewed]


def form_of(store: Store, player: int, game: str) -> Form:
    with store.database.transaction() as sql:
        latest = sql.execute(
            """SELECT accuracy, mistakes FROM accuracies WHERE player = ? AND kind = ?
            ORDER BY ended DESC LIMIT ?""",
            (player, game, PLOTTED),
        ).fetchall()
    kinds = Counter[str](kind for _, mistakes in latest[:RECENT] for kind in mistakes.splitlines())
    return Form(
        [accuracy for accuracy, _ in reversed(latest)], max(kinds, key=kinds.__getitem__, default=None)
    )
