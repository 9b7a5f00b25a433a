"""On a server: who is here, and which tables are open."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from ...core.game import BadInput
from ...saves.names import names_by_player
from ...saves.saved_game import SavedGame
from ...saves.seats import OPEN, Seat
from ...styles.inks import DIM, GOOD, bold
from ..keys.bindings import FooterKey, bindings
from ..session import Session
from ..table import summaries
from ..table.table import Table
from ..widgets.canvas import fit, short_name
from ..widgets.choices import Choice, Choices
from ..widgets.paragraphs import Paragraphs
from .base import BaseScreen
from .messages import OpenGame, OpenScreen, reporting_errors


class LobbyScreen(BaseScreen):
    TITLE = "Shared tables"
    BINDINGS = bindings("watch")

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._tables = Choices(classes="box")
        self._tables.label_width = 24
        self._people = Paragraphs(classes="box padded")

    def body(self) -> Iterable[Widget]:
        self._tables.set_title("Tables")
        yield Container(self._tables, self._people, classes="row")

    def reload(self) -> None:
        link = self.session.link
        assert link is not None
        was = self._saved and self._saved.id
        # In order of age, so that a move at one table does not shuffle the list under the cursor.
        tables = self.session.store.shared_tables()
        tables.sort(key=lambda saved: (not self._is_mine(saved), -saved.id))
        start = Choice(None, "Start a table", more=[("With seats for people and bots", DIM)])
        self._tables.model = [start, *map(self._row, tables)]
        self._tables.cursor = next((row for row, saved in enumerate(tables, start=1) if saved.id == was), 0)
        here = {each.player: each for each in sorted(link.online, key=lambda each: each.table or 0)}
        names = names_by_player((each.player, each.name) for each in here.values())
        self._people.set_title(f"Here: {len(here)}")
        self._people.model = [
            [fit(short_name(names[each.player], 12), 13), ("playing" if each.table else "", DIM)]
            for each in here.values()
        ]
        self.update_footer()

    def _row(self, saved: SavedGame) -> Choice:
        def named(seat: Seat) -> str:
            if seat.kind == OPEN:
                return "(open)"
            if seat.resigned:
                return f"{seat.name} (resigned)"
            away = seat.is_person and seat.player not in self.session.players_at(saved.id)
            return f"{seat.name} (away)" if away else seat.name

        if saved.waiting:
            note = "Seats open", GOOD
        elif self._is_mine(saved) and saved.turn in saved.seats_of(self.session.player):
            note = "Your turn", bold("good")
        else:
            note = saved.progress, DIM
        return Choice(saved, summaries.title(saved), [note], more=[(", ".join(map(named, saved.seats)), DIM)])

    @property
    def _saved(self) -> SavedGame | None:
        return self._tables.current.key if self._tables.current else None

    def _is_mine(self, saved: SavedGame) -> bool:
        return any(not saved.seats[seat].resigned for seat in saved.seats_of(self.session.player))

    def footer_keys(self) -> list[FooterKey]:
        if (saved := self._saved) is None:
            return [("up down", "Choose"), ("select", "Start")]
        if saved.waiting and not self._is_mine(saved):
            return [("up down", "Choose"), ("select", "Join"), ("watch", "Watch")]
        return [("up down", "Choose"), ("select", "Sit down" if self._is_mine(saved) else "Watch")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if event.key:
            self._open(event.key, join=True)
        else:
            self.post_message(OpenScreen("new table"))

    def action_watch(self) -> None:
        if self._saved:
            self._open(self._saved, join=False)

    def _open(self, saved: SavedGame, *, join: bool) -> None:
        session = self.session
        with reporting_errors(self):
            table = Table.open(session.store, session.player, saved.id)
            if join and saved.waiting and not self._is_mine(table.saved) and not table.join(session.name):
                raise BadInput("Somebody took the last seat. You can still watch.")
            self.post_message(OpenGame(table))
