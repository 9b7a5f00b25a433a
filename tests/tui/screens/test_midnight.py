"""Whatever shows the day follows midnight, UTC."""

from datetime import datetime

import pytest

from support.games import step
from support.ui import playing
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.progress import daily


@pytest.fixture
def midnight(session, monkeypatch):
    """Finish one of 1 March's games. Calling this sets the date on, as after a sleep: no timer sees it."""

    class Calendar:
        day = 1

        @classmethod
        def now(cls, zone):
            return datetime(2026, 3, cls.day, tzinfo=zone)

    monkeypatch.setattr(daily, "datetime", Calendar)
    table = Table.begin(session.client.store, LOCAL, "You", session.client.daily.todays_game("caboodle"))
    while not table.saved.finished:
        step(table)
    return lambda: setattr(Calendar, "day", Calendar.day + 1)


async def test_the_menu_and_the_daily_list_follow_it_with_no_key_pressed(session, midnight, monkeypatch):
    monkeypatch.setattr("tabletui.tui.app.CHECK_THE_DAY_EVERY", 0.05)
    async with playing(session) as player:
        await player.sees("2 to play today")
        midnight()
        await player.sees("3 to play today")
        await player.choose("Daily games", "2026-03-02", "1 day running")
        midnight()
        await player.sees("2026-03-03", "start a streak")


async def test_enter_on_yesterdays_row_shows_the_new_day_and_spends_no_try(session, midnight, monkeypatch):
    monkeypatch.setattr("tabletui.tui.app.CHECK_THE_DAY_EVERY", 3600)
    async with playing(session) as player:
        await player.choose("Daily games", "2026-03-01", "accuracy")  # after which nothing else reloads it
        midnight()
        await player.press("down enter")
        assert daily.tries(session.client.store, LOCAL, "2026-03-02") == {}
        await player.sees("2026-03-02")
        await player.press("enter", "Round 1")
        assert list(daily.tries(session.client.store, LOCAL, "2026-03-02")) == ["caboodle"]
