"""A player's records and progress in each game."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from textual.events import ScreenResume
from textual.widget import Widget

from ....core.bots.levels import Level
from ....core.game import About
from ....core.registry import GAMES
from ....play.progress.records import LEFT_OUT, Progress
from ....play.setups import GameSetup
from ....play.values import YOU, Seat
from ....styles.inks import BOLD, CURSOR, DIM, seat_colour
from ...games.looks import cover_of
from ...keys.bindings import FooterKey, bindings, shown_keys
from ...session import Session
from ...widgets.canvas import Line
from ...widgets.choices import cycle
from ...widgets.container import Container
from ...widgets.figures.plot import Chart, Plot, Series
from ...widgets.figures.record_sheet import RecordSheet, Tabs
from ...widgets.panel import Clicked
from ...widgets.paragraphs import Paragraphs
from ...widgets.pictures.poster import Poster
from ..base import STYLES, BaseScreen
from ..messages import StartGame
from .catching_up import CatchingUp

NONE_YET = (
    [("No games finished yet.", BOLD)],
    ["Your rating, accuracy, wins and best scores will be kept here."],
)
PLOTS, PLOTS_IN_A_SMALL_WINDOW = 3, 2


class RecordsScreen(BaseScreen):
    CSS_PATH = STYLES / "records.tcss"
    TITLE = "Records"
    BINDINGS = bindings("left right next up down select")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._game = session.client.last_game
        self._tabs, self._poster, self._sheet = Tabs(), Poster(), RecordSheet()
        self._plots = [Plot(classes="padded") for _ in range(PLOTS)]
        self._advice = Paragraphs(classes="fit padded")
        self._charts: Sequence[Chart] = ()
        self._on_the_last_plots = False
        self._opponent: Level | None = None
        self._catching_up = CatchingUp(self, session)

    def body(self) -> Iterable[Widget]:
        yield self._tabs
        yield Container(self._poster, self._sheet, id="figures", classes="row")
        yield Container(*self._plots, id="plots", classes="row")
        yield self._advice

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._catching_up.start(sorted(GAMES, key=lambda game: game != self._game))

    def on_screen_suspend(self) -> None:
        self._catching_up.stop()

    def fit_the_window(self) -> None:
        super().fit_the_window()
        self._show_plots()

    def footer_keys(self) -> list[FooterKey]:
        keys = [("left right", "Game")]
        if self._opponent:
            keys.append(("select", f"Play the {self._opponent} bot"))
        if len(self._charts) > self._room_for_plots:
            keys.append(("up down", "Other plots"))
        return keys

    def reload(self) -> None:
        progress = self.session.client.records.progress(self._game)
        found, self._opponent = progress.totals, progress.next_opponent
        self.title_bar.model = "Records", self._catching_up.status
        self._tabs.model = [game.about.title for game in GAMES.values()], list(GAMES).index(self._game)
        self.set_class(not found.games, "-empty")
        cover = cover_of(self._game, pictures=self.session.pictures)
        self._sheet.model = found
        advice = [*self._advice_on(progress)]
        self._poster.model = cover, () if found.games else [*NONE_YET, [], *advice]
        self._advice.model = [*advice, [(LEFT_OUT, DIM)]] if found.games else ()
        self._charts = [*_charts(GAMES[self._game].about, progress)]
        self._show_plots()
        self.update_footer()

    def _advice_on(self, progress: Progress) -> Iterable[Line]:
        form, opponent, rated = progress.form, progress.next_opponent, progress.opponents_rating
        if form.commonest_mistake:
            yield ["Your commonest mistake is ", (form.commonest_mistake, BOLD), "."]
        if key := shown_keys(self).get("select"):
            yield [("Next: ", DIM), (key, CURSOR), f" plays the {opponent} bot, rated {rated}."]

    @property
    def _room_for_plots(self) -> int:
        return PLOTS if self.has_class("-medium") else PLOTS_IN_A_SMALL_WINDOW

    def _show_plots(self) -> None:
        room = self._room_for_plots
        shown = self._charts[-room:] if self._on_the_last_plots else self._charts[:room]
        self.set_class(not shown, "-no-plots")
        for plot, chart in zip_longest(self._plots, shown):
            plot.display, plot.model = chart is not None, chart

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.target, int):
            self._game = list(GAMES)[event.target]
            self.try_to_reload()

    def action_select(self) -> None:
        if self._opponent:
            setup = GameSetup(self._game, seats=(Seat(YOU), Seat(self._opponent)))
            self.post_message(StartGame(setup.made_legal()))

    def action_up(self) -> None:
        self.action_down()

    def action_down(self) -> None:
        self._on_the_last_plots = not self._on_the_last_plots
        self._show_plots()

    def action_left(self) -> None:
        self.action_right(-1)

    def action_next(self) -> None:
        self.action_right()

    def action_right(self, by: int = 1) -> None:
        self._game = cycle(list(GAMES), self._game, by)
        self.try_to_reload()


def _charts(about: About, progress: Progress) -> Iterable[Chart]:
    """Those that have something to show, each of the latest games, oldest first."""
    found, form, ratings = progress.totals, progress.form, progress.ratings
    if ratings:
        title = f"Rating: {ratings[-1].points}" + (" (provisional)" if ratings[-1].provisional else "")
        yield Chart(title, [Series("", "cyan", [each.points for each in ratings])], "game", first=1)
    if form.accuracy is not None:
        line = Series("", "green", form.accuracies)
        yield Chart(f"Accuracy: {form.accuracy:.0f}", [line], "game", first=1, span=(0, 100))
    if found.scores:
        only_the_usual = list(found.scores) == [about.variants[0]]
        series = [
            Series("" if only_the_usual else variant.title(), seat_colour(index + 1), scores)
            for index, (variant, scores) in enumerate(found.scores.items())
        ]
        yield Chart("Scores" + (" (lower is better)" if about.lowest_wins else ""), series, "game", first=1)
