"""The list of saved games."""

from collections.abc import Iterable

from textual.widget import Widget

from ...core.registry import GAMES
from ...play import summaries
from ...play.setups import GameSetup
from ...play.values import SavedGame
from ...styles.inks import CURSOR, DIM, GOOD, HEADING, Ink, seat_colour
from ..games.looks import cover_of
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..widgets.canvas import Line, fit
from ..widgets.choices import Choice, Choices, Form
from ..widgets.container import Container
from ..widgets.pictures.poster import Cover, Poster
from .base import BaseScreen
from .dialogs import confirm
from .messages import OpenDialog, OpenGame, OpenSetup, reporting_errors

NO_GAMES = "No games yet. Each one is saved here."
BATCH = 30  # games are read as the cursor nears them, so a long list opens as fast as a short one


class SavesScreen(BaseScreen):
    TITLE = "Saved games"
    BINDINGS = bindings("delete")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._list = Form()
        self._list.label_width = 24
        self._preview = Poster()
        self._wanted = BATCH
        self._games: dict[int, SavedGame] = {}

    def body(self) -> Iterable[Widget]:
        yield Container(self._list, self._preview, classes="row form")

    def reload(self) -> None:
        self._games = {saved.id: saved for saved in self.session.client.games.listed(self._wanted)}
        rows = [*map(self._row, self._games.values())]
        start = Choice(None, "Start a game", more=[(NO_GAMES, DIM)])
        self._list.refill(rows or [start], if_gone=self._list.cursor)
        self._show_preview()
        self.update_footer()

    @property
    def _saved(self) -> SavedGame | None:
        return self._games.get(self._list.current.key) if self._list.current else None

    def _row(self, saved: SavedGame) -> Choice:
        status = summaries.status(saved, self.session.client.player), DIM if saved.finished else GOOD
        rivals = f" · {', '.join(saved.names)}" if self.has_class("-medium") else ""
        return Choice(
            saved.id,
            summaries.title(saved),
            [(f"{summaries.age(saved):>13}", DIM)],
            more=[status, (rivals, DIM)],
        )

    def _show_preview(self) -> None:
        saved = self._saved
        game = saved.game if saved else next(iter(GAMES))
        cover = cover_of(game, pictures=self.session.pictures) if game in GAMES else Cover()
        self._preview.model = cover, [*_scores(saved)] if saved else []

    def on_choices_highlighted(self) -> None:
        self._show_preview()
        if self._list.cursor >= self._wanted - 2:
            self._wanted += BATCH
            self.try_to_reload()

    def footer_keys(self) -> list[FooterKey]:
        if (saved := self._saved) is None:
            return [("select", "Start")]
        opening = "Result" if saved.finished else "Resume"
        return [("up down", "Choose"), ("select", opening), ("delete", "Delete")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if event.key is None:
            client = self.session.client
            self.post_message(OpenSetup(GameSetup.last_used(client.memory, client.last_game)))
            return
        with reporting_errors(self):
            self.post_message(OpenGame(self.session.client.table(event.key)))

    def action_delete(self) -> None:
        if (saved := self._saved) is None:
            return

        def delete(_: object) -> None:
            with reporting_errors(self):
                self.session.client.games.delete(saved.id)
            self.try_to_reload()

        with reporting_errors(self):
            question = self.session.client.games.before_deleting(saved)
            self.post_message(OpenDialog(confirm(*question), delete))


def _scores(saved: SavedGame) -> Iterable[Line]:
    yield [(f"Game {saved.id}", HEADING)]
    for index, (name, seat) in enumerate(zip(saved.names, saved.seats, strict=True)):
        yield [
            (fit(name, 22), Ink(seat_colour(index))),
            f"{seat.score:>4}",
            (" ★" if seat.won else "  ", CURSOR),
        ]
