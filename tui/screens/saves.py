"""The list of saved games."""

from collections.abc import Iterable

from textual.widget import Widget

from ...saves.saved_game import SavedGame
from ...styles.inks import DIM, GOOD, Ink
from ..keys.bindings import FooterKey, bindings
from ..table import summaries
from ..table.table import Table
from ..widgets.bars import Prompt
from ..widgets.canvas import fit
from ..widgets.choices import Choice, Choices
from .base import BaseScreen
from .dialogs import Confirm

BATCH = 30  # games are read as the cursor nears them, so a long list opens as fast as a short one


def game_row(saved: SavedGame, note: str, ink: Ink) -> Choice:
    detail = [(fit(note, 33), ink), (f"{summaries.age(saved):>13}", DIM)]
    return Choice(
        saved, summaries.title(saved), detail, more=[(f"#{saved.id}  {summaries.lineup(saved)}", DIM)]
    )


class SavesScreen(BaseScreen):
    SCREEN_TITLE = "Saved games"
    BINDINGS = bindings("delete")

    def __init__(self) -> None:
        super().__init__()
        self._list = Choices(classes="box padded")
        self._list.label_width = 24
        self._advice = Prompt()

    def body(self) -> Iterable[Widget]:
        return self._list, self._advice

    def catch_up(self) -> None:
        self._list.model = self._rows(max(BATCH, len(self._list.model or ())), 0)
        self._follow_cursor()

    def _rows(self, limit: int, skip: int) -> list[Choice]:
        player = self.session.player
        return [
            game_row(saved, summaries.status(saved, player), DIM if saved.finished else GOOD)
            for saved in self.session.store.games(player, limit=limit, skip=skip)
        ]

    def on_mount(self) -> None:
        self.watch(self._list, "cursor", self._follow_cursor, init=False)

    def _follow_cursor(self) -> None:
        rows = self._list.model or ()
        if len(rows) >= BATCH and self._list.cursor >= len(rows) - 2:
            self._list.model = [*rows, *self._rows(BATCH, len(rows))]
        self._advice.model = () if rows else [("No games yet. Every game that you start is saved here.", DIM)]
        self.show_keys()

    def footer_keys(self) -> list[FooterKey]:
        if (row := self._list.current) is None:
            return []
        return [
            ("up down", "Choose"),
            ("select", "Result" if row.key.finished else "Resume"),
            ("delete", "Delete"),
        ]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if self.is_active:
            with self.explaining():
                self.shell.open_table(Table.open(self.session.store, self.session.player, event.key.id))

    def action_delete(self) -> None:
        if (row := self._list.current) is None:
            return
        saved: SavedGame = row.key

        def delete(_: object) -> None:
            with self.explaining():
                self.session.store.delete(saved.id, self.session.player)
            self.catch_up()

        after = "Its result stays in your records." if saved.finished else "It cannot be resumed after that."
        text = f"{summaries.title(saved)}: {summaries.lineup(saved)}.\n{after}"
        self.ask(Confirm(f"Delete game {saved.id}?", text, "Delete it", "Keep it", risky=True), delete)
