"""Chromium at a phone's size, on a real server's pages."""

import os
import re
import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("NEEDS_CHROMIUM"), reason="there is no chromium on the PATH"
)
PHONE = {"width": 360, "height": 700}
# The script takes two quick taps for one. Its time moves only when a test says so, however slow the machine.
STOPPED_CLOCK = """
  window.now = 0;
  performance.now = () => window.now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.now });
"""
# What does not fit the window, and each target that is too small. A word within a sentence is no target.
FLAWS = """() => {
  const isSmall = (each) => {
    const box = (each.closest("label, #seats li") ?? each).getBoundingClientRect();
    return each.checkVisibility() && Math.min(box.width, box.height) < 43.5;
  };
  const kinds = ":is(a, button):not(p *), select, summary, input:not([type=hidden])";
  const isWide = document.documentElement.scrollWidth > innerWidth;
  const small = [...document.querySelectorAll(kinds)].filter(isSmall).map((each) => each.outerHTML);
  return isWide ? ["it scrolls sideways", ...small] : small;
}"""


def web_url(server):
    return f"http://127.0.0.1:{re.findall(r'the web on port ([0-9]+)', server.log)[-1]}"


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-quic", "--disable-gpu"]
        yield await playwright.chromium.launch(executable_path=CHROMIUM, args=quiet)


async def new_phone(browser, **options):
    """Its `errors` are the script's, and whatever the content security policy refused."""
    page = await (await browser.new_context(viewport=PHONE, **options)).new_page()
    await page.add_init_script(STOPPED_CLOCK)
    page.errors = []
    page.on("pageerror", page.errors.append)
    page.on("console", lambda said: "Content Security Policy" in said.text and page.errors.append(said.text))
    return page


async def come_in(page, url, name):
    await page.goto(url)
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")
    await page.wait_for_selector("nav")


async def sign_in(page, url, cookie):
    await page.context.add_cookies(
        [{"name": f"tabletui-{url.rpartition(':')[2]}", "value": cookie, "url": url}]
    )


async def pause(page):
    await page.evaluate("window.now += 1000")


async def tap(page, selector):
    await pause(page)
    await page.locator(selector).first.click()
    await page.wait_for_selector("html:not(.busy)")


async def play_to_the_end(page, selector):
    """Tap the first of these whenever it is the player's turn. Return how many taps that took."""
    taps = 0
    while await (await page.wait_for_selector(f"{selector}, #result")).get_attribute("id") != "result":
        assert await page.evaluate(FLAWS) == []
        await tap(page, selector)
        assert await page.locator("#problem").is_hidden()
        taps += 1
    assert await page.evaluate(FLAWS) == page.errors == []
    return taps
