"""The screen of notices, and its QR code."""

import pytest
import segno

from support.hosting import enrol, shared_table
from support.ui import SMALL
from tabletui.play.link import NoticeService
from tabletui.saves.hosted import notices, subscriptions

NTFY, DISCORD = NoticeService("ntfy", "https://ntfy.example.org/{topic}"), NoticeService("Discord")
IS_DARK = {"█": (0, 0), "▀": (0, 1), "▄": (1, 0), " ": (1, 1)}


def squares_on(player):
    """The rows of the code, without its margin."""
    rows = [row[row.index("█") : row.rindex("█") + 1] for row in player.text.split("\n") if "█" in row]
    halves = [[IS_DARK[letter][half] for letter in row] for row in rows for half in (0, 1)]
    margin = next(y for y, row in enumerate(halves) if any(row))
    return [bytearray(row[margin:-margin]) for row in halves if any(row)]


def code_of(text):
    return list(segno.make_qr(text, encoding="utf-8").matrix)


async def test_a_player_subscribes_tests_replaces_and_turns_off(club, store):
    def address():
        return f"https://ntfy.example.org/{subscriptions.topic(store.database, enrol(store, 'Ann'))}"

    async with club.visit("Ann", notice_services=(NTFY, NoticeService("MQTT", "{topic}"))) as ann:
        await ann.choose("Notices", old := address(), "█")
        assert squares_on(ann) == code_of(old)
        await ann.press("enter", "waiting to be sent")
        notices.note_sent(store.database, "any", *notices.due(store.database, "any", club.clock.time()))
        await ann.sees("Your test was sent")
        await ann.press("enter", "You have just asked")
        await ann.press("enter down enter", "Notices are off", "Turn notices on")
        await ann.press("down enter y")
        await ann.until(lambda: address() != old and address() in ann.text)
        assert squares_on(ann) == code_of(address())
        await ann.press("down enter", "secret topic on MQTT")
        await ann.until(lambda: "█" not in ann.text)
        await ann.press("escape", "Learn to play")


@pytest.mark.parametrize(
    ("length", "settings", "is_drawn"), [(106, "", True), (107, "", False), (40, 'glyphs = "ascii"', False)]
)
async def test_a_code_is_drawn_whole_or_not_at_all(club, length, settings, is_drawn):
    service = NoticeService("ntfy", f"https://{'x' * (length - 25)}/{{topic}}")
    async with club.visit("Ann", size=(SMALL[0], 25), settings=settings, notice_services=(service,)) as ann:
        await ann.choose("Notices", "Send a test")
        if is_drawn:
            assert squares_on(ann) == code_of(ann.app.client.account.notices.subscription().topics[0].address)
        else:
            assert not {"█", "#"} & set(ann.text)


async def test_only_what_the_server_sends_is_offered(club):
    async with club.visit("Ann") as ann:
        await ann.sees("Pass and keys")
        assert "Notices" not in ann.text
    async with club.visit("Ann", notice_services=(DISCORD,)) as ann:
        await ann.choose("Notices", "channel on Discord", "Turn notices off")
        assert "test" not in ann.text and "address" not in ann.text


@pytest.mark.parametrize(("services", "advice"), [((), "look in later"), ((NTFY,), "Notices can tell you")])
async def test_a_table_promises_no_notice_that_will_not_come(club, store, services, advice):
    async with club.visit("Ben", shared_table(store, seed="1"), notice_services=services) as ben:
        await ben.sees("is away. You can leave too", advice)
