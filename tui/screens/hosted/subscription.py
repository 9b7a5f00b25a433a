"""A player's notices while they are away: where to subscribe, a test, and turning them off."""

from collections.abc import Iterable

from textual.widget import Widget

from ....play.people.notices import Subscription
from ....styles.inks import BOLD, DIM, GOOD, WARNING
from ...keys.bindings import FooterKey
from ...session import Session
from ...widgets.canvas import Line
from ...widgets.choices import Choice, Choices
from ...widgets.container import Container
from ...widgets.paragraphs import Paragraphs
from ...widgets.pictures.qr_code import QrCode
from ..base import BaseScreen
from ..dialogs import ask_first
from ..messages import reporting_errors

TEST, SWITCH, NEXT, REPLACE = "send a test", "turn on or off", "next address", "new address"
CHECK_THE_TEST_EVERY = 1.0  # seconds


class SubscriptionScreen(BaseScreen):
    TITLE = "Notices"
    DEFAULT_CSS = """
    SubscriptionScreen #page { padding: 0 1; }
    SubscriptionScreen.-medium #page { padding: 4 8 0 8; max-width: 130; }
    SubscriptionScreen .row { margin-top: 1; }
    SubscriptionScreen .column { margin-right: 2; }
    SubscriptionScreen Choices { margin: 1 0; }
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._notices = session.client.account.notices
        self._shown: Subscription | None = None
        self._topic = 0  # which of them is on show
        self._address = Paragraphs(classes="fit")
        self._about, self._test = Paragraphs(classes="fit"), Paragraphs(classes="fit")
        self._list, self._code = Choices(classes="fit"), QrCode()

    def body(self) -> Iterable[Widget]:
        words = Container(self._about, self._list, self._test, classes="column")
        yield Container(self._address, Container(words, self._code, classes="row"), id="page")

    def on_mount(self) -> None:
        self.set_interval(CHECK_THE_TEST_EVERY, self._follow_the_test)

    def _follow_the_test(self) -> None:
        if self._shown and self._shown.test == "waiting":
            self.take_news()

    def reload(self) -> None:
        self._shown = shown = self._notices.subscription()
        about: list[Line] = [[shown.about]]
        rows = [Choice(SWITCH, "Turn notices off" if shown.is_on else "Turn notices on")]
        if shown.topics:
            topic = shown.topics[self._topic % len(shown.topics)]
            self._address.model = [[(topic.address, BOLD)]]
            self._code.model = topic.address if topic.is_a_link else ""
            about = [[topic.advice], [""], *about]
            rows = [Choice(TEST, "Send a test"), *rows, Choice(REPLACE, "Get a new address")]
        if len(shown.topics) > 1:
            rows.append(Choice(NEXT, "Show my next address"))
        self._about.model, self._list.model = about, rows
        self._test.model = [[(shown.about_the_test, GOOD if shown.test == "sent" else DIM)]]
        self.title_bar.model = self.TITLE or "", [("On", GOOD) if shown.is_on else ("Off", WARNING)]
        self.update_footer()

    def footer_keys(self) -> list[FooterKey]:
        return [("up down", "Choose"), ("select", "Select")]

    def on_choices_picked(self, event: Choices.Picked) -> None:
        with reporting_errors(self):
            if event.key == TEST:
                self._notices.send_a_test()
            elif event.key == SWITCH:
                self._notices.turn(on=not (self._shown and self._shown.is_on))
            elif event.key == NEXT:
                self._topic += 1
            else:
                ask_first(self, self._notices.before_a_new_topic(), self._replace)
        self.try_to_reload()

    def _replace(self) -> None:
        with reporting_errors(self):
            self._notices.make_a_new_topic()
        self.try_to_reload()
