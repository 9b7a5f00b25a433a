"""Clocks, stand-ins and talk, as those at a table see them."""

import sqlite3
from contextlib import closing

import pytest

from support.hosting import DAY, finish_turn, seat_of, send, shared_table
from support.visits import visit
from tabletui.core.registry import GAMES
from tabletui.saves.hosted import chat


def mover_first(table):
    names = table.saved.names
    return names[table.turn], names[1 - table.turn]


async def test_the_clock_shows_warns_and_brings_a_stand_in_whom_one_key_dismisses(club, store):
    table = shared_table(store, turn_seconds=60)
    slow, other = mover_first(table)
    async with club.visit(slow, table) as mover, club.visit(other, table) as rival:
        await mover.until(lambda: mover.screen.runner.presence.deadline)
        await rival.sees("1:00 left")
        await club.clock.advance(50)
        await mover.sees("Hurry! 0:10 left")
        await rival.sees(" 0:10 left")
        assert "Hurry" not in rival.text
        await club.clock.advance(11)
        await mover.sees("A bot stands in for you", "Take your seat back")
        await rival.until(lambda: rival.screen.board.scene.live)
        assert rival.screen.board.scene.names[table.turn] == f"{slow} (bot)"
        await mover.press("enter", "is choosing")
        await rival.until(lambda: rival.screen.board.scene.names[table.turn] == slow)


async def test_somebody_who_is_a_minute_away_gets_a_stand_in_and_their_seat_back_by_returning(club, store):
    table = shared_table(store, turn_seconds=300)
    away, other = mover_first(table)
    async with club.visit(other, table) as rival:
        await rival.sees("is away. A bot stands in within a minute", "Clock stopped")
        await rival.until(lambda: rival.screen.runner.presence.deadline)
        await club.clock.advance(61)
        await rival.until(lambda: rival.screen.board.scene.live)
        async with club.visit(away) as back:
            await back.sees("A bot stands in for you in Kit & Caboodle")
            await back.press("g", "is choosing")
            await rival.until(lambda: "(bot)" not in rival.screen.board.scene.names[table.turn])


@pytest.mark.parametrize("game", GAMES)
async def test_talk_sent_in_one_packet_is_text_and_leaves_the_board_in_sight(club, store, game):
    table = shared_table(store, game, turn_seconds=DAY)
    first, second = mover_first(table)
    words = "[b]q u r? 1[/] ${x}"
    async with club.visit(first, table) as mover, club.visit(second, table) as rival:
        await mover.sees("1 day left")
        prompt = mover.text.split("\n")[-3]
        await send(mover, f"/{words}\r/and", "Chat", f"{first}: {words}", "and")
        assert prompt in mover.text
        await rival.sees(f"{first}: {words}")
        await rival.press("f3", f"{second}: Nice move!")
        await mover.sees(f"{second}: Nice move!")
        assert not table.catch_up()
        await send(mover, "\rx", "Back")
    assert [each.text for each in chat.messages(store.database, table.saved.id)] == [
        words,
        "Nice move!",
        "and",
    ]


async def test_a_watcher_cannot_talk_in_mid_game_and_anyone_can_be_muted(club, store):
    table = shared_table(store)
    async with club.visit("Ann", table) as ann, club.visit("Cy", table) as watcher:
        await send(watcher, "/psst\r", "Watchers can talk once", "psst")
        await ann.press("f2", "Ann: Hello!")
        await watcher.sees("Ann: Hello!")
        await watcher.press("tab enter", "muted")
        await watcher.press("escape escape", "Nobody has said anything")
        await watcher.press("slash tab enter escape escape", "Ann: Hello!")
        assert "psst" not in ann.text


async def test_a_game_that_ends_in_mid_word_waits_for_the_word_and_talk_goes_on_at_the_result(club, store):
    table = shared_table(store)
    table.resign(0)
    async with club.visit("Ben", table) as ben, club.visit("Ann", table) as ann:
        assert "Ann resigned" in ann.text and "Watching" not in ann.text
        await send(ann, "/good ga", "good ga")
        await ben.press("ctrl+g y", "Rematch")
        await ann.sees("Game over")
        await send(ann, "me\r", "Rematch", "Ann: good game")
        await ben.sees("Ann: good game")
        await send(ben, "/thanks\r")
        await ann.sees("Ben: thanks")


async def test_under_a_lock_a_message_is_kept_in_its_field_and_goes_afterwards(club, store):
    table = shared_table(store)
    async with club.visit("Ann", table, patience=0.01) as ann:
        await send(ann, "/hello")
        with closing(sqlite3.connect(store.database.path, isolation_level=None)) as sql:
            sql.execute("BEGIN EXCLUSIVE")
            await ann.press("enter", "Another program has locked")
        await ann.press("enter", "Ann: hello")


async def test_a_turn_elsewhere_is_announced_on_any_screen_and_one_key_goes_there(club, store):
    waiting, later = (shared_table(store, game, turn_seconds=DAY) for game in ("caboose", "caboodle"))
    for table, mover in ((waiting, 0), (later, 1)):
        if table.turn != mover:
            finish_turn(table)
    async with club.visit("Ann") as ann:
        await ann.sees("Your turn in Loose Caboose, with Ben. Press g.", "g Game waiting")
        await ann.press("o", "Bot pace")
        finish_turn(later)
        ann.app.session.client.tell(later.saved.id)
        await ann.sees("Your turn in Kit & Caboodle, with Ben")
        for table in (later, waiting, later):
            await ann.press("g", "Game waiting")
            assert ann.app.session.client.link.me.table == ann.screen.table.saved.id == table.saved.id
        seat_of(waiting, 0).resign(0)
        ann.app.session.client.tell(waiting.saved.id)
        await ann.until(lambda: "Game waiting" not in ann.text)


async def test_a_player_is_told_when_a_rival_returns_to_their_paused_live_table(club, store):
    table = shared_table(store, turn_seconds=60)
    mover, other = mover_first(table)
    async with club.visit(other) as elsewhere:
        assert "Game waiting" not in elsewhere.text
        async with club.visit(mover, table):
            await elsewhere.sees(f"The clock is running in Kit & Caboodle, with {mover}")


async def test_the_new_keys_give_way_to_a_players_own(club, store):
    table = shared_table(store)
    async with club.visit("Ann", table, settings='[keys]\nundo = "g"\nhistory = "/"') as ann:
        await ann.press("g", "nothing to undo")
        await ann.press("slash", "Scroll", "esc Back")


async def test_resigning_is_asked_again_if_it_has_become_a_loss_meanwhile(club, store):
    table = shared_table(store, names="Ann open")
    async with club.visit("Ann", table) as ann:
        await ann.press("ctrl+g", "this is no loss")
        visit(store, "Ben").lobby.join(table.saved.id)
        ann.app.screen_stack[-2].take_news()
        await ann.press("y", "You lose the game")
    assert table.catch_up() and not table.saved.seats[0].resigned
