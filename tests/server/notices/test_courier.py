"""Who is sent which notice, and when."""

import logging
import time
from itertools import count
from types import SimpleNamespace

import pytest

from support.games import step
from support.hosting import DAY, MINUTE, enrol, finish_turn, finished_table, seat_of, shared_table
from support.inbox import Inbox
from support.ssh import key_of
from support.visits import visit
from tabletui.core.game import BadInput
from tabletui.play.link import Addresses
from tabletui.play.shared.timekeeper import Timekeeper
from tabletui.play.table.table import Table
from tabletui.saves.hosted import clocks, subscriptions
from tabletui.saves.hosted.people import moderation, roster
from tabletui.saves.players import SERVER
from tabletui.server.keys.authorized_keys import AuthorizedKeys
from tabletui.server.keys.blocked_keys import BlockedKeys
from tabletui.server.keys.lists import KeyLists
from tabletui.server.notices.courier import Courier
from tabletui.server.notices.service import Service
from tabletui.server.notices.wording import way_to_the_table
from tabletui.server.store_thread import StoreThread

ANNS_TURN = "Your turn in Kit & Caboodle, with Ben."


class Post:
    """A server's side of one service. Each delivery is by a new courier, as after a restart."""

    def __init__(self, store, inbox, folder):
        self.store, self.inbox, self.folder = store, inbox, folder
        self.hub, self.members = SimpleNamespace(players=set()), None

    def courier(self, topic="{topic}"):
        thread = StoreThread(self.store.database.path)
        lists = KeyLists(self.members, BlockedKeys(self.folder / "blocked"))
        return Courier(Service(self.inbox.url(topic), 1), thread, self.hub, lists, Addresses("ssh club"))

    async def deliver(self, topic="{topic}"):
        courier, before = self.courier(topic), len(self.inbox.taken)
        while not await courier.send_one():
            pass
        return self.inbox.taken[before:]

    async def first_lines(self, topic="{topic}"):
        return [text.splitlines()[0] for _, text in await self.deliver(topic)]

    def visit(self, name):
        return visit(self.store, name, notice_services=(Service(self.inbox.url(), 1).for_players,))

    def topic_of(self, name):
        return subscriptions.topic(self.store.database, enrol(self.store, name))

    def note_online(self, *names):
        players = [enrol(self.store, name) for name in names]
        with self.store.database.transaction(write=True) as sql:
            roster.note_online(sql, players)


@pytest.fixture
def post(store, tmp_path):
    with Inbox() as inbox:
        yield Post(store, inbox, tmp_path)


@pytest.fixture(autouse=True)
def wait(monkeypatch):
    """Time passes only when this is called, and by a moment at each reading, to keep things in order."""
    began, readings, waits = time.time(), count(), []
    monkeypatch.setattr(time, "time", lambda: began + next(readings) / 10_000 + sum(waits))
    return waits.append


def keep_time(table, present=()):
    """As the worker does."""
    Timekeeper(Table.open(table.store, SERVER, table.saved.id)).check(present, time.time())
    clocks.note_alive(table.store.database, time.time())
    return table


def anns_turn(store, **terms):
    return keep_time(shared_table(store, seed="1", **terms))


async def test_each_turn_is_told_once_to_its_players_own_topic(post, store):
    table = anns_turn(store)
    assert await post.deliver() == [(post.topic_of("Ann"), f"{ANNS_TURN}\nssh club join {table.saved.code}")]
    step(table)
    assert (table.turn, await post.deliver()) == (0, [])
    for name in ("Ben", "Ann"):
        finish_turn(table)
        keep_time(table)
        assert [topic for topic, _ in await post.deliver()] == [post.topic_of(name)]
    assert post.topic_of("Ann") != post.topic_of("Ben")


async def test_a_turn_is_told_only_once_its_player_has_gone(post, store, wait):
    anns_turn(store)
    post.hub.players = {enrol(store, "Ann")}
    assert await post.deliver() == []
    post.note_online("Ann")
    post.hub.players = set()
    post.note_online()
    assert await post.deliver() == []
    wait(4)
    assert await post.first_lines() == [ANNS_TURN]


async def test_a_days_clock_warns_once_but_not_for_time_that_the_server_was_down(post, store, wait):
    table = anns_turn(store, turn_seconds=DAY)
    await post.deliver()
    wait(0.75 * DAY + 1)
    assert await post.deliver() == []
    keep_time(table)
    assert await post.first_lines() == [
        "Your time is nearly out in Kit & Caboodle, with Ben. A bot stands in for you in 6 hours."
    ]
    assert await post.deliver() == []


async def test_a_live_table_tells_of_a_turn_only_while_somebody_waits_and_never_warns(post, store, wait):
    table = anns_turn(store, turn_seconds=MINUTE)
    assert await post.deliver() == []
    keep_time(table, [enrol(store, "Ben")])
    assert await post.first_lines() == [ANNS_TURN]
    wait(50)
    clocks.note_alive(store.database, time.time())
    assert await post.deliver() == []


async def test_a_channel_names_the_player_and_is_given_no_private_code(post, store):
    private, public = anns_turn(store, private=True), anns_turn(store)
    post.visit("Ann").account.notices.send_a_test()
    assert await post.deliver("club") == [
        ("club", f"Ann: {ANNS_TURN}\nssh club"),
        ("club", f"Ann: {ANNS_TURN}\nssh club join {public.saved.code}"),
    ]
    assert any(private.saved.code in text for _, text in await post.deliver())


async def test_an_invitation_is_told_once_unless_it_is_withdrawn_or_muted(post, store):
    table = shared_table(store, names="Ann open open open")
    ben, cy, di = (enrol(store, name) for name in ("Ben", "Cy", "Di"))
    post.visit("Cy").chat().set_muted(enrol(store, "Ann"), muted=True)
    for player in (ben, cy, di):
        table.keep_seat_for(player)
    table.stop_keeping_seat_for(di)
    assert await post.first_lines("club") == ["Ben: Ann invites you to Kit & Caboodle."]
    table.stop_keeping_seat_for(ben)
    table.keep_seat_for(ben)
    assert await post.deliver("club") == []


async def test_a_result_is_told_to_whoever_has_not_been_back_since(post, store, wait):
    saved = finished_table(store, "caboodle", "Ann Ben Cy")
    wait(2)
    post.note_online("Cy")
    post.note_online()
    wait(4)
    (winner,), scores = saved.winners, ", ".join(f"{seat.name} {seat.score}" for seat in saved.seats)
    told = await post.first_lines("club")
    assert [line[:4] for line in told] == ["Ann:", "Ben:"]
    for line in told:
        outcome = "You won" if line.startswith(winner) else f"{winner} won your game"
        assert outcome in line and line.endswith(f"The scores: {scores}.")
    wait(3 * DAY)
    assert await post.deliver() == []


@pytest.mark.parametrize(
    ("origin", "turns", "outcome"),
    [
        ("fair", 0, "Nobody won your game of Kit & Caboodle, with Ben."),
        ("fair", 4, "You won Kit & Caboodle, with Ben."),
        ("custom components", 4, "You won Kit & Caboodle, with Ben."),
    ],
)
async def test_a_resignation_is_a_result_and_ends_the_notices_of_turns(post, store, origin, turns, outcome):
    table = anns_turn(store)
    with store.database.transaction(write=True) as sql:
        sql.execute("UPDATE games SET origin = ?", (origin,))
    for _ in range(turns):
        finish_turn(table)
    seat_of(table, 1).resign(1)
    keep_time(table)
    assert await post.first_lines("club") == [f"Ann: {outcome} Ben resigned."]


async def test_a_closed_table_is_told_in_place_of_its_turn(post, store):
    moderation.close(store.database, anns_turn(store).saved)
    assert await post.first_lines() == [
        f"The host closed your game of Kit & Caboodle, with {rival}." for rival in ("Ben", "Ann")
    ]


async def test_nothing_goes_to_somebody_who_has_turned_them_off_or_is_banned(post, store):
    finished_table(store, "caboodle", "Ann Ben Cy")
    post.visit("Ann").account.notices.turn(on=False)
    moderation.ban(store.database, roster.named(store.database, "Ben"))
    assert [line[:3] for line in await post.first_lines("club")] == ["Cy:"]
    assert [topic for topic, _ in await post.deliver()] == [post.topic_of("Cy")]


async def test_nothing_goes_to_somebody_whom_the_hosts_lists_keep_out(post, store, tmp_path):
    def line(name, options=""):
        return f"{options} {key_of(name).export_public_key().decode()}"

    table = shared_table(store, "caboose", "Host open open open")
    other = shared_table(store, "caboose", "Host open open open")
    for number, name in enumerate(("Listed", "Tied", "Enrolled", "Expired", "Dropped", "Blocked")):
        (table, other)[number % 2].keep_seat_for(enrol(store, name, key_of(name).get_fingerprint()))
    moderation.enrol(store.database, "Enrolled", roster.named(store.database, "Enrolled"))
    options = {"Listed": "", "Tied": 'from="10.0.0.1"', "Expired": 'expiry-time="20010101"', "Blocked": ""}
    (tmp_path / "members").write_text("".join(line(*each) for each in options.items()))
    (tmp_path / "blocked").write_text(line("Blocked"))
    post.members = AuthorizedKeys(tmp_path / "members")
    assert {line.split(":")[0] for line in await post.first_lines("club")} == {"Listed", "Tied", "Enrolled"}


async def test_a_service_that_is_down_is_tried_ever_less_often_and_sent_nothing_stale(post, store, caplog):
    caplog.set_level(logging.INFO, "tabletui")
    table, courier = anns_turn(store), post.courier()
    post.inbox.refuses = bool
    assert [await courier.send_one() for _ in range(7)] == [2, 4, 8, 16, 32, 60, 60]
    finish_turn(table)
    keep_time(table)
    post.inbox.refuses = lambda _: False
    assert [await courier.send_one() for _ in range(2)] == [0, 1]
    assert [topic for topic, _ in post.inbox.taken] == [post.topic_of("Ben")]
    assert [record.message for record in caplog.records if record.name == "tabletui"] == [
        "notices do not reach URL 1 (ntfy); they wait, and are tried again",
        "notices reach URL 1 (ntfy) again",
    ]


async def test_a_notice_that_is_refused_holds_up_no_other(post, store):
    finished_table(store, "caboodle", "Ann Ben")
    courier, post.inbox.refuses = post.courier(), post.topic_of("Ann").__eq__
    assert [await courier.send_one() for _ in range(3)] == [2, 0, 2]
    assert [topic for topic, _ in post.inbox.taken] == [post.topic_of("Ben")]


async def test_a_test_reaches_a_player_who_is_online_but_not_too_often(post, store, wait):
    post.hub.players = {enrol(store, "Ann")}
    notices = post.visit("Ann").account.notices
    for _ in range(2):
        notices.send_a_test()
        with pytest.raises(BadInput, match="Wait 30 seconds"):
            notices.send_a_test()
        assert notices.subscription().test == "waiting"
        ((topic, _),) = await post.deliver()
        assert (
            notices.subscription().topics[0].address == f"http://127.0.0.1:{post.inbox.server_port}/{topic}"
        )
        assert notices.subscription().test == "sent"
        wait(30)
    notices.make_a_new_topic()
    assert (notices.subscription().test, await post.deliver()) == ("", [])


def test_a_visitor_with_no_key_who_may_have_subscribed_is_remembered(post, store):
    account = visit(store, "Ann", "", notice_services=post.visit("Ben").link.arrival.notice_services).account
    account.notices.subscription()
    assert "give this pass" in account.leave()


@pytest.mark.parametrize("subscriber", ["Ann", "Annie"])
async def test_two_players_who_become_one_keep_the_topic_that_was_looked_at(post, store, subscriber):
    enrol(store, "Ann")
    anns_turn(store, names="Annie Ben")
    await post.deliver()
    post.topic_of("Ann")
    before = post.visit(subscriber).account.notices.subscription()
    annie = post.visit("Annie")
    annie.account.merge(post.visit("Ann").account.make_a_pass())
    assert (annie.account.notices.subscription(), await post.deliver()) == (before, [])


def test_a_topic_is_replaced_on_request_and_when_a_key_is_removed(post, store):
    enrol(store, "Ann"), enrol(store, "Old laptop")
    post.visit("Old laptop").account.merge(post.visit("Ann").account.make_a_pass())
    account, topics = post.visit("Ann").account, [post.topic_of("Ann")]
    account.notices.make_a_new_topic()
    topics.append(post.topic_of("Ann"))
    assert "subscribe again" in account.before_removing("SHA256:Old laptop").text
    account.remove_key("SHA256:Old laptop")
    assert len({*topics, post.topic_of("Ann")}) == 3


async def test_a_removed_player_leaves_no_topic_or_record(post, store):
    finished_table(store, "caboodle", "Ann Ben")
    await post.deliver()
    moderation.finish_removal(store.database, roster.named(store.database, "Ann"))
    with store.database.transaction() as sql:
        left = sql.execute(
            "SELECT player FROM subscriptions UNION SELECT player FROM sent_notices"
        ).fetchall()
    assert left == [(enrol(store, "Ben"),)]


def test_a_server_with_no_service_offers_and_promises_nothing(store):
    notices = visit(store, "Ann").account.notices
    assert not notices.are_offered and "sends no notices" in notices.subscription().about
    for attempt in (notices.send_a_test, notices.make_a_new_topic, lambda: notices.turn(on=True)):
        with pytest.raises(BadInput, match="This server"):
            attempt()


def test_a_notice_has_the_tables_link_and_a_channels_has_no_private_code(store):
    saved = shared_table(store, private=True).saved
    own, public = (
        way_to_the_table(saved, Addresses("ssh host", "https://x"), in_a_channel=each)
        for each in (False, True)
    )
    assert own == f"https://x/tables/{saved.code}\nssh host join {saved.code}"
    assert public == f"https://x/games/{saved.id}\nssh host"
