"""A player's records in each game."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ...core.registry import GAMES
from ...saves.records import records
from ...styles.inks import BOLD, DIM, seat_colour
from ..games.covers import cover_of
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..widgets.bars import Prompt
from ..widgets.choices import cycle
from ..widgets.panel import Clicked
from ..widgets.plot import Chart, Plot, Series
from ..widgets.poster import Poster
from ..widgets.record_sheet import RecordSheet, Tabs
from .base import BaseScreen

LEFT_OUT = "Not counted: assisted and imported games, open hands, own seeds or components."
NONE_YET = [("No games finished yet.", BOLD)], ["Your wins, streaks and best scores will be kept here."]


class RecordsScreen(BaseScreen):
    TITLE = "Records"
    BINDINGS = bindings("left right next")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._game = next(iter(GAMES))
        self._tabs, self._poster, self._sheet, self._plot = (
            Tabs(),
            Poster(),
            RecordSheet(),
            Plot(classes="padded"),
        )

    def body(self) -> Iterable[Widget]:
        if (last := self.session.memory.game) in GAMES:
            self._game = last
        yield self._tabs
        yield Container(self._poster, self._sheet, id="figures", classes="row")
        yield self._plot
        yield Prompt([(LEFT_OUT, DIM)])

    def footer_keys(self) -> list[FooterKey]:
        return [("left right", "Game")]

    def reload(self) -> None:
        about = GAMES[self._game].about
        found = records(self.session.store, self.session.player, about)
        self._tabs.model = [game.about.title for game in GAMES.values()], list(GAMES).index(self._game)
        self.set_class(not found.games, "-empty")
        self.set_class(not found.scores, "-no-scores")
        self._poster.model = (
            cover_of(self._game, pictures=self.session.pictures),
            () if found.games else NONE_YET,
        )
        self._sheet.model = found
        series = [
            Series(f"{variant.title()} game", seat_colour(index), scores)
            for index, (variant, scores) in enumerate(found.scores.items())
        ]
        title = "Your scores, oldest first" + (" (lower is better)" if about.lowest_wins else "")
        self._plot.model = Chart(title, series, "game", first=1)

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.target, int):
            self._game = list(GAMES)[event.target]
            self.try_to_reload()

    def action_left(self) -> None:
        self.action_right(-1)

    def action_next(self) -> None:
        self.action_right()

    def action_right(self, by: int = 1) -> None:
        self._game = cycle(list(GAMES), self._game, by)
        self.try_to_reload()
