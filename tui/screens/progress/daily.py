"""Today's games."""

from collections.abc import Iterable

from textual.events import ScreenResume
from textual.widget import Widget

from ....core.registry import GAMES
from ....core.wording import count
from ....play.progress.daily import ABOUT
from ....play.values import today
from ....styles.inks import DIM, GOOD, HEADING
from ...games.looks import cover_of
from ...keys.bindings import FooterKey
from ...session import Session
from ...widgets.canvas import Line
from ...widgets.choices import Choice, Choices, Form
from ...widgets.container import Container
from ...widgets.paragraphs import Paragraphs
from ...widgets.pictures.poster import Poster
from ..base import BaseScreen
from ..messages import OpenGame, reporting_errors
from .catching_up import CatchingUp


class DailyScreen(BaseScreen):
    TITLE = "Daily games"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._games, self._poster = Form(), Poster()
        self._past = Paragraphs(id="past-days", classes="box padded")
        self._streak, self._past_days = 0, dict[str, list[tuple[str, str]]]()
        self._catching_up = CatchingUp(self, session)

    def body(self) -> Iterable[Widget]:
        yield Container(self._games, self._poster, classes="row form")
        yield self._past

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._catching_up.start(list(GAMES))  # for the accuracy of a game that was left before its review

    def on_screen_suspend(self) -> None:
        self._catching_up.stop()

    def reload(self) -> None:
        daily = self.session.client.daily
        tries, self._streak = daily.tries(), daily.streak()
        self._past_days = {id: daily.past_days(id) for id in GAMES}
        self._past.display = any(self._past_days.values())
        self.title_bar.model = "Daily games", [(f"{today()} · new ones at midnight, UTC", DIM)]
        self._games.model = [
            Choice(id, GAMES[id].about.title, more=[(words, DIM if is_over else GOOD)])
            for id, (words, is_over) in tries.items()
        ]
        self.on_choices_highlighted()

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose"), ("select", "Open")]

    def on_choices_highlighted(self) -> None:
        if row := self._games.current:
            streak = (
                f"{count(self._streak, 'day')} running" if self._streak else "Finish one to start a streak"
            )
            cover = cover_of(row.key, pictures=self.session.pictures)
            self._poster.model = cover, [[(streak, HEADING)], [], [(ABOUT, DIM)]]
            self._past.set_title("Past days", GAMES[row.key].about.title)
            past: list[Line] = [[(f"{day:<14}", DIM), result] for day, result in self._past_days[row.key]]
            self._past.model = past or [[("None yet.", DIM)]]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        with reporting_errors(self):
            if self.shows_a_past_day:
                # The row was yesterday's, and opening it would spend today's one try.
                self.try_to_reload()
                self.notify("A new day has begun. These are today's games.")
            else:
                self.post_message(OpenGame(self.session.client.daily.todays_game(event.key)))
