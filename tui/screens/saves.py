"""The list of saved games."""

from collections.abc import Iterable

from textual.widget import Widget

from ...saves.saved_game import SavedGame
from ...styles.inks import DIM, GOOD
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..table import summaries
from ..table.table import Table
from ..widgets.bars import Prompt
from ..widgets.canvas import fit
from ..widgets.choices import Choice, Choices
from .base import BaseScreen
from .dialogs import confirm
from .messages import OpenDialog, OpenGame, reporting_errors

BATCH = 30  # games are read as the cursor nears them, so a long list opens as fast as a short one


class SavesScreen(BaseScreen):
    TITLE = "Saved games"
    BINDINGS = bindings("delete")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._list = Choices(classes="box padded")
        self._list.label_width = 24
        self._advice = Prompt()
        self._wanted = BATCH

    def body(self) -> Iterable[Widget]:
        return self._list, self._advice

    def reload(self) -> None:
        games = self.session.store.games(self.session.player, limit=self._wanted)
        self._list.model = [*map(self._row, games)]
        no_games = [("No games yet. Every game that you start is saved here.", DIM)]
        self._advice.model = () if games else no_games
        self.update_footer()

    def _row(self, saved: SavedGame) -> Choice:
        status = fit(summaries.status(saved, self.session.player), 33), DIM if saved.finished else GOOD
        lineup = [(f"#{saved.id}  {summaries.lineup(saved)}", DIM)]
        return Choice(
            saved, summaries.title(saved), [status, (f"{summaries.age(saved):>13}", DIM)], more=lineup
        )

    def on_choices_highlighted(self) -> None:
        if self._list.cursor >= self._wanted - 2:
            self._wanted += BATCH
            self.try_to_reload()

    def footer_keys(self) -> list[FooterKey]:
        if (row := self._list.current) is None:
            return []
        opening = "Result" if row.key.finished else "Resume"
        return [("up down", "Choose"), ("select", opening), ("delete", "Delete")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        with reporting_errors(self):
            self.post_message(OpenGame(Table.open(self.session.store, self.session.player, event.key.id)))

    def action_delete(self) -> None:
        if (row := self._list.current) is None:
            return
        saved: SavedGame = row.key

        def delete(_: object) -> None:
            with reporting_errors(self):
                self.session.store.delete(saved.id, self.session.player)
            self.try_to_reload()

        after = "Its result stays in your records." if saved.finished else "It cannot be resumed after that."
        text = f"{summaries.title(saved)}: {summaries.lineup(saved)}.\n{after}"
        question = confirm(f"Delete game {saved.id}?", text, "Delete it", "Keep it", risky=True)
        self.post_message(OpenDialog(question, delete))
