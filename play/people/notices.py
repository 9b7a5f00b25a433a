"""A player's side of the notices that a server sends them while they are away."""

from msgspec import Struct

from ...core.game import BadInput
from ...core.wording import listed
from ...saves.hosted import notices, subscriptions
from ...saves.hosted.notices import TestState
from ..identity import Identity
from ..link import TOPIC
from ..questions import Question

WHEN = "of each turn, invitation and result, and when a day's clock is nearly out"
TESTS_IN_WORDS: dict[TestState, str] = {
    "": "",
    "waiting": "Your test is waiting to be sent.",
    "sent": "Your test was sent.",
}


class Topic(Struct, frozen=True):
    """Where a player subscribes."""

    service: str
    address: str  # a link, or only the topic's name if the service has no link that is safe to show

    @property
    def is_a_link(self) -> bool:
        return "://" in self.address

    @property
    def advice(self) -> str:
        if self.is_a_link:
            return (
                f"Subscribe to this address in the {self.service} app, or in a browser. Keep it to yourself."
            )
        return f"This is your secret topic on {self.service}. The host can tell you how to subscribe."


class Subscription(Struct, frozen=True):
    """How one player's notices stand."""

    is_on: bool
    topics: tuple[Topic, ...]  # their own, and secret
    channels: tuple[str, ...]  # the services on which the whole club reads them
    test: TestState

    @property
    def about(self) -> str:
        if not (self.topics or self.channels):
            return "This server sends no notices. When you arrive, it lists the tables that wait for you."
        if not self.is_on:
            return "Notices are off, so nothing is sent while you are away."
        if not self.channels:
            return f"Once you subscribe, you are told {WHEN}, whenever you are away."
        channel = f"the club's channel on {listed(self.channels)}"
        if self.topics:
            return f"While you are away, you are told {WHEN}: at your own address, and by name in {channel}."
        return f"While you are away, {channel} tells you by name {WHEN}."

    @property
    def about_the_test(self) -> str:
        return TESTS_IN_WORDS[self.test]


class Notices:
    def __init__(self, me: Identity) -> None:
        self._me, self._database = me, me.store.database
        self._services = me.server.arrival.notice_services

    @property
    def are_offered(self) -> bool:
        """Whether this server sends any."""
        return bool(self._services)

    @property
    def has_a_topic(self) -> bool:
        return any(service.address for service in self._services)

    def subscription(self) -> Subscription:
        database, player = self._database, self._me.player
        topic = subscriptions.topic(database, player, to_show=True) if self.has_a_topic else ""
        return Subscription(
            self.are_offered and subscriptions.is_wanted(database, player),
            tuple(
                Topic(each.name, each.address.replace(TOPIC, topic))
                for each in self._services
                if each.address
            ),
            tuple(dict.fromkeys(each.name for each in self._services if not each.address)),
            notices.last_test(database, player),
        )

    def turn(self, *, on: bool) -> None:
        if not self.are_offered:
            raise BadInput("This server sends no notices.")
        subscriptions.set_wanted(self._database, self._me.player, wanted=on)

    def send_a_test(self) -> None:
        """Send one to the player's own topic, and never a channel. `BadInput` if it is too soon."""
        self._check_topic()
        subscriptions.ask_for_a_test(self._database, self._me.player)

    def before_a_new_topic(self) -> Question:
        self._check_topic()
        text = "Nothing more goes to the old one, so you must subscribe again."
        return Question("Get a new address?", text, "Get one", "Keep mine")

    def make_a_new_topic(self) -> None:
        self._check_topic()
        with self._database.transaction(write=True) as sql:
            subscriptions.replace_topic(sql, self._me.player)

    def _check_topic(self) -> None:
        if not self.has_a_topic:
            raise BadInput("This server gives players no address of their own for notices.")
