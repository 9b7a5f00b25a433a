"""Under a daily game's result: par, and the line to share."""

from contextlib import suppress

from ....play.identity import Session
from ....play.progress.daily import find_par, line_to_copy
from ....play.table.table import Table
from ....play.table.thinking import think
from ....saves.database import StoreError
from ....saves.progress import daily
from ....styles.inks import BOLD, DIM
from ...widgets.paragraphs import Paragraphs


class DailyLine(Paragraphs):
    def __init__(self, session: Session, table: Table) -> None:
        super().__init__(classes="fit padded")
        self._session, self._table = session, table
        self._line = line_to_copy(table.saved, None, 0)

    def on_mount(self) -> None:
        self._show("Finding par…")
        self.run_worker(self._find_par)

    def copy(self) -> None:
        self.app.copy_to_clipboard(self._line)  # pyright: ignore[reportUnknownMemberType]
        self._show("Copied.")

    async def _find_par(self) -> None:
        store, saved = self._table.store, self._table.saved
        par, streak = None, 0
        with suppress(StoreError):
            par, streak = daily.par_of(store, saved), daily.streak(store, self._table.player, saved.daily)
        if par is None and (par := await think(find_par(self._table), self._session.key_times)):
            with suppress(StoreError):
                daily.keep_par(store, saved, par)
        self._line = line_to_copy(saved, par, streak)
        self._show("")

    def _show(self, remark: str) -> None:
        self.model = [[(self._line, BOLD), (f" {remark}", DIM)]]
        self.refresh(layout=True)
