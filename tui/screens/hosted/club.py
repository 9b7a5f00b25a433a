"""For each game: the leaderboard, a player's record against each rival, and today's daily board."""

from collections.abc import Iterable

from textual.events import ScreenResume
from textual.widget import Widget

from ....core.registry import GAMES
from ....styles.inks import DIM
from ...keys.bindings import FooterKey, bindings
from ...session import Session
from ...widgets.bars import Prompt
from ...widgets.choices import cycle
from ...widgets.container import Container
from ...widgets.figures.ranking import Rank, Ranking, Ranks
from ...widgets.figures.record_sheet import Tabs
from ...widgets.panel import Clicked
from ..base import BaseScreen
from ..progress.catching_up import CatchingUp

WHAT_COUNTS = "Whole games between players count, and bots do not. ? is provisional."


class ClubScreen(BaseScreen):
    TITLE = "The club"
    BINDINGS = bindings("left right next")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._game = session, session.client.last_game
        self._tabs = Tabs()
        self._leaders, self._rivals, self._daily = (Ranking(classes="box") for _ in range(3))
        self._catching_up = CatchingUp(self, session)

    def body(self) -> Iterable[Widget]:
        self._leaders.set_title("Leaderboard")
        self._rivals.set_title("You, head to head")
        self._daily.set_title("Today's daily game")
        boards = Container(self._leaders, self._rivals, self._daily, classes="row")
        return self._tabs, boards, Prompt([(WHAT_COUNTS, DIM)])

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._catching_up.start()

    def on_screen_suspend(self) -> None:
        self._catching_up.stop()

    def footer_keys(self) -> list[FooterKey]:
        return [("left right", "Game")]

    def reload(self) -> None:
        me, about = self.session.client.player, GAMES[self._game].about
        self.title_bar.model = "The club", self._catching_up.status
        self._tabs.model = [game.about.title for game in GAMES.values()], list(GAMES).index(self._game)
        leaders, rivals, scores = self.session.client.records.club(about.id)
        rows = [
            Rank(
                f"{each.place} ",
                each.name,
                f"{each.rating.points}{'?' if each.rating.provisional else ' '}{each.games:>6}",
                each.player == me,
            )
            for each in leaders
        ]
        self._leaders.model = Ranks("Rating Games", rows, "Finish a game at a shared table to be the first.")
        rows = [Rank("", each.name, f"{each.ahead:>3} {each.behind:>4} {each.level:>4}") for each in rivals]
        self._rivals.model = Ranks("Won Lost Tied", rows, "You have not finished this game with anybody yet.")
        has_a_rival = about.players[0] > 1
        rows = [
            Rank(
                f"{each.place} ",
                each.name,
                f"{'won ' if each.won and has_a_rival else ''}{each.score:>3}",
                each.player == me,
            )
            for each in scores
        ]
        self._daily.model = Ranks("Score", rows, "Nobody has finished it yet. It is on the menu.")

    def on_clicked(self, event: Clicked) -> None:
        if isinstance(event.target, int):
            self.action_right(event.target - list(GAMES).index(self._game))

    def action_left(self) -> None:
        self.action_right(-1)

    def action_next(self) -> None:
        self.action_right()

    def action_right(self, by: int = 1) -> None:
        self._game = cycle(list(GAMES), self._game, by)
        self.try_to_reload()
