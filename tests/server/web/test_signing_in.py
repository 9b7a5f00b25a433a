"""Links, passes and cookies."""

import re

import pytest

from support.hosting import enrol, shared_table
from support.ssh import key_of
from support.visits import visit
from tabletui.play.link import Allowance, NoticeService
from tabletui.saves.hosted.people import browsers, moderation, roster


def everything_in(store):
    with store.database.transaction() as sql:
        return "\n".join(sql.iterdump())


def link_for(store, name):
    enrol(store, name)
    return visit(store, name, web_url="https://x").account.link_for_a_browser().removeprefix("https://x")


async def test_a_link_and_a_name_give_a_seat_and_a_first_move(pages, store):
    table, phone = shared_table(store, "caboodle", "Ann open", private=True), await pages.phone()
    assert "Kit & Caboodle" in await phone.open(f"/tables/{table.saved.code}")
    assert "Your turn" in await phone.send(name="Ben")
    assert "You rolled" in await phone.move()
    assert "Your turn in Kit & Caboodle, with Ann" in await phone.open("/")


async def test_opening_a_link_changes_nothing(pages, store):
    table, link = shared_table(store, "caboodle", "Ann open", private=True), link_for(store, "Ann")
    preview, member = await pages.phone(), await pages.phone("Cy")
    before = everything_in(store)
    for phone in (preview, member):
        assert "Take a seat" in await phone.open(f"/tables/{table.saved.code}")
        assert "Hello, Ann" in await phone.open(link)
        assert "Set-Cookie" not in phone.answer.headers
    assert "It signs out Cy" in await member.open(link)
    assert everything_in(store) == before


async def test_the_terminals_link_signs_in_once_and_not_when_it_is_old(pages, store, monkeypatch):
    link, first, second = link_for(store, "Ann"), await pages.phone(), await pages.phone()
    assert "Shared tables" in await first.open(link, {"": ""})
    assert "works once" in await second.open(link, {"": ""})
    monkeypatch.setattr(browsers, "LINK_MINUTES", -1)
    assert "works once" in await second.open(link_for(store, "Ann"), {"": ""})


async def test_a_links_code_is_no_cookie(pages, store):
    phone = await pages.phone()
    await phone.open("/")
    cookie = f"tabletui-{phone.answer.url.port}={link_for(store, 'Ann').rpartition('/')[2]}"
    assert "Come and play" in await phone.open("/", headers={"Cookie": cookie})


async def test_a_cookie_is_random_guarded_and_stored_only_as_a_hash(pages, store):
    phone = await pages.phone()
    await phone.open("/", {"name": "Ann"}, allow_redirects=False)
    cookie, *flags = phone.answer.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=Lax"} <= set(flags)
    secret = cookie.partition("=")[2]
    assert len(secret) == 32 and secret not in everything_in(store)
    assert "Hello, Ann" in await phone.open("/")


@pytest.mark.parametrize(("name", "reason"), [("ANN", "is taken"), ("", "1 to 20"), ("a\x1b[0m", "control")])
async def test_a_bad_name_is_refused_with_the_reason(pages, store, name, reason):
    enrol(store, "Ann")
    phone = await pages.phone()
    assert reason in await phone.open("/", {"name": name})
    assert (phone.status, len(roster.everybody(store.database))) == (400, 1)


async def test_a_pass_signs_in_and_a_new_one_signs_out_every_other_browser(pages):
    first, second = await pages.phone("Ann"), await pages.phone()
    await first.open("/account", {"do": "pass"})
    words = re.search('class="pass">([^<]*)', first.page)[1]
    assert words not in await first.open("/account")
    assert "Hello, Ann" in await second.open("/", {"pass": words})
    assert "it still works" in await first.open("/account", {"do": "pass"})  # as on a reload
    assert "Hello, Ann" in await second.open("/")
    await first.open(
        "/account", {"do": "pass", "replacing": re.search('replacing" value="(\\w+)', first.page)[1]}
    )
    assert "Come and play" in await second.open("/")
    assert "Hello, Ann" in await first.open("/")
    assert "nobody's pass" in await second.open("/", {"pass": words})


async def test_signing_out_ends_the_cookie_on_the_server_too(pages):
    phone = await pages.phone("Ann")
    (cookie,) = [f"{each.key}={each.value}" for each in phone.session.cookie_jar]
    assert "Come and play" in await phone.open("/account", {"do": "sign-out"})
    assert "Come and play" in await phone.open("/", headers={"Cookie": cookie})
    assert "not signed in" in await phone.open("/account", {"do": "rename", "name": "Annie"})


async def test_enrolling_or_removing_a_key_signs_browsers_out(pages, store):
    phone = await pages.phone("Ann")
    moderation.enrol(store.database, "Ann", roster.named(store.database, "Ann"))
    assert "Come and play" in await phone.open("/")
    phone, ben = await pages.phone("Ben"), visit(store, "Ben")
    with store.database.transaction(write=True) as sql:
        sql.execute("INSERT INTO keys VALUES ('SHA256:lost', ?)", (ben.player,))
    ben.account.remove_key("SHA256:lost")
    assert "Come and play" in await phone.open("/")


async def test_a_browser_follows_its_player_into_a_merge(pages, store):
    enrol(store, "Ann")
    older, phone = visit(store, "Ann"), await pages.phone("Ann2")
    older.account.merge(visit(store, "Ann2").account.make_a_pass())
    assert "Hello, Ann " in await phone.open("/")


async def test_a_ban_or_a_blocked_key_keeps_a_browser_out(pages, store):
    key = key_of("Ben").get_fingerprint()
    ann, ben = await pages.phone("Ann"), await pages.phone("Ben", key)
    moderation.ban(store.database, roster.named(store.database, "Ann"))
    pages.blocked_file.write_text(key)
    for phone, reason in ((ann, "banned"), (ben, "blocked")):
        assert reason in await phone.open("/lobby", {"say": "hello"})
        assert phone.status == 403
    assert "hello" not in everything_in(store)


async def test_a_members_server_takes_no_newcomer_and_drops_whoever_is_unlisted(unstarted, store, tmp_path):
    (members := tmp_path / "members").write_bytes(key_of("Ann").export_public_key())
    pages = await unstarted.start(keys_file=members)
    ann, stranger = await pages.phone("Ann", key_of("Ann").get_fingerprint()), await pages.phone()
    link = f"/tables/{shared_table(store, 'caboodle', 'Cy open').saved.code}"
    assert "Cy" not in await stranger.open(link)
    assert "for its members" in await stranger.open(link, {"name": "Ben"})
    assert roster.named(store.database, "Ben") is None
    words = moderation.enrol(store.database, "Ben", None)
    assert "Take a seat" in await stranger.open(link, {"pass": words})
    assert "Hello, Ann" in await ann.open("/")
    members.write_bytes(key_of("Di").export_public_key())
    assert "keys is listed" in await ann.open("/")


async def test_the_limits_on_players_hold(unstarted):
    pages = await unstarted.start(allowance=Allowance(players=1), newcomers=2)
    answers = [await (await pages.phone()).open("/", {"name": name}) for name in ("Ann", "Ben", "Cy")]
    for answer, words in zip(answers, ("Hello, Ann", "as many players", "more than 2 new"), strict=True):
        assert words in answer


async def test_wrong_codes_and_passes_are_limited_but_keep_nobody_from_their_own_table(pages, store):
    link = f"/tables/{shared_table(store, private=True).saved.code}"
    guesser, ann, cy = await pages.phone(), await pages.phone("Ann"), await pages.phone("Cy")
    for _ in range(15):
        assert "No table has that code" in await guesser.open("/tables/AAAAAA")
        assert "nobody's pass" in await guesser.open("/", {"pass": "a b c d e f"})
    for phone in (guesser, cy):
        assert "Too many wrong" in await phone.open(link)
    assert "Boodle sheet" in await ann.open(link)


async def test_the_account_page_has_the_name_and_notices(unstarted):
    pages = await unstarted.start(services=(NoticeService("ntfy", "https://ntfy.example.org/{topic}"),))
    phone = await pages.phone("Ann")
    assert re.search(r"https://ntfy.example.org/\w+", await phone.open("/account"))
    assert "waiting to be sent" in await phone.send(do="test")
    assert "Notices are off" in await phone.send(do="off")
    await phone.send(do="rename", name="Annie")
    assert "Hello, Annie" in await phone.open("/")
