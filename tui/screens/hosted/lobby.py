"""On a server: which tables are open, who is here, and what they say."""

from collections.abc import Iterable
from functools import partial

from textual.containers import Container
from textual.widget import Widget

from ....core.game import BadInput
from ....core.registry import GAMES
from ....play import summaries
from ....play.session import Session
from ....play.setups import GameSetup
from ....play.shared.attendance import is_paused
from ....play.shared.invitations import invite, sit_down
from ....play.table.table import Table
from ....play.turn_times import terms_in_words
from ....saves.hosted import chat, club, tables
from ....saves.hosted.codes import Guesser
from ....saves.names import names_by_player
from ....saves.saved_game import SavedGame
from ....saves.seats import OPEN, YOU, Seat
from ....styles.inks import DIM, GOOD, bold
from ...keys.bindings import FooterKey, bindings
from ...widgets.canvas import Span, fit, short_name
from ...widgets.choices import Choice, Choices
from ..base import BaseScreen
from ..dialogs import Question
from ..messages import OpenDialog, OpenGame, OpenScreen, OpenSetup, reporting_errors
from .chat import CHAT_BINDINGS, ChatBox
from .code_dialog import CodeDialog
from .mute import set_muted


class LobbyScreen(BaseScreen):
    TITLE = "Shared tables"
    BINDINGS = [*bindings("watch next code"), *CHAT_BINDINGS]

    def __init__(self, session: Session) -> None:
        super().__init__()
        assert session.link is not None
        self.session, self._link = session, session.link
        self._tables, self._people = Choices(id="tables", classes="box"), Choices(id="people", classes="box")
        self._chat = ChatBox(session, None, classes="box")
        self._shown: dict[int, SavedGame] = {}
        self._names: dict[int, str] = {}
        self._muted = set[int]()

    def body(self) -> Iterable[Widget]:
        self._tables.set_title("Tables")
        self._tables.label_width = max(len(game.about.title) for game in GAMES.values())
        self._chat.border_title = "Chat"
        return Container(self._tables, self._people, classes="row"), self._chat

    def reload(self) -> None:
        self._muted = chat.muted_by(self.session.store.database, self.session.player)
        start = Choice(None, "Start a table", more=[("With seats for people and bots", DIM)])
        self._shown = {saved.id: saved for saved in self._listed()}
        _refill(self._tables, [start, *map(self._table_row, self._shown.values())])
        here = {each.player: each for each in sorted(self._link.online, key=lambda each: each.table or 0)}
        self._names = names_by_player((each.player, each.name) for each in here.values())
        self._people.set_title(f"Here: {len(here)}")
        _refill(self._people, [self._person_row(player, here[player].table) for player in self._names])
        self._chat.reload()
        self.update_footer()

    def _listed(self) -> list[SavedGame]:
        """In order of age, so that a move at one table does not shuffle the list under the cursor."""
        store, player, online = self.session.store, self.session.player, self._link.online
        own = {
            saved.id: saved
            for saved in (*tables.invitations(store, player), *tables.of_player(store, player))
        }
        others = {
            saved.id: saved
            for saved in tables.public(store, {each.table for each in online if each.table and each.shared})
            if saved.id not in own and not is_paused(saved, self._present_at(saved))
        }
        open_first = sorted(others.values(), key=lambda saved: (not self._has_room(saved), -saved.id))
        return [*sorted(own.values(), key=lambda saved: -saved.id), *open_first]

    def _present_at(self, saved: SavedGame) -> set[int]:
        return {each.player for each in self._link.online if each.table == saved.id}

    def _has_room(self, saved: SavedGame) -> bool:
        return saved.seat_for(self.session.player) is not None

    def _is_mine(self, saved: SavedGame) -> bool:
        return any(not saved.seats[seat].resigned for seat in saved.seats_of(self.session.player))

    def _table_row(self, saved: SavedGame) -> Choice:
        def named(seat: Seat) -> str:
            if seat.kind == OPEN:
                return "(kept)" if seat.kept_for else "(open)"
            if seat.resigned:
                return f"{seat.name} (resigned)"
            away = seat.is_person and seat.player not in self.session.players_at(saved.id)
            return f"{seat.name} (away)" if seat.stand_in or (away and not saved.by_turns) else seat.name

        words, ink = self._state(saved)
        detail = [(fit(words, 12), ink), (terms_in_words(saved.turn_seconds), DIM)]
        lineup = ", ".join(map(named, saved.seats))
        if self._is_mine(saved):
            lineup += f" · {'private, ' if saved.private else ''}code {saved.code}"
        return Choice(saved.id, summaries.title(saved), detail, more=[(lineup, DIM)])

    def _state(self, saved: SavedGame) -> Span:
        player = self.session.player
        if any(seat.kept_for == player for seat in saved.seats):
            return "Invited", bold("good")
        if saved.waiting:
            return ("Seats open", GOOD) if saved.seat_for(None) is not None else ("Waiting", DIM)
        if self._is_mine(saved) and saved.turn in saved.seats_of(player):
            return "Your turn", bold("good")
        return "Paused" if is_paused(saved, self._present_at(saved)) else "In play", DIM

    def _person_row(self, player: int, table: int | None) -> Choice:
        note = "playing" if table else ""
        if player == self.session.player:
            note = "you"
        elif player in self._muted:
            note = "muted"
        width = 20 if self.has_class("-medium") else 11
        return Choice(player, fit(short_name(self._names[player], width), width), [(note, DIM)])

    @property
    def _saved(self) -> SavedGame | None:
        return self._tables.current and self._shown.get(self._tables.current.key)

    def footer_keys(self) -> list[FooterKey]:
        if self._chat.is_open:
            return self._chat.footer_keys()
        if self.focused is self._people:
            keys = [("select", "Invite or mute"), ("next", "Tables")]
        elif (saved := self._saved) is None:
            keys = [("select", "Start"), ("next", "People")]
        elif self._has_room(saved):
            keys = [("select", "Join"), ("watch", "Watch"), ("next", "People")]
        else:
            keys = [("select", "Sit down" if self._is_mine(saved) else "Watch"), ("next", "People")]
        return [*keys, ("chat", "Chat"), ("code", "Enter a code"), ("up down", "Choose")]

    def on_chat_box_changed(self) -> None:
        self.update_footer()

    def on_descendant_focus(self) -> None:
        for box in (self._tables, self._people):
            box.set_class(box is self.focused, "pointed")

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if self.focused is self._people:
            self._meet(event.key)
        elif self._saved:
            self._open(self._saved)
        else:
            self.post_message(OpenScreen("new table"))

    def _open(self, saved: SavedGame) -> None:
        with reporting_errors(self):
            table = sit_down(self.session, saved.id)
            if self._has_room(saved) and not table.people:
                raise BadInput("Somebody took the last seat. You can still watch.")
            self.post_message(OpenGame(table))

    def _meet(self, player: int) -> None:
        session, muted = self.session, player in self._muted
        with reporting_errors(self):
            if player == session.player:
                raise BadInput("That is you. Choose somebody else to invite or mute.")
            own = tables.of_player(session.store, session.player)
            choices = [
                Choice(
                    partial(self._invite, saved.id, player),
                    f"Invite to your table of {summaries.title(saved)}",
                )
                for saved in own
                if saved.seat_for(player) is not None
            ]
            choices.append(Choice(partial(self._invite_to_a_new_table, player), "Invite to a new table"))
            choices.append(Choice(partial(self._mute, player, not muted), "Unmute" if muted else "Mute"))
            self.post_message(
                OpenDialog(
                    Question(self._names[player], self._record_against(player), choices),
                    lambda action: action(),
                )
            )

    def _record_against(self, rival: int) -> str:
        return "\n".join(
            f"{game.about.title}: you have won {each.ahead}, and lost {each.behind}."
            for game_id, game in GAMES.items()
            for each in club.rivalries(self.session.store.database, game_id, self.session.player)
            if each.player == rival
        )

    def _invite(self, game_id: int, player: int) -> None:
        with reporting_errors(self):
            table = Table.open(self.session.store, self.session.player, game_id)
            invite(self.session, table, player)
            self.post_message(OpenGame(table))

    def _invite_to_a_new_table(self, player: int) -> None:
        game = self.session.last_game
        self.post_message(
            OpenSetup(GameSetup(game, seats=(Seat(YOU), Seat(OPEN, kept_for=player)), shared=True))
        )

    def _mute(self, player: int, muted: bool) -> None:
        with reporting_errors(self):
            set_muted(self.session, player, muted=muted)
        self.try_to_reload()

    def action_watch(self) -> None:
        if self._saved:
            with reporting_errors(self):
                self.post_message(
                    OpenGame(Table.open(self.session.store, self.session.player, self._saved.id))
                )

    def action_next(self) -> None:
        self.set_focus(self._tables if self.focused is self._people else self._people)

    def action_code(self) -> None:
        session, arrival = self.session, self._link.arrival

        def join(code: str) -> Table:
            return sit_down(
                session, tables.with_code(session.store, code, Guesser(arrival.address, arrival.key))
            )

        dialog = CodeDialog("Join a table", "Type the code that you were sent, then press enter.", join)
        self.post_message(OpenDialog(dialog, lambda table: self.post_message(OpenGame(table))))

    def action_chat(self) -> None:
        self._chat.open()

    def action_say(self, phrase: str) -> None:
        self._chat.say(phrase)


def _refill(choices: Choices, rows: list[Choice]) -> None:
    """Keep the cursor on what it was on."""
    was = choices.current and choices.current.key
    choices.model = rows
    choices.cursor = next((index for index, row in enumerate(rows) if row.key == was), 0)
