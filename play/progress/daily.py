"""Opening today's game, and what to say of it."""

from collections.abc import Iterator

from ...core.bots import par as bots
from ...core.game import BadInput, Setup
from ...core.registry import GAMES, open_box
from ...core.wording import count
from ...saves.progress.daily import Par, daily_seed, today, tries
from ...saves.saved_game import SavedGame
from ...saves.seats import YOU, Seat
from ...saves.store import NoSuchGame
from ..identity import Session
from ..setups import USUAL_RIVAL
from ..table.table import NewGame, Table


def todays_game(session: Session, game_id: str) -> Table | NewGame:
    """The player's try, if they have begun it. It is played by as few as the game allows."""
    day, about = today(), GAMES[game_id].about
    begun = tries(session.store, session.player, day)
    if game_id not in begun:
        seats = (Seat(YOU), *[USUAL_RIVAL] * (about.players[0] - 1))
        seed = daily_seed(day, game_id, session.daily_secret)
        return NewGame(open_box(game_id), seats, about.variants[0], seed, daily=day)
    try:
        saved = begun[game_id]
        return Table.open(session.store, session.player, saved.id if saved else 0)
    except NoSuchGame:
        raise BadInput(f"you deleted today's {about.title}; the next comes at midnight, UTC") from None


def find_par(table: Table) -> Iterator[Par | None]:
    saved = table.saved
    setup = Setup(len(saved.seats), saved.seed, saved.variant)
    for found in bots.par(table.game, setup, [None if seat.is_person else seat.bot for seat in saved.seats]):
        yield Par(found.scores[0], 0 in found.winners) if isinstance(found, bots.Par) else None


def outcome(saved: SavedGame, par: Par | None) -> str:
    """A finished game's result, with nothing of its dice or cards."""
    own = saved.seats[0]

    def result(score: int, won: bool) -> str:
        return str(score) if len(saved.seats) == 1 else f"{'won' if won else 'lost'} with {score}"

    words = "resigned" if own.resigned else result(own.score, own.won)
    words += ", assisted" if saved.assisted else ""
    return f"{words} (par: {result(*par)})" if par else words


def line_to_copy(saved: SavedGame, par: Par | None, streak: int) -> str:
    run = f", {count(streak, 'day')} running" if streak > 1 else ""
    return f"tabletui {saved.daily}, {GAMES[saved.game].about.title}: {outcome(saved, par)}{run}"
