"""Whole games in a real browser, and what its script does."""

import asyncio
import os
import re
import signal

import pytest
from playwright.async_api import expect

from support.browser import (
    chromium,
    come_in,
    needs_chromium,
    new_phone,
    pause,
    play_to_the_end,
    sign_in,
    tap,
    web_url,
)
from support.games import table_at
from support.hosting import enrol, shared_table
from support.lines import listening
from support.ssh import Server, key_of, until
from support.stores import quick_store
from tabletui.play.people import admission
from tabletui.play.table.table import Table
from tabletui.saves.hosted.people import keys

pytestmark = needs_chromium
expect.set_options(timeout=30_000)
# The second tap comes as soon as the page has changed under it.
DOUBLE_TAP = """async (selectors) => {
  for (const selector of selectors) {
    document.querySelector(selector).click();
    while (document.querySelector(".busy")) await new Promise((done) => setTimeout(done));
  }
}"""
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@pytest.fixture
def store(tmp_path):
    """The server's. Its first players want bots not to linger."""
    (tmp_path / "server" / "players").mkdir(parents=True)
    for player in range(1, 5):
        (tmp_path / "server" / "players" / f"{player}.toml").write_text('pace = "instant"')
    return quick_store(tmp_path / "server" / "games.sqlite")


async def test_the_dice_and_the_rail_game_are_played_to_their_ends(tmp_path, store):
    async def sit_down(name, game):
        """At a game whose seed is known, as one that is begun on the page is not."""
        player, page = enrol(store, name), await new_phone(browser)
        await sign_in(page, web_url(server), admission.new_browser(store, player, ""))
        table = table_at(store, game, "you,easy", share=0, player=player)
        await page.goto(f"{web_url(server)}/games/{table.saved.id}")
        return page

    async def dice():
        page = await sit_down("Ann", "caboodle")
        await tap(page, "button:has-text('Roll')")
        await pause(page)
        await page.evaluate(DOUBLE_TAP, ["#dock a.choice", "#dock button.choice"])
        await tap(page, "#prompt a")
        await page.locator("#panel-dice input").nth(2).check()
        await tap(page, "button:has-text('Roll the others')")
        await expect(page.locator("#panel-dice input").nth(2)).to_be_checked()
        await expect(page.locator("#lines")).to_contain_text("kept")
        assert (
            await play_to_the_end(page, ":is(#panel-sheet button, #dock:not(:has(.first[form=pick])) .first)")
            == 27
        )

    async def rails():
        page = await sit_down("Ben", "rails")
        await tap(page, "#panel-map a.tile:has(img)")
        await tap(page, ".term:text('Stations')")
        await expect(page.locator(".asked")).to_contain_text("The number on one side of a city")
        await expect(page.locator(".asked")).to_be_in_viewport()
        await tap(page, "button:text('Close')")
        await page.go_back()
        await expect(page.locator("#prompt")).not_to_contain_text("Back")
        assert await play_to_the_end(page, "#dock button.first") > 20

    with Server(tmp_path, "--web", 0) as server:
        async with chromium() as browser:
            await asyncio.gather(dice(), rails())
    assert [saved.finished for saved in store.where("1")] == [True, True]


async def test_a_phone_plays_loose_caboose_against_a_player_on_ssh(tmp_path, store):
    async def take_each_default(ann):
        while "What next" not in (await ann.hears(r"What next|\n(1 or )?Enter"))[0]:
            ann.channel.write("\n")

    table = shared_table(store, "caboose", "Ann open", private=True)
    with store.database.transaction(write=True) as sql:
        keys.add(sql, table.player, key_of("Ann").get_fingerprint())
    with Server(tmp_path, "--web", 0) as server:
        async with chromium() as browser, listening(server, "Ann", f"plain join {table.saved.code}") as ann:
            link = (await ann.hears(r"http://\S+/tables/\w+"))[0]
            await come_in(page := await new_phone(browser), link, "Ben")
            playing = play_to_the_end(page, ":is(#panel-hand button, #dock button.choice)")
            await asyncio.gather(take_each_default(ann), playing)
            table.catch_up()
            await expect(page.locator("#result h2")).to_have_text(f"{' and '.join(table.saved.winners)} won!")


async def test_a_page_survives_a_phones_life(tmp_path, store):
    table = shared_table(store, "caboodle", "Ann open", seed="1", turn_seconds=300)
    async with chromium() as browser:
        ben, watcher = await new_phone(browser), await new_phone(browser)
        with Server(tmp_path, "--web", 0) as server:
            url = web_url(server)
            await come_in(ben, f"{url}/tables/{table.saved.code}", "Ben")
            await come_in(watcher, ben.url, "Cy")
            await ben.get_by_label("A message").fill("half a mess")
            scrolled = await ben.evaluate("document.querySelector('#say').getBoundingClientRect().top")

            # A hidden tab is away, and the web's process is replaced if it dies.
            await expect(watcher.locator("#seats .seat-1")).not_to_contain_text("away")
            await ben.evaluate(HIDE, True)
            await expect(watcher.locator("#seats .seat-1")).to_contain_text("away")
            os.kill(int(re.findall(r"served by process (\d+)", server.log)[-1]), signal.SIGKILL)
            await until(lambda: "the web has ended" in server.log)
            await ben.evaluate(HIDE, False)
            await expect(watcher.locator("#seats .seat-1")).not_to_contain_text("away")
        await expect(ben.locator("#cut-off")).to_be_visible()
        table.catch_up()
        for move in ("roll", "score wings"):
            assert table.play(table.game.parse(move), table.saved.revision)
        with Server(tmp_path, "--web", url.rpartition(":")[2]):
            await expect(ben.locator("#prompt")).to_contain_text("Your turn")
            await expect(ben.locator("#cut-off")).to_be_hidden()
            await expect(ben.get_by_label("A message")).to_have_value("half a mess")
            await expect(ben.get_by_label("A message")).to_be_focused()
            assert await ben.evaluate(
                "document.querySelector('#say').getBoundingClientRect().top"
            ) == pytest.approx(scrolled, abs=2)

            await pause(ben)
            await ben.evaluate(DOUBLE_TAP, ["#dock .first", "#dock .first"])
    assert Table.open(store, table.player, table.saved.id).timeline.cursor == 3
    assert ben.errors == []
