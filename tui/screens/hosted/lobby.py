"""On a server: which tables are open, who is here, and what they say."""

from collections.abc import Iterable
from functools import partial

from textual import events
from textual.widget import Widget

from ....core.game import BadInput
from ....core.registry import GAMES
from ....play.setups import GameSetup
from ....play.shared.lobby import Listing, Person, Seating
from ....play.summaries import title
from ....play.turn_times import terms_in_words
from ....styles.inks import DIM, GOOD, bold
from ...keys.bindings import FooterKey, bindings
from ...session import Session
from ...widgets.canvas import fit
from ...widgets.choices import Choice, Choices
from ...widgets.container import Container
from ...widgets.names import short_name
from ..base import BaseScreen
from ..dialogs import Question
from ..messages import OpenDialog, OpenGame, OpenSetup, reporting_errors
from .chat import CHAT_BINDINGS, ChatBox
from .code_dialog import CodeDialog
from .inviting import choose_whom_to_invite

INKS = {"Invited": bold("good"), "Your turn": bold("good"), "Seats open": GOOD}
INVITE = "invite"  # the key of that row


class LobbyScreen(BaseScreen):
    TITLE = "Shared tables"
    BINDINGS = [*bindings("watch next code"), *CHAT_BINDINGS]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self._lobby = session, session.client.lobby
        self._tables, self._people = Choices(id="tables", classes="box"), Choices(id="people", classes="box")
        self._chat = ChatBox(session, None, classes="box")
        self._shown: dict[int, Listing] = {}
        self._here: dict[int, Person] = {}
        # The link's revision and its roster, as they were when the tables and the people were last listed.
        self._revision: int | None = None
        self._online: object = None

    def body(self) -> Iterable[Widget]:
        self._tables.set_title("Tables")
        self._tables.label_width = max(len(game.about.title) for game in GAMES.values())
        self._chat.set_title("Chat")
        return Container(self._tables, self._people, classes="row"), self._chat

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._revision = None

    def reload(self) -> None:
        """Only what may have changed, since the whole lobby does this at each arrival or line of chat."""
        link = self.session.client.server
        revision, online = link.lobby_revision, link.online
        if revision != self._revision or online is not self._online:
            self._list_the_people()
        if revision != self._revision:
            self._list_the_tables()
        self._revision, self._online = revision, online
        self._chat.reload()

    def _list_the_tables(self) -> None:
        self._shown = {each.saved.id: each for each in self._lobby.tables()}
        start = Choice(None, "Start a table", more=[("With seats for people and bots", DIM)])
        invite = Choice(INVITE, "Invite somebody", more=[("Here or away, to a new table", DIM)])
        self._tables.refill([start, *map(_table_row, self._shown.values()), invite])
        self.update_footer()

    def _list_the_people(self) -> None:
        self._here = {each.player: each for each in self._lobby.people()}
        width, names = 20 if self.has_class("-medium") else 11, [each.name for each in self._here.values()]
        rows = [
            Choice(each.player, fit(short_name(each.name, width, names), width), [(each.note, DIM)])
            for each in self._here.values()
        ]
        self._people.set_title(f"Here: {len(self._here)}")
        self._people.refill(rows)

    @property
    def _listing(self) -> Listing | None:
        return self._tables.current and self._shown.get(self._tables.current.key)

    @property
    def _is_on_invite(self) -> bool:
        return self._tables.current is not None and self._tables.current.key == INVITE

    def footer_keys(self) -> list[FooterKey]:
        if self._chat.is_open:
            return self._chat.footer_keys()
        if self.focused is self._people:
            keys = [("select", "Invite or mute"), ("next", "Tables")]
        elif (listing := self._listing) is None:
            keys = [("select", "Invite" if self._is_on_invite else "Start"), ("next", "People")]
        elif listing.has_room:
            keys = [("select", "Take a seat"), ("watch", "Watch"), ("next", "People")]
        else:
            keys = [("select", "Resume" if listing.is_mine else "Watch"), ("next", "People")]
        return [*keys, ("chat", "Chat"), ("code", "Join by a code"), ("up down", "Choose")]

    def on_chat_box_changed(self) -> None:
        self.update_footer()

    def on_descendant_focus(self) -> None:
        for box in (self._tables, self._people):
            box.set_class(box is self.focused, "pointed")

    def on_choices_picked(self, event: Choices.Picked) -> None:
        if self.focused is self._people:
            self._meet(self._here[event.key])
        elif self._is_on_invite:
            with reporting_errors(self):
                choose_whom_to_invite(self, self._lobby, None, self._invite_to_a_new_table)
        elif (listing := self._listing) is None:
            self.post_message(OpenSetup(self._last_setup()))
        elif listing.has_room:
            with reporting_errors(self):
                self._open(self._lobby.join(listing.saved.id))
        else:
            self.action_watch()

    def _open(self, seating: Seating) -> None:
        self.post_message(OpenGame(seating.table, why_watching=seating.why_watching))

    def _meet(self, person: Person) -> None:
        player, muted = person.player, person.note == "muted"
        with reporting_errors(self):
            if person.note == "you":
                raise BadInput("That is you. Choose somebody else to invite or mute.")
            choices = [
                Choice(partial(self._invite, saved.id, player), f"Invite to your table of {title(saved)}")
                for saved in self._lobby.tables_to_invite_to(player)
            ]
            choices.append(Choice(partial(self._invite_to_a_new_table, player), "Invite to a new table"))
            choices.append(Choice(partial(self._mute, player, not muted), "Unmute" if muted else "Mute"))
            question = Question(person.name, "\n".join(self._lobby.record_against(player)), choices)
            self.post_message(OpenDialog(question, lambda action: action()))

    def _invite(self, game_id: int, player: int) -> None:
        with reporting_errors(self):
            table = self.session.client.table(game_id)
            self._lobby.invite(table, player)
            self.post_message(OpenGame(table))

    def _invite_to_a_new_table(self, player: int) -> None:
        self.post_message(OpenSetup(self._last_setup().inviting(player)))

    def _last_setup(self) -> GameSetup:
        return GameSetup.last_shared(self.session.client.memory, self.session.client.last_game)

    def _mute(self, player: int, muted: bool) -> None:
        with reporting_errors(self):
            self.session.client.chat().set_muted(player, muted=muted)
        self._revision = None
        self.try_to_reload()

    def action_watch(self) -> None:
        if listing := self._listing:
            with reporting_errors(self):
                self.post_message(OpenGame(self.session.client.table(listing.saved.id)))

    def action_next(self) -> None:
        self.set_focus(self._tables if self.focused is self._people else self._people)

    def action_code(self) -> None:
        advice = "Type the code that you were sent, then press enter."
        self.post_message(
            OpenDialog(CodeDialog("Join by a code", advice, self._lobby.join_by_code), self._open)
        )

    def action_chat(self) -> None:
        self._chat.open()

    def action_say(self, phrase: str) -> None:
        self._chat.say(phrase)


def _table_row(listing: Listing) -> Choice:
    saved, lineup = listing.saved, listing.lineup
    detail = [
        (fit(listing.status, 12), INKS.get(listing.status, DIM)),
        (terms_in_words(saved.turn_seconds), DIM),
    ]
    if listing.is_mine:
        lineup += f" · {'private, ' if saved.private else ''}code {saved.code}"
    return Choice(saved.id, title(saved), detail, more=[(lineup, DIM)])
