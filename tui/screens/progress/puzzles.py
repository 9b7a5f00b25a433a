"""The puzzles that are due, in each game."""

from collections.abc import Iterable

from textual.events import ScreenResume
from textual.widget import Widget

from ....core.game import BadInput
from ....core.registry import GAMES
from ....play.progress.puzzles import ABOUT, NONE_DUE, Pile, pile_in_words
from ....styles.inks import DIM, GOOD, HEADING
from ...games.looks import cover_of
from ...keys.bindings import FooterKey
from ...session import Session
from ...widgets.choices import Choice, Choices, Form
from ...widgets.container import Container
from ...widgets.pictures.poster import Poster
from ..base import BaseScreen
from ..messages import OpenPuzzle, reporting_errors
from .catching_up import CatchingUp


class PuzzlesScreen(BaseScreen):
    TITLE = "Puzzles"

    def __init__(self, session: Session, game: str | None) -> None:
        """Given a game, go straight on to its first puzzle."""
        super().__init__()
        self.session, self._wanted = session, game
        self._games, self._poster = Form(), Poster()
        self._piles: dict[str, Pile] = {}
        self._catching_up = CatchingUp(self, session)

    def body(self) -> Iterable[Widget]:
        yield Container(self._games, self._poster, classes="row form")

    def on_screen_resume(self, event: ScreenResume) -> None:
        self._catching_up.start(list(GAMES))

    def on_screen_suspend(self) -> None:
        self._catching_up.stop()

    def reload(self) -> None:
        was, self._piles = self._piles, self.session.client.puzzles.piles()
        self.title_bar.model = "Puzzles", self._catching_up.status
        self._games.model = [
            Choice(game, GAMES[game].about.title, more=[(pile_in_words(pile), GOOD if pile.due else DIM)])
            for game, pile in self._piles.items()
        ]
        waiting = [game for game, pile in self._piles.items() if pile.due]
        if self._wanted:
            game, self._wanted = self._wanted, None
            self._games.cursor = list(GAMES).index(game)
            self._open(game)
        elif waiting and was != self._piles and list(GAMES)[self._games.cursor] not in waiting:
            self._games.cursor = list(GAMES).index(waiting[0])
        self.on_choices_highlighted()

    def footer_keys(self) -> list[FooterKey]:
        row = self._games.current
        return [("up down", "Choose"), *([("select", "Solve")] if row and self._piles[row.key].due else [])]

    def on_choices_highlighted(self) -> None:
        if row := self._games.current:
            due = self._piles[row.key].due
            heading, words = ("Learn from your mistakes", ABOUT) if due else ("Nothing is due", NONE_DUE)
            cover = cover_of(row.key, pictures=self.session.pictures)
            self._poster.model = cover, [[(heading, HEADING)], [], [(words, DIM)]]
        self.update_footer()

    def on_choices_picked(self, event: Choices.Picked) -> None:
        self._open(event.key)

    def _open(self, game: str) -> None:
        with reporting_errors(self):
            if attempt := self.session.client.puzzles.next_attempt(game):
                self.post_message(OpenPuzzle(attempt))
            elif self._piles[game].due:
                raise BadInput("the puzzles that were due have been done elsewhere, or are damaged")
