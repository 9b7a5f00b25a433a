"""Opening today's game, and what to say of it."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from ...core.game import BadInput
from ...core.registry import GAMES, open_box
from ...core.wording import count
from ...saves.database import StoreError
from ...saves.progress import daily
from ...saves.progress.daily import Par, today
from ...saves.saved_game import SavedGame
from ...saves.seats import YOU, Seat
from ...saves.store import NoSuchGame
from ..identity import Identity
from ..setups import USUAL_RIVAL
from ..table.new_game import NewGame
from ..table.table import Table

ABOUT = "Everyone gets the same dice or deal, and one try. Par is what the master bot makes of it."
PAST_DAYS = 7  # that are shown, in each game
BARS = "▁▂▃▄▅▆▇█"


class Try(NamedTuple):
    """How a player stands with one of today's games."""

    words: str
    is_over: bool


class Daily:
    def __init__(self, me: Identity) -> None:
        self._me = me

    def streak(self) -> int:
        return daily.streak(self._me.store, self._me.player, today())

    def summary(self) -> str:
        done = sum(saved is None or saved.finished for saved in self._begun().values())
        left = f"{len(GAMES) - done} to play today" if done < len(GAMES) else "All played today"
        return f"{left} · {count(streak, 'day')} running" if (streak := self.streak()) else left

    def tries(self) -> dict[str, Try]:
        """How the player stands with today's try at each game."""

        def standing(saved: SavedGame | None) -> Try:
            if saved is None:
                return Try("Deleted", True)
            if not saved.finished:
                return Try(saved.progress, False)
            return Try(self._result(saved), True)

        begun = self._begun()
        return {id: standing(begun[id]) if id in begun else Try("To play", False) for id in GAMES}

    def past_days(self, game_id: str) -> list[tuple[str, str]]:
        """Each day's name and result, newest first."""
        played = daily.finished_before(self._me.store, self._me.player, game_id, today(), PAST_DAYS)
        played.sort(key=lambda saved: saved.daily, reverse=True)
        days = [date.fromisoformat(saved.daily) for saved in played]
        return [(f"{day.day} {day:%B}", self._result(saved)) for day, saved in zip(days, played, strict=True)]

    def todays_game(self, game_id: str) -> Table | NewGame:
        """The player's try, if they have begun it. It is played by as few as the game allows."""
        me, day, about = self._me, today(), GAMES[game_id].about
        begun = daily.tries(me.store, me.player, day)
        if game_id not in begun:
            seats = (Seat(YOU), *[USUAL_RIVAL] * (about.players[0] - 1))
            seed = daily.daily_seed(day, game_id, me.daily_secret)
            return NewGame(open_box(game_id), seats, about.variants[0], seed, daily=day)
        try:
            saved = begun[game_id]
            return Table.open(me.store, me.player, saved.id if saved else 0)
        except NoSuchGame:
            raise BadInput(f"you deleted today's {about.title}; the next comes at midnight, UTC") from None

    async def line_to_share(self, table: Table, *, in_figures: bool = False) -> str:
        """A finished daily game's result, par and shape. Par takes a while to find the first time.

        The shape is in bars, or in figures for somebody who listens.
        """
        from .reviews import Reviews

        store, saved = table.store, table.saved
        if not (saved.daily and saved.finished):
            raise BadInput("only a finished daily game has a line to share")
        reviews, streak = Reviews(self._me), 0
        with suppress(StoreError):
            streak = daily.streak(store, table.player, saved.daily)
        par = await reviews.par(table)
        heights = shape([each[0] for each in await reviews.chances(table)], len(saved.seats))
        if in_figures:
            drawn = f". By rounds, from 1 to {len(BARS)}: {', '.join(str(each + 1) for each in heights)}."
        else:
            drawn = " " + "".join(BARS[each] for each in heights)
        return line_to_copy(saved, par, streak) + drawn

    def _result(self, saved: SavedGame) -> str:
        """A finished daily game's result, short enough for half of a small window."""
        words = outcome(saved, daily.par_of(self._me.store, saved), joint=",").capitalize()
        accuracy = daily.accuracy_in(self._me.store, self._me.player, saved)
        return words if accuracy is None else f"{words}, accuracy {accuracy:.0f}"

    def _begun(self) -> dict[str, SavedGame | None]:
        """Today's tries at the games that are installed."""
        tries = daily.tries(self._me.store, self._me.player, today())
        return {game: saved for game, saved in tries.items() if game in GAMES}


def shape(chances: Sequence[float], players: int) -> list[int]:
    """How the player stood after each round, as a height among `BARS`. It tells of no die or card.

    Alone, the chances are expected scores, which are drawn between their own lowest and highest.
    """
    by_round = [*chances[players:-1:players], chances[-1]]
    low, high = (0, 1) if players > 1 else (min(by_round), max(by_round))
    return [round((len(BARS) - 1) * (each - low) / (high - low or 1)) for each in by_round]


def outcome(saved: SavedGame, par: Par | None, joint: str = " with") -> str:
    """A finished game's result, with nothing of its dice or cards."""
    own = saved.seats[0]

    def result(score: int, won: bool) -> str:
        return str(score) if len(saved.seats) == 1 else f"{'won' if won else 'lost'}{joint} {score}"

    words = "resigned" if own.resigned else result(own.score, own.won)
    words += ", assisted" if saved.assisted else ""
    return f"{words} (par: {result(*par)})" if par else words


def line_to_copy(saved: SavedGame, par: Par | None, streak: int) -> str:
    run = f", {count(streak, 'day')} running" if streak > 1 else ""
    return f"tabletui {saved.daily}, {GAMES[saved.game].about.title}: {outcome(saved, par)}{run}"
