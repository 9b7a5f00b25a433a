"""Says when an outside bot has failed."""

from collections.abc import Iterable

from textual.widget import Widget

from .....play.table.outside_bots import FaultNotice
from .....play.table.runner import TableRunner
from .....styles.inks import WARNING
from ....keys.bindings import FooterKey
from ....session import Session
from ....widgets.canvas import Line
from ....widgets.paragraphs import ScrollingParagraphs
from ...dialogs import Dialog
from ...messages import OpenDialog
from .part import Part

SHOWN_SECONDS = 15


class FaultDialog(Dialog):
    """Enter does not close it, since the player may be pressing that to skip the bots' turns."""

    def __init__(self, fault: FaultNotice) -> None:
        super().__init__("A bot has failed")
        self._fault = fault
        self.add_class("large")

    def body(self) -> Iterable[Widget]:
        words, details = self._fault
        yield ScrollingParagraphs([[(words, WARNING)], [], *([line] for line in details)])

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Scroll")]


class BotFaults(Part):
    def __init__(self, session: Session, runner: TableRunner) -> None:
        super().__init__(session, runner)
        runner.subscribe(self._tell)

    def amend_status(self, status: Line) -> Line:
        if any(seat.fault for seat in self.table.saved.seats):
            return [("Stand-in", WARNING), " · ", *status]
        return status

    def _tell(self) -> None:
        for fault in self.runner.outside_bots.new_faults():
            if fault.details:
                # At once, or the stand-in might move first. The screen lets go when the dialog closes.
                self.runner.hold(self.screen)
                self.post_message(OpenDialog(FaultDialog(fault)))
            else:
                self.notify(fault.words, timeout=SHOWN_SECONDS, markup=False)
