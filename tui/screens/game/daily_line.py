"""Under a daily game's result: par, and the line to share."""

from ....play.progress.daily import line_to_copy
from ....play.table.table import Table
from ....styles.inks import BOLD, DIM
from ...session import Session
from ...widgets.paragraphs import Paragraphs
from ..messages import reporting_errors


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
        with reporting_errors(self):
            self._line = await self._session.client.daily.line_to_share(self._table)
        self._show("")

    def _show(self, remark: str) -> None:
        self.model = [[(self._line, BOLD), (f" {remark}", DIM)]]
        self.refresh(layout=True)
