import pytest
from msgspec.structs import replace

from support.hosting import DAY, enrol, finished_table, send, shared_table
from support.ui import both_sizes
from support.visits import Unplugged, Wire
from tabletui.play.link import Addresses, Allowance, Arrival, NoticeService, OnlinePlayer
from tabletui.play.people import admission
from tabletui.play.table import table as tables
from tabletui.saves.hosted import chat, subscriptions
from tabletui.saves.hosted.people import browsers
from tabletui.saves.progress.daily import today

WEB = "https://games.example.org"
TALK = (
    ("Ann", "Anyone for trains?"),
    ("Ben", "After this one. I am about to derail, on purpose, you understand."),
)


@pytest.fixture
def as_ann(session, monkeypatch):
    monkeypatch.setattr(tables, "new_code", lambda _: "K7M2QD")
    session.client.player = enrol(session.client.store, "Ann")
    session.client.link = Unplugged(
        Wire(), OnlinePlayer(session.client.player, "Ann"), Arrival("SHA256:Ann"), Allowance()
    )
    return session


def talk(store, room):
    for name, words in TALK:
        chat.say(store.database, room, enrol(store, name), name, words)


@both_sizes
def test_the_lobby(looks_right, as_ann, store, size):
    live = shared_table(store, "caboose", "Ben open expert", turn_seconds=120)
    shared_table(store, "rails", "Cy Di", turn_seconds=3 * DAY)
    shared_table(store, "caboodle", "Ann open", turn_seconds=DAY, private=True)
    as_ann.client.link.online += (OnlinePlayer(live.player, "Ben", live.saved.id, shared=True),)
    talk(store, chat.LOBBY)

    async def script(player):
        await player.choose("Shared tables", "Here: 2", "private, code K7M2QD", "Ann: Anyone for trains?")
        await player.press("down down", "Ben, (open), Expert bot", "Take a seat")

    assert looks_right(None, size, script)


@both_sizes
def test_the_club(looks_right, as_ann, store, size):
    for names in ("Ann Ben", "Ben Ann", "Ann Ben Cy", "Wilhelmina-Frederika Ann"):
        finished_table(store, "caboodle", names)
    for name in ("Cy", "Ann"):
        finished_table(store, "caboodle", name, daily=today())

    async def script(player):
        await player.choose("The club", "Finish a game")
        await player.press("right", "Won Lost Tied", "Rating Games", "►1 Ann", "1 Cy")

    assert looks_right(None, size, script)


@both_sizes
def test_talk_at_a_table(looks_right, as_ann, store, size):
    table = shared_table(store, "caboose", turn_seconds=3 * DAY)
    as_ann.client.link.online += (
        replace(as_ann.client.link.me, player=enrol(store, "Ben"), name="Ben", table=table.saved.id),
    )
    talk(store, table.saved.id)

    async def script(player):
        await send(player, "/Of course", "Of course", "understand.", "3 days left", "Your hand")

    assert looks_right(table, size, script)


@both_sizes
def test_notices(looks_right, as_ann, monkeypatch, size):
    monkeypatch.setattr(subscriptions, "new_code", lambda _: "K7M2QDX4TW9BHE3R")
    ntfy = NoticeService("ntfy", "https://ntfy.example.org/{topic}")
    as_ann.client.link.arrival = Arrival("SHA256:Ann", notice_services=(ntfy,))

    async def script(player):
        await player.choose("Notices", "https://ntfy.example.org/k7m2qdx4tw9bhe3r", "Once you subscribe")
        await player.press("enter", "Your test is waiting")

    assert looks_right(None, size, script)


@both_sizes
def test_a_tables_link_for_phones(looks_right, as_ann, store, size):
    as_ann.client.link.arrival = Arrival(
        "SHA256:Ann", addresses=Addresses("ssh -t -p 2222 games.example.org", WEB)
    )

    async def script(player):
        await player.press("enter", f"{WEB}/tables/K7M2QD", "join K7M2QD")

    assert looks_right(shared_table(store, "caboose", "Ann open"), size, script)


def test_a_phone_is_signed_in_and_out(looks_right, as_ann, store, monkeypatch):
    monkeypatch.setattr(browsers, "new_code", lambda length: "A" * length)
    as_ann.client.link.arrival = Arrival("SHA256:Ann", addresses=Addresses(web_url=WEB))
    cookie = admission.new_browser(store, as_ann.client.player, "")

    async def script(player):
        await player.choose("Pass and keys", "1 browser signed in")
        await player.press("down down down enter")
        assert admission.known_by_cookie(store, cookie) is None
        await player.press("home down down enter", f"{WEB}/in/{'A' * 16}", "Show it to")
        assert admission.known_by_link(store, "A" * 16, use_it_up=False) == as_ann.client.player

    assert looks_right(None, (80, 24), script)
