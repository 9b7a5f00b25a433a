"""Playing by forms alone, and what the pages give away."""

import asyncio
import re
import threading
from html import unescape

import pytest
from msgspec.structs import replace

from support.games import new_game, played, step, table_at
from support.hosting import DAY, enrol, finished_table, seat_of, shared_table
from support.plugins import Faulty, Market, Noughts, OhHell, Pig, install
from support.secrets import with_every_secret_changed
from support.ssh import until
from support.web import LIVE, links_in, moves_in, revision_in
from tabletui.core.registry import GAMES, open_box
from tabletui.core.timeline import Timeline
from tabletui.play.lessons import tutorial_game
from tabletui.play.link import Allowance
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.runner import TableRunner
from tabletui.play.table.table import Table
from tabletui.saves.database import Database
from tabletui.saves.hosted.people import moderation
from tabletui.saves.players import SERVER
from tabletui.saves.saved_game import SavedGame
from tabletui.saves.seats import YOU, Seat
from tabletui.server.web import sessions

NASTY = "<img src=x>\"'&"


def agreed_to(page):
    return unescape(re.search('name="sure" value="([^"]*)"', page)[1])


async def at_a_table(pages, game="caboodle", names="Ann Ben", **terms):
    """The table, the mover's phone, and the other's."""
    table = shared_table(pages.store, game, names, **terms)
    phones = [await pages.phone(name) for name in names.split()]
    for phone in phones:
        await phone.open(f"/tables/{table.saved.code}")
    return table, phones[table.turn], phones[1 - table.turn]


async def test_a_second_tap_or_a_stale_tab_makes_no_second_move(pages):
    table, mover, _ = await at_a_table(pages)
    form = dict(move="roll", revision=revision_in(mover.page))
    await mover.send(**form)
    for stale in (form, form | dict(do="pick"), form | dict(do="undo"), dict(move="roll")):
        await mover.send(**stale)
        assert mover.status == 400
    assert "had moved on" in await mover.send(**form)
    assert table.catch_up() and table.timeline.cursor == 1


async def test_only_the_mover_moves_and_only_legally(pages):
    table, mover, other = await at_a_table(pages)
    watcher = await pages.phone("Cy")
    await watcher.open(mover.path)
    for phone in (other, watcher):
        assert not moves_in(phone.page)
        assert "not your turn" in await phone.move("roll")
    assert "not a move" in await mover.move("fly")
    assert "no hints" in await mover.send(do="hint", sure="", revision=revision_in(mover.page))
    assert "no seat" in await watcher.send(do="resign", sure="")
    assert not table.catch_up()


async def test_the_dice_that_are_tapped_are_kept(pages):
    table, mover, _ = await at_a_table(pages)
    await mover.move("roll")
    form = [("do", "pick"), ("revision", revision_in(mover.page))]
    await mover.open(mover.path, [*form, *(("pick", str(die)) for die in range(6))])
    assert mover.status == 400
    await mover.open(mover.path, [*form, ("pick", "0"), ("pick", "4")])
    assert table.catch_up() and table.view(None).position.kept == (0, 4)


async def test_a_rivals_move_and_talk_come_by_the_stream(pages):
    table, mover, other = await at_a_table(pages, names=f"Ann {NASTY.replace(' ', '/').upper()}")
    await mover.move()
    await other.live_until("rolled")
    await mover.send(say=NASTY)
    await other.live_until(re.escape(NASTY))
    for address in (other.path, f"{other.path}/log", "/", "/lobby", "/account"):
        await other.open(address)
        assert "<img src=x" not in other.page and "<IMG" not in other.page
    stranger = await pages.phone()
    assert "<IMG/SRC" in await stranger.open(f"/tables/{table.saved.code}")
    assert "<IMG" not in stranger.page


async def test_the_limits_on_talk_and_tables_hold(unstarted):
    pages = await unstarted.start(allowance=Allowance(open_tables=1))
    _, mover, _ = await at_a_table(pages)
    answers = [await mover.send(say="hello") for _ in range(6)]
    assert ["Wait a moment" in each for each in answers] == [False] * 5 + [True]
    assert "unfinished" in await mover.open("/new/caboose", {"seat": "easy"})
    assert mover.status == 400


async def test_a_player_is_at_a_table_while_a_stream_is_open(pages, monkeypatch):
    monkeypatch.setattr(sessions, "AFTER_A_STREAM", 0)
    table, mover, other = await at_a_table(pages, turn_seconds=120)
    mover.headers = LIVE
    async with mover.stream() as events:
        await events.content.readline()
        assert "away" not in await other.open(other.path)
    await other.live_until("is away")
    await until(lambda: pages.club.hub.players == {other.player})
    Table.open(pages.store, SERVER, table.saved.id).call_stand_in(table.turn)
    assert "Take my seat back" in await mover.open(mover.path)
    await mover.send(do="return")
    assert table.catch_up() and not any(seat.stand_in for seat in table.saved.seats)


async def test_with_no_script_a_player_stays_at_the_table_and_can_read_its_rules(pages, monkeypatch):
    _, mover, other = await at_a_table(pages, turn_seconds=120)
    monkeypatch.setattr(sessions, "AFTER_A_REQUEST", 0)
    assert "Your turn. Back to the table" in await mover.open(f"{mover.path}/rules")
    await other.open(other.path, headers=LIVE)
    await until(lambda: other.player not in pages.club.hub.players)
    assert pages.club.hub.players == {mover.player}


async def test_a_board_that_the_script_has_is_left_out_until_it_changes(pages):
    _, mover, other = await at_a_table(pages)
    item = links_in(other.page)[0]
    other.headers = {"X-Board": re.search('data-key="(\\w+)', other.page)[1]}
    words = await other.open(other.path + item)
    assert "The faces of this die" in words and "Boodle sheet" not in words
    await mover.move()
    await other.live_until("Boodle sheet.* rolled")


async def test_the_log_follows_an_undo(pages):
    _, mover, _ = await at_a_table(pages, "caboose")
    before = await mover.open(mover.path)
    assert "laid a 1" in await mover.move(next(move for move in moves_in(mover.page) if "lay" in move))
    assert await mover.send(do="undo", revision=revision_in(mover.page)) == before


async def test_the_full_log_has_the_turns_that_are_not_in_memory(pages, store):
    phone = await pages.phone("Ann")
    table = table_at(store, "caboodle", share=0.9, player=phone.player)
    assert "went first" not in await phone.open(f"/games/{table.saved.id}")
    assert "went first" in await phone.open(f"{phone.path}/log")


async def test_a_move_is_on_the_disk_before_its_page_is_sent_and_meanwhile_the_server_goes_on(
    pages, monkeypatch
):
    table, mover, _ = await at_a_table(pages)
    waiting, synced, events = threading.Event(), threading.Event(), []

    def wait_for_the_disk(_):
        if threading.current_thread() is not threading.main_thread():
            waiting.set()
            synced.wait(30)
            events.append("disk")

    monkeypatch.setattr(Database, "wait_for_the_disk", wait_for_the_disk)
    moving = asyncio.create_task(mover.move())
    moving.add_done_callback(lambda _: events.append("page"))
    await until(waiting.is_set)
    assert table.catch_up() and events == []
    synced.set()
    await moving
    assert (events[0], events[-1]) == ("disk", "page")


async def test_my_tables_has_every_game_in_play_and_the_latest_that_are_over(pages, store):
    phone = await pages.phone("Ann")
    oldest = table_at(store, "caboose", share=0.2, player=phone.player).saved
    over = [finished_table(store, "caboodle", "Ann") for _ in range(12)]
    newest = table_at(store, "caboose", share=0.2, player=phone.player).saved
    await phone.open("/")
    listed = [int(each) for each in re.findall(r'href="/games/(\d+)"', phone.page)]
    assert listed == [each.id for each in (newest, oldest, *over[:1:-1])]


async def test_a_games_terms_are_explained_where_it_asks_and_sent_once(pages):
    _, mover, _ = await at_a_table(pages, "rails")
    words = await mover.open(mover.path)
    assert "New to this game?" in words and "BoostPlay cards from your hand" in words
    assert 'Which <button class="term" popovertarget="terms">Action</button>?' in mover.page
    mover.headers = {"X-Board": re.search('data-key="(\\w+)', mover.page)[1]}
    assert "BoostPlay" not in await mover.move()
    _, mover, _ = await at_a_table(pages, "caboose")
    assert "popover" not in mover.page


@pytest.mark.parametrize(("share", "has_one"), [(0, False), (0.85, True)])
async def test_a_long_track_has_a_close_up_of_the_caboose(pages, store, share, has_one):
    phone = await pages.phone("Ann")
    table = table_at(store, "caboose", "you,normal,normal,normal", share=share, player=phone.player)
    await phone.open(f"/games/{table.saved.id}")
    frames = re.findall('"close-up" viewBox="([^"]*)', phone.page)
    assert len(frames) == has_one
    x, y = map(int, re.search(r'caboose" x="(\d+)" y="(\d+)', phone.page).groups())
    for left, top, width, height in (map(float, frame.split()) for frame in frames):
        assert left <= x < left + width <= left + 5 and top <= y < top + height <= top + 5


async def test_a_table_is_set_up_filled_resigned_and_played_again(pages, store):
    ann, ben = await pages.phone("Ann"), await pages.phone("Ben")
    form = [("seat", "open"), ("seat", "open"), ("seat", ""), ("clock", str(DAY)), ("private", "on")]
    words = await ann.open("/new/caboose?friends", form)
    assert f"https://games.example.org{ann.path}" in words and "ssh host join" in words and "<svg" in ann.page
    assert "Loose Caboose" not in (await ben.open("/lobby")).partition("Start a table")[0]
    await ann.send(do="invite", name="ben")
    assert "Ann invites you" in await ben.open("/")
    await ben.open(ann.path, {"do": "join"})
    assert "Your hand" in await ann.send(do="bot")
    # What Ben agrees to, on a page from before the game began, is no longer what would happen.
    assert "Resign?" in await ben.send(do="resign", sure=agreed_to(ben.page))
    await ben.send(do="resign", sure=agreed_to(ben.page))
    assert "Resign?" in await ann.send(do="resign")
    assert "Rematch" in await ann.send(do="resign", sure=agreed_to(ann.page))
    assert "Kept for Ben" in await ann.send(do="rematch")
    await ben.live_until("Accept the rematch")
    await ben.send(do="rematch")
    assert ben.path == ann.path


async def test_a_private_table_or_a_solo_game_is_not_found_by_its_number(pages, store):
    stranger, private = await pages.phone("Cy"), shared_table(store, private=True)
    for table in (private, table_at(store, "caboose", share=0.2, player=enrol(store, "Ann"))):
        for ending in ("", "/log", "/events"):
            await stranger.open(f"/games/{table.saved.id}{ending}")
            assert stranger.status == 404


@pytest.mark.parametrize("game", GAMES)
async def test_against_a_bot_a_hint_can_be_taken_and_undone(pages, store, game):
    phone = await pages.phone("Ann")
    table = table_at(store, game, share=0.3, player=phone.player)
    await phone.open(f"/games/{table.saved.id}")
    assert "Settle this game now?" in await phone.send(do="hint", revision=revision_in(phone.page))
    assert not table.catch_up()
    assert "★" in await phone.send(do="hint", sure="", revision=revision_in(phone.page))
    began = table.timeline.cursor
    await phone.move()
    assert phone.status == 200
    await phone.live_until("Your turn")
    await phone.send(do="undo", revision=revision_in(phone.page))
    assert (
        phone.status == 200
        and table.catch_up()
        and began <= table.timeline.cursor < len(table.timeline.steps) - 1
    )


async def test_the_rail_map_is_tapped_to_build_and_to_deliver(pages, store):
    phone, game = await pages.phone("Ann"), open_box("rails").game

    def can_do_both(view):
        spelt = " ".join(str(move) for entry in game.choices(view) for move in getattr(entry, "moves", ()))
        return "deliver" in spelt and view.position.phase == "role" and view.position.mover.money > 3

    path = f"/games/{table_at(store, 'rails', share=0.2, player=phone.player, where=can_do_both).saved.id}"
    await phone.open(path)
    on_the_map, reached = phone.page.partition('id="panel-map"')[2].partition("</section>")[0], set()
    for link in links_in(on_the_map):
        await phone.open(path + link)
        reached |= {move.split()[0] for moves in moves_in(phone.page) for move in moves.split(";")}
    assert reached >= {"track", "place", "deliver"}


@pytest.mark.parametrize("plugin", [Pig, OhHell, Noughts, Market])
async def test_a_plugin_is_played_by_its_description(pages, monkeypatch, plugin):
    install(monkeypatch, plugin)
    names = " ".join(["Ann", "Ben"][: max(2, plugin.about.players[0])])
    table, *phones = await at_a_table(pages, plugin.about.id, names)
    for _ in range(4):
        for phone in phones:
            await phone.open(phone.path)
            for picture in re.findall('src="(/art[^"]*)', phone.page)[:2]:
                assert (await phone.session.get(picture)).status == 200
            while not moves_in(phone.page) and (
                groups := re.findall(r'"button choice" href="([^"]*)', phone.page)
            ):
                await phone.open(phone.path + groups[0].replace("&amp;", "&"))
            if moves_in(phone.page):
                await phone.move()
                assert phone.status == 200
    assert table.catch_up() and table.timeline.cursor >= 4


async def test_a_plugins_fault_loses_nothing_and_shows_no_detail(pages, monkeypatch):
    install(monkeypatch, Faulty)
    table, mover, _ = await at_a_table(pages, Faulty.about.id, seed="1")
    await mover.move("roll")
    words = await mover.move("hold")
    assert "has a fault" in words and "line" not in words
    assert table.catch_up() and table.timeline.cursor == 1


def table_with_other_secrets(store, game_id, cursor, seat, code, *, changed):
    box, whole = open_box(game_id), played(game_id)

    def altered(step):
        hidden = (
            replace(e, words=("SECRET",)) if e.secret_of not in (None, seat) else e for e in step.events
        )
        return replace(
            step, state=with_every_secret_changed(box.game, step.state, seat), events=tuple(hidden)
        )

    steps = whole.steps[max(0, cursor - 15) : cursor + 1]
    steps = tuple(map(altered, steps)) if changed else steps
    seats = tuple(Seat(YOU, name, enrol(store, name)) for name in ("Ann", "Ben"))
    saved = SavedGame(
        game_id, "full", f"seed of {code}", box.fingerprint, "fair", seats, shared=True, code=code
    )
    store.create(replace(saved, turn_seconds=7 * DAY), box, Timeline(box.game, steps, len(steps) - 1))
    return f"/tables/{code}"


async def all_that_is_sent(phone, path):
    await phone.open(path)
    sent, first = [], phone.page
    async with phone.stream() as events:
        assert re.fullmatch(rb"data: \w+-\d+\n", await events.content.readline())
    refused = [{"move": "done;roll;pass", "revision": "0", "do": do} for do in ("hint", "undo")]
    requests = [(link, None) for link in ("", "/log", *links_in(first)[::3])] + [
        ("", form) for form in refused
    ]
    for ending, form in requests:
        await phone.open(path + ending, form)
        sent.append(re.sub(f'data-version="[^"]*"|{path}|Watching: Cy.', "", phone.page))
    return sent


@pytest.mark.parametrize("game", GAMES)
async def test_nothing_on_the_wire_depends_on_anothers_secret_or_the_seed(pages, store, game):
    whole = played(game)
    cursor = next(n for n in range(whole.cursor // 2, whole.cursor) if not whole.at(n).forced_move())
    for seat, name in ((0, "Ann"), (1, "Ben"), (None, "Cy")):
        phone = await pages.phone(name)
        one, other = [
            await all_that_is_sent(
                phone, table_with_other_secrets(store, game, cursor, seat, code, changed=changed)
            )
            for code, changed in ((f"{name.upper()}A", False), (f"{name.upper()}B", True))
        ]
        assert "\n".join(one).splitlines() == "\n".join(other).splitlines()


async def test_nobody_is_called_away_from_a_game_that_is_over(pages, monkeypatch):
    table, mover, other = await at_a_table(pages, turn_seconds=120)
    monkeypatch.setattr(sessions, "AFTER_A_REQUEST", 0)
    await mover.open(mover.path, headers=LIVE)
    moderation.close(pages.store.database, table.saved)
    await until(lambda: mover.player not in pages.club.hub.players)
    assert "away" not in await other.open(other.path)


async def test_whoever_asks_for_a_seat_and_gets_none_is_told_why_once(pages, store):
    table, cy = shared_table(store), await pages.phone("Cy")
    assert "No seat is free" in await cy.open("/lobby", {"code": table.saved.code})
    assert "No seat is free" not in await cy.open(cy.path)


async def test_a_lesson_is_not_played_without_its_coach(pages, store):
    ann = await pages.phone("Ann")
    lesson = Table.begin(store, ann.player, "Ann", tutorial_game("caboose"))
    assert "only in the terminal" in await ann.open(f"/games/{lesson.saved.id}")


async def test_an_outside_bots_fault_is_told(pages, store):
    ann = await pages.phone("Ann")
    seats = Seat(YOU), Seat("normal", "Rex", program="rex.py", fault="took too long")
    table = Table.begin(store, ann.player, "Ann", NewGame(open_box("caboose"), seats, seed="1"))
    assert "The normal bot stands in" in await ann.open(f"/games/{table.saved.id}")


async def test_a_game_that_stops_for_a_bug_says_so_and_can_be_tried_again(pages, store, monkeypatch):
    async def crash(runner):
        raise ZeroDivisionError

    ann = await pages.phone("Ann")
    table = Table.begin(store, ann.player, "Ann", new_game("caboose", "easy,you"))
    with monkeypatch.context() as patch:
        patch.setattr(TableRunner, "run", crash)
        await ann.open(f"/games/{table.saved.id}")
        await ann.live_until("Something went wrong")
    await ann.send(do="retry")
    await ann.live_until("Your turn")


async def test_a_move_that_another_process_has_overtaken_is_said_to_have_done_nothing(pages):
    table, mover, _ = await at_a_table(pages)
    step(seat_of(table, table.turn))
    assert "had moved on" in await mover.move("roll")


async def test_signing_in_leads_on_to_the_very_page_that_was_asked_for(pages):
    phone = await pages.phone()
    await phone.open("/new/caboose?friends", {"name": "Ann"})
    assert phone.answer.url.query_string == "friends"


async def test_a_game_that_is_not_installed_says_so(pages, store, monkeypatch):
    install(monkeypatch, Pig)
    ann = await pages.phone("Ann")
    table = Table.begin(store, ann.player, "Ann", new_game("pig"))
    monkeypatch.delitem(GAMES, "pig")
    assert "not installed" in await ann.open(f"/games/{table.saved.id}")
