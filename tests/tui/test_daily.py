import re

import pytest

from support.games import step
from support.reviews import keep_a_made_up_review
from support.terminal import Terminal, run
from support.ui import both_sizes, playing
from tabletui.core.game import BadInput
from tabletui.play.client import Client
from tabletui.play.progress import daily as opening
from tabletui.play.progress.story import Story
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.progress import daily
from tabletui.saves.store import Store
from tabletui.tui.screens import base
from tabletui.tui.screens.progress import daily as daily_screen


@pytest.fixture
def on(session, monkeypatch):
    """Begin a day's game."""

    def begin(day, game="caboodle"):
        for module in (daily, opening, base, daily_screen):
            monkeypatch.setattr(module, "today", lambda: day)
        return Table.begin(session.client.store, LOCAL, "You", session.client.daily.todays_game(game))

    return begin


def finished(table):
    while not table.saved.finished:
        step(table)
    return table


def test_it_is_the_same_for_everyone_but_differs_by_day_game_and_server(session, on):
    seed = on("2026-03-01").saved.seed
    elsewhere = Client(LOCAL, Store(None), None, None)
    assert elsewhere.daily.todays_game("caboodle").seed == seed
    served = Client(LOCAL, Store(None), None, None, daily_secret="x").daily.todays_game("caboodle")
    assert len({seed, served.seed, on("2026-03-01", "rails").saved.seed, on("2026-03-02").saved.seed}) == 4


def test_it_is_resumed_and_has_one_try_even_if_it_is_deleted(session, on):
    table = on("2026-03-01")
    second_terminal = Client(LOCAL, Store(None), None, None).daily.todays_game("caboodle")
    step(table)
    assert session.client.daily.todays_game("caboodle").timeline.cursor == 1
    with pytest.raises(BadInput, match="one try"):
        Table.begin(session.client.store, LOCAL, "You", second_terminal)
    session.client.store.delete(table.saved.id, LOCAL)
    with pytest.raises(BadInput, match="you deleted today's"):
        session.client.daily.todays_game("caboodle")
    assert session.client.store.games(LOCAL) == []


def test_a_streak_is_of_days_with_a_game_played_to_its_end(store, on):
    for day in ("2026-02-25", "2026-02-27", "2026-02-28", "2026-03-01"):
        finished(on(day))
    on("2026-02-26").resign(0)
    on("2026-03-02")
    days = "2026-02-28", "2026-03-01", "2026-03-02", "2026-03-03"
    assert [daily.streak(store, LOCAL, day) for day in days] == [2, 3, 3, 0]


def test_playing_on_from_its_replay_is_no_daily_game(on):
    assert finished(on("2026-03-01")).branch(1).saved.daily == ""


async def test_the_result_shows_par_and_a_line_to_copy_and_never_the_seed(session, on):
    finished(on("2026-02-28"))
    table = finished(on("2026-03-01"))
    async with playing(session, size=(140, 45)) as player:
        await player.choose("Daily games", "2 days running")
        await player.press("down enter", "(par: ")
        await player.press("c", "Copied.")
        score, par = table.saved.seats[0].score, daily.par_of(session.client.store, table.saved).score
        words = re.escape(f"tabletui 2026-03-01, Kit & Caboodle: {score} (par: {par}), 2 days running")
        assert re.fullmatch(f"{words} [▁-█]{{14}}", player.app.clipboard)
        assert "counts in records" in player.text
        assert table.saved.seed[:8] not in player.text


@both_sizes
def test_the_list_of_todays_games(looks_right, on, size):
    for day in ("2026-02-27", "2026-02-28", "2026-03-01"):
        table = keep_a_made_up_review(finished(on(day)))
        daily.keep_par(table.store, table.saved, daily.Par(200, won=True))
    on("2026-03-01", "rails")

    async def script(player):
        await player.sees("2 to play today · 3 days running")
        await player.choose("Daily games", "To play", "Round 1", "None yet")
        await player.press("down", "28 February")
        days = re.findall(r"(\d+ February) +\d+ \(par: 200\), accuracy 81", player.text)
        assert days == ["28 February", "27 February"]
        assert f"{table.saved.seats[0].score} (par: 200), accuracy 81" in player.text

    assert looks_right(None, size, script)


def test_the_shape_has_a_height_for_each_round():
    assert opening.shape([0.5, 0.9, 0.3, 0.1, 0.6, 0.0], players=2) == [2, 4, 0]
    assert opening.shape([170, 150, 220, 185], players=1) == [0, 7, 4]


def test_the_command_opens_the_list_or_a_game(tmp_path):
    with Terminal(tmp_path, "daily") as terminal:
        terminal.wait_for("midnight, UTC")
    with Terminal(tmp_path, "daily", "caboodle", "--player", "Bo") as terminal:
        terminal.wait_for("(?s)Round 1 of.*Bo")
    assert "daily" in run(tmp_path, "saves", "--player", "Bo").stdout
    assert run(tmp_path, "daily", "chess").returncode == 2


def test_a_game_played_on_from_it_does_not_show_the_seed_either(on):
    table = finished(finished(on("2026-03-01")).branch(1))
    assert table.saved.seed not in Story(table).origin()
