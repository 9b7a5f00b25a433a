"""Today's games."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ....core.registry import GAMES
from ....core.wording import count
from ....play.identity import Session
from ....play.progress.daily import outcome, todays_game
from ....saves.progress import daily
from ....saves.saved_game import SavedGame
from ....styles.inks import DIM, GOOD, HEADING
from ...games.looks import cover_of
from ...keys.bindings import FooterKey
from ...widgets.canvas import Span
from ...widgets.choices import Choice, Choices, Form
from ...widgets.poster import Poster
from ..base import BaseScreen
from ..messages import OpenGame, reporting_errors

ABOUT = "Everyone gets the same dice or deal, and one try. Par is what the master bot makes of it."


class DailyScreen(BaseScreen):
    TITLE = "Daily games"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._games, self._poster = Form(), Poster()
        self._streak = 0

    def body(self) -> Iterable[Widget]:
        yield Container(self._games, self._poster, classes="row form")

    def reload(self) -> None:
        store, player, day = self.session.store, self.session.player, daily.today()
        begun, self._streak = daily.tries(store, player, day), daily.streak(store, player, day)
        self.title_bar.model = "Daily games", [(f"{day} · new ones at midnight, UTC", DIM)]
        self._games.model = [
            Choice(id, game.about.title, more=[self._status(begun[id]) if id in begun else ("To play", GOOD)])
            for id, game in GAMES.items()
        ]
        self.on_choices_highlighted()

    def _status(self, saved: SavedGame | None) -> Span:
        if saved is None:
            return "Deleted", DIM
        if not saved.finished:
            return saved.progress, GOOD
        return outcome(saved, daily.par_of(self.session.store, saved)).capitalize(), DIM

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose"), ("select", "Open")]

    def on_choices_highlighted(self) -> None:
        if row := self._games.current:
            streak = (
                f"{count(self._streak, 'day')} running" if self._streak else "Finish one to start a streak"
            )
            cover = cover_of(row.key, pictures=self.session.pictures)
            self._poster.model = cover, [[(streak, HEADING)], [], [(ABOUT, DIM)]]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        with reporting_errors(self):
            if self.shows_a_past_day:
                # The row was yesterday's, and opening it would spend today's one try.
                self.try_to_reload()
                self.notify("A new day has begun. These are today's games.")
            else:
                self.post_message(OpenGame(todays_game(self.session, event.key)))
