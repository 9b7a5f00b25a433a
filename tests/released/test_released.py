"""What each release stored must open, whole, for ever. The files beside this one are never changed."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest

from support.games import step
from support.ssh import Server, key_of
from support.terminal import ENTER
from support.ui import playing
from tabletui.core.registry import GAMES
from tabletui.play.table.table import Table
from tabletui.saves.hosted import chat, club, subscriptions, tables
from tabletui.saves.hosted.codes import Guesser
from tabletui.saves.hosted.people import browsers, keys, passes, roster
from tabletui.saves.players import LOCAL
from tabletui.saves.profiles import profiles
from tabletui.saves.progress import daily, ratings
from tabletui.saves.progress.puzzles import next_due
from tabletui.saves.progress.records import records
from tabletui.saves.progress.reviews import kept_review
from tabletui.saves.store import Store
from tabletui.saves.texts import transcript
from tabletui.saves.texts.settings import SettingsFile

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/games.sqlite"))
EXPORTS = [export for release in RELEASES for export in sorted(release.glob("*.txt"))]
SECOND, THIRD = Path(__file__).parent / "0.2.0", Path(__file__).parent / "0.3.0"
DAY, NEXT_DAY = "2026-12-25", "2026-12-26"  # when it was played


def copy_of(release, folder):
    return Store(Path(shutil.copy(release / "games.sqlite", folder / "released.sqlite")))


@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_stored_game_opens_agrees_with_its_export_and_can_be_finished(tmp_path, export):
    table = Table.open(copy_of(export.parent, tmp_path), LOCAL, int(export.name.partition("-")[0]))
    saved, _, replayed = transcript.read(export.read_text("utf-8"), LOCAL, "You")
    assert (table.saved.names, table.saved.finished) == (saved.names, export.stem.endswith("finished"))
    # This makes each a recorded game too: any change to what the rules do shows here.
    assert [each.state for each in table.timeline.played] == [each.state for each in replayed.steps]
    if not table.saved.finished:
        assert table.redo()
    while not table.saved.finished:
        step(table, "random")


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_its_records_and_settings_still_hold(session, tmp_path, release):
    session.client.store = copy_of(release, tmp_path)
    session.client.settings = SettingsFile(Path(shutil.copy(release / "settings.toml", tmp_path)))
    assert [
        records(session.client.store, LOCAL, GAMES[game].about).games
        for game in ("caboose", "caboodle", "rails")
    ] == [1] * 3
    async with playing(session) as player:
        await player.press("enter enter", "Al", "g Undo")


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_its_server_knows_its_players_and_their_shared_table_goes_on(tmp_path, release):
    """Annie, Ben and a bot are half way through Loose Caboose, and Ben waits at a second table."""
    folder = shutil.copytree(release / "server", tmp_path / "server")
    with Server(tmp_path) as server:
        assert asyncssh.read_private_key(release / "server" / "host_key").get_fingerprint() in server.greeting
        async with server.visit(key_of("ann")) as annie, server.visit(key_of("ben")) as ben:
            await annie.wait_for("(?s)Playing as Annie.*Loose Caboose · Draw pile 12")
            await annie.press("o", "Bot pace +◄ instant")
            await annie.press("q", "Continue")
            await annie.press(ENTER, "Ben  is away")
            await ben.wait_for("Playing as Ben")
            await ben.choose("Shared tables", "(?s)Seats open.*Your turn")
            await ben.press("jj" + ENTER, "Ben drew a 4")
            await ben.press("p", "Annie  is choosing")
            await annie.wait_for("Annie  Lay a card")
    assert Store(folder / "games.sqlite").load(1, 0)[0].cursor > 39


def test_a_profile_keeps_its_daily_game_review_rating_and_puzzles(tmp_path):
    store, ann = copy_of(SECOND, tmp_path), 2
    assert profiles(store)[ann] == "Ann"
    saved = daily.tries(store, ann, DAY)["caboose"]
    assert (daily.streak(store, ann, DAY), daily.par_of(store, saved)) == (1, (9, True))
    assert round(kept_review(store, saved.id).seats[0].accuracy) == 20
    assert ratings.history(store, ann, "caboose")[saved.id].points == 1600
    assert next_due(store, ann, "caboose", NEXT_DAY).puzzle.best == "pass"


def test_a_server_keeps_its_codes_clocks_chat_keys_and_club(tmp_path):
    store = copy_of(SECOND / "server", tmp_path)
    cy, di = (keys.owner(store.database, f"SHA256:{name}") for name in ("Laptop", "Di"))
    saved = Table.open(store, cy, tables.with_code(store, "F9A2M3", Guesser("127.0.0.1", ""))).saved
    assert (saved.names, saved.private, saved.turn_seconds) == (("Cy", "Di"), True, 3 * 86400)
    assert [each.text for each in chat.messages(store.database, saved.id)] == ["Your move!"]
    assert chat.muted_by(store.database, di) == {cy}
    assert [each.name for each in club.leaderboard(store.database, "caboodle", cy)] == ["Cy", "Di"]
    assert club.daily_secret(store.database) == "A37AD0F7A5E72477CC373058E55E1FCD"


def test_a_servers_namesakes_are_numbered_and_a_guest_keeps_their_game(tmp_path):
    path = shutil.copy(SECOND / "server" / "games.sqlite", tmp_path)
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("UPDATE players SET name = 'ANNIE', key = 'guest 1' WHERE name = 'Ben'")
        sql.execute("UPDATE seats SET name = 'ANNIE' WHERE name = 'Ben'")
        sql.execute("INSERT INTO players (key, name) VALUES ('guest 2', 'Idle')")
    store = Store(Path(path))
    assert [store.players.name(player) for player in (2, 3, 6)] == ["Annie", "ANNIE 2", "Somebody"]
    assert {saved.names[saved.seats_of(3)[0]] for saved in store.games(3)} == {"ANNIE 2"}


def test_a_review_an_early_result_and_an_outside_bots_fault_are_kept(tmp_path):
    store, ann = copy_of(THIRD, tmp_path), 2
    review = kept_review(store, 7).seats[0]
    assert (round(review.accuracy), len(review.mistakes)) == (51, 3)
    assert next_due(store, ann, "caboose", "2027-01-01")
    settled = Table.open(store, ann, 8)
    assert round(settled.saved.seats[0].settlement.ahead[1], 3) == 0.501
    _, _, replayed = transcript.read((THIRD / "settled" / "8-caboodle.txt").read_text("utf-8"), ann, "Ann")
    assert replayed.state == settled.timeline.state
    bot = Table.open(store, ann, 9).saved.seats[1]
    assert (bot.program, bot.fault) == ("mine", "did not answer")


def test_a_server_keeps_its_passes_browsers_topics_bans_and_closed_tables(tmp_path):
    store = copy_of(THIRD / "server", tmp_path)
    database = store.database
    cy, di, eve, gus = (roster.named(database, name) for name in ("Cy", "Di", "Eve", "Gus"))
    assert (
        passes.owner(database, Guesser("127.0.0.1", ""), "subway spy result gap paddle capital") == cy.player
    )
    assert browsers.owner(database, "Dar7uwAwhB4f2YIYMAUwkaGENfcP7y6V") == cy.player
    assert subscriptions.topic(database, cy.player) == "w5zqs9xxg9mm9w2m"
    assert [subscriptions.is_wanted(database, each.player) for each in (cy, di)] == [True, False]
    assert (roster.is_enrolled(database, eve.player), gus.banned, cy.banned) == (True, True, False)
    assert tables.by_code(store, "MBBNKS").closed
