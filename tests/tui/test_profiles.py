import json

import pytest
from textual.events import Paste

from support.games import begin, new_game, step, table_at
from support.hosting import enrol
from support.terminal import ENTER, Terminal, run
from support.ui import playing
from tabletui.core.registry import GAMES
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.profiles import find_or_add, profiles
from tabletui.saves.progress.ratings import history
from tabletui.saves.progress.records import records
from tabletui.saves.store import Store


def test_each_profile_has_its_own_games_and_the_first_has_the_older_ones(store, tmp_path):
    def ids(*arguments):
        return [game["id"] for game in json.loads(run(tmp_path, *arguments, "--json").stdout)]

    (tmp_path / "settings.toml").write_text('name = "Al"')
    begin(store, "caboose")
    assert (
        run(tmp_path, "import", "-", "--player", "Bo", input=run(tmp_path, "export", 1).stdout).returncode
        == 0
    )
    assert ids("saves") == ids("saves", "--player", "al") == [1]
    assert ids("--player", "BO", "saves") == [2]
    assert "no saved game '1'" in run(tmp_path, "export", 1, "--player", "Bo").stderr
    assert list(profiles(store).values()) == ["You", "Bo"]


@pytest.mark.parametrize("name", ["", "a\x1b[2Jb", "x" * 21])
def test_an_odd_name_is_refused_and_makes_no_profile(store, tmp_path, name):
    done = run(tmp_path, "saves", "--player", name)
    assert (done.returncode, done.stderr.startswith("tabletui: --player: a name")) == (2, True)
    assert len(profiles(store)) == 1


def test_a_profile_in_a_seat_keeps_its_own_result_and_a_hint_marks_only_its_taker(store):
    bo = find_or_add(store, "Bo")
    table = begin(store, "caboose", "you:Al,human:bo", seed=None)
    while table.turn != 0:
        step(table)
    table.take_hint()
    table = Table.open(store, bo, table.saved.id)
    while not table.saved.finished:
        step(table)
    about = GAMES["caboose"].about
    assert [records(store, player, about).games for player in (LOCAL, bo)] == [0, 1]
    assert [len(history(store, player, "caboose")) for player in (LOCAL, bo)] == [0, 0]
    assert [table.saved.assisted_for(player) for player in (LOCAL, bo)] == [True, False]


def test_a_servers_player_cannot_seat_a_profile():
    store = Store(None)
    store.players.rename(LOCAL, "Bo")
    visitor, name = enrol(store, "Al"), "Al"
    table = Table.begin(store, visitor, name, new_game("caboose", "you,human:Bo"))
    assert [seat.player for seat in table.saved.seats] == [visitor, visitor]


async def test_somebody_is_added_from_the_menu_and_seats_the_first_profile(session):
    session.client.settings.change("name", "Al")
    begin(session.client.store, "rails")
    async with playing(session) as player:
        await player.sees("Continue")
        assert "Playing as" not in player.text
        await player.choose("Profiles", "► Al")
        await player.press("down enter B o enter", "Playing as Bo")
        assert "Continue" not in player.text
        await player.press("o enter ctrl+u a l enter", "Another profile is called al")
        await player.press("enter enter ctrl+u C y enter q", "Playing as Cy")
        await player.choose("New game")
        await player.press("down down down left left left", "◄ Al", "their records")
        await player.press("enter down enter enter", "Saved")
        assert [(seat.name, seat.player) for seat in player.screen.table.saved.seats] == [
            ("Cy", 2),
            ("Al", 1),
        ]
        assert "Away" not in player.text
        await player.until(lambda: player.screen.board.scene.live)
        await player.press("i y", "Assisted: ")
    assert session.client.settings.values.name == "Al"


def test_whoever_plays_on_from_a_replay_has_their_own_seat(store):
    bo = find_or_add(store, "Bo")
    table = begin(store, "caboose", "you:Al,human:bo")
    table.resign(0)
    table.resign(1)
    branch = Table.open(store, bo, table.saved.id).branch(0)
    store.players.rename(bo, "Robert")
    assert Table.open(store, bo, branch.saved.id).saved.names == ("Al", "Robert")


async def test_the_first_profile_is_asked_its_name_so_that_the_second_can_seat_it(session):
    async with playing(session) as player:
        await player.choose("Profiles")
        await player.press("down enter", "what is your name?")
        await player.press("A l enter B o enter", "Playing as Bo")
        await player.choose("Profiles")
        await player.press("down enter a l enter", "Another profile is called al")
    assert list(profiles(session.client.store).values()) == ["Al", "Bo"]


def test_only_a_command_that_brings_a_game_makes_a_profile_and_it_says_so(store, tmp_path):
    text = run(tmp_path, "export", table_at(store, "caboose").saved.id).stdout
    for command in (["saves"], ["stats"], ["export", 1], ["review", 1], ["resume"], ["puzzles"]):
        done = run(tmp_path, *command, "--player", "Annn")
        assert (done.returncode, done.stderr) == (2, "tabletui: there is no profile 'Annn'; choose You\n")
    for refused in (["import", "-"], ["play", "rails"], ["daily"], []):
        assert run(tmp_path, *refused, "--player", "Annn", input="rubbish").returncode == 2
    assert len(profiles(store)) == 1
    said = [run(tmp_path, "import", "-", "--player", "Bo", input=text).stderr for _ in range(2)]
    assert said == ["Made a new profile, Bo.\n", ""]


def test_only_letter_case_makes_no_difference_to_a_profiles_name(store, tmp_path):
    table_at(store, "caboose", player=(ian := find_or_add(store, "Ian")))
    assert run(tmp_path, "saves", "--player", "Lan").returncode == 2
    assert find_or_add(store, "IAN") == ian != find_or_add(store, "Lan")


async def test_a_profile_is_deleted_with_its_games_and_others_keep_theirs(session):
    store, bo = session.client.store, find_or_add(session.client.store, "Bo")
    own, together = table_at(store, "caboose", player=bo), begin(store, "caboodle", "you:Al,human:Bo")
    async with playing(session) as player:
        await player.choose("Profiles")
        await player.press("end enter enter", "Bo's 2 saved games")
        await player.press("y", "Tabletop games")
    assert list(profiles(store)) == [LOCAL]
    assert store.where("id = :id AND EXISTS (SELECT 1 FROM steps WHERE game = :id)", id=own.saved.id) == []
    table = Table.open(store, LOCAL, together.saved.id)
    while not table.saved.finished:
        step(table)


async def test_somebody_who_is_named_for_a_seat_is_offered_a_profile(session):
    async with playing(session) as player:
        await player.choose("New game")
        await player.press("down down down left left left enter", "Who is in seat 1?")
        await player.press("A l enter B o enter", "Keep records for Bo?")
        await player.press("enter down enter", "Saved")
        assert [seat.player for seat in player.screen.table.saved.seats] == [LOCAL, 2]
    assert profiles(session.client.store) == {LOCAL: "Al", 2: "Bo"}


def test_the_play_command_asks_who_shares_the_keyboard(store, tmp_path):
    with Terminal(tmp_path, "play", "caboodle", "--seats", "you,human,human") as terminal:
        terminal.wait_for("Who is in seat 1")
        terminal.press("you" + ENTER, "choose another name")
        terminal.press("Al" + ENTER, "seat 2")
        terminal.press("Bo" + ENTER, "With a profile, Bo has records")
        terminal.press(ENTER, "seat 3")
        terminal.press(ENTER, "Boodle sheet")
    seats = [(seat.name, seat.player, seat.has_records) for seat in store.games(LOCAL)[0].seats]
    assert seats == [("Al", LOCAL, True), ("Bo", 2, True), ("Player 3", LOCAL, False)]


def test_a_name_edited_by_hand_hides_no_profile(store, tmp_path):
    table_at(store, "caboose", player=find_or_add(store, "Bo"))
    (tmp_path / "settings.toml").write_text('name = "Bo"')
    store.players.rename(LOCAL, "Bo")
    assert len(json.loads(run(tmp_path, "saves", "--player", "Bo", "--json").stdout)) == 1


async def test_a_long_list_of_profiles_scrolls_and_a_long_paste_is_cut_to_fit(session):
    session.client.settings.change("name", "Al")
    for number in range(30):
        find_or_add(session.client.store, f"Child {number}")
    async with playing(session) as player:
        await player.choose("Profiles")
        await player.press("end up", "► Add somebody")
        await player.press("enter", "Who is joining?")
        player.app.post_message(Paste("Mary\nAnn " + "x" * 500))
        field = player.app.focused
        await player.until(lambda: field.value)
        assert field.value == "Mary Ann ".ljust(field.max_length, "x")
