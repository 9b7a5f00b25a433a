"""An outside bot in a seat: at home, in an export, and at a server's shared table."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from support.games import begin, new_game, step
from support.hosting import HandClock, enrol
from support.outside_bots import STARTS_A_CHILD_AND_SPINS, heard, is_spinning, noted, still_running, write_bot
from support.ssh import until
from tabletui.core.game import BadInput
from tabletui.play.outside import protocol
from tabletui.play.outside.folder import BotFolder
from tabletui.play.setups import GameSetup
from tabletui.play.summaries import whether_it_counts
from tabletui.play.table.table import Table
from tabletui.saves.home import Home
from tabletui.saves.players import LOCAL
from tabletui.saves.progress import ratings
from tabletui.saves.progress.records import records
from tabletui.saves.seats import OPEN, OUTSIDE, YOU, Seat
from tabletui.saves.texts import transcript
from tabletui.server.worker.shared_tables import SharedTables

CRASHES = "if asked == 3: sys.exit('my hand is 1 2')"
MINE = Seat(OUTSIDE, program="mine")


@pytest.fixture(autouse=True)
def _time_to_hear_the_end(monkeypatch):
    """A bot has a second in which to exit, which one that is held up would miss."""
    monkeypatch.setattr("tabletui.play.outside.process.GRACE", 30)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "bots"


@pytest.fixture
def client(session, folder):
    session.client.bots = BotFolder(folder)
    return session.client


@asynccontextmanager
async def running(client, table):
    runner = client.runner(table, lambda: 0)
    task = asyncio.create_task(runner.run())
    yield runner
    assert not task.done() or task.result() is None
    task.cancel()


async def play_on(runner, moves=1000):
    """Make the person's moves, and stop at their next turn, or at the end."""
    for left in range(moves, -1, -1):
        await until(lambda: runner.awaits_a_choice or runner.ended)
        if runner.ended or not left:
            return
        with runner.changing() as table:
            step(table, "easy")


async def test_it_plays_to_the_end_and_the_game_counts_in_no_records(client, store, folder):
    bot, table = write_bot(folder), begin(store, "caboose", "you,bot:mine", seed=None)
    async with running(client, table) as runner:
        await play_on(runner)
    await until(lambda: not still_running(bot))
    saved = client.table(table.saved.id).saved
    assert heard(bot)[-1]["scores"] == [seat.score for seat in saved.seats]
    assert (saved.names, saved.seats[1].fault, str(saved.seats[1])) == (("You", "mine"), "", "bot:mine")
    assert whether_it_counts(saved, LOCAL) == "Outside bot: not in records"
    assert records(store, LOCAL, table.game.about).games == 0
    assert ratings.history(store, LOCAL, "caboose") == {}
    assert client.games.again(table).seats[1] == MINE
    assert client.games.play_on_from(table, 3).saved.seats[1].runs_a_program


async def test_after_a_fault_normal_plays_the_rest_and_the_player_is_told_once(client, store, folder):
    bot, table = write_bot(folder, CRASHES), begin(store, "caboose", "you,bot:mine")
    async with running(client, table) as runner:
        await play_on(runner, 8)
        [(words, details)] = runner.outside_bots.new_faults()
        assert list(runner.outside_bots.new_faults()) == []
    assert words == "The bot mine exited with status 1. The normal bot stands in for the rest of the game."
    assert details[-1] == "  my hand is 1 2"
    async with running(client, client.table(table.saved.id)) as runner:
        await play_on(runner)
        assert list(runner.outside_bots.new_faults()) == [(words, ())]
    assert runner.table.saved.finished and len(noted(bot, "pids")) == 1


async def test_a_save_is_played_out_when_its_bot_has_gone(client, store):
    async with running(client, client.table(begin(store, "caboose", "you,bot:mine").saved.id)) as runner:
        await play_on(runner)
    assert runner.table.saved.finished
    assert runner.table.saved.seats[1].fault == "is not in the bots folder"


async def test_after_an_undo_it_is_told_the_game_afresh(client, store, folder):
    bot, table = write_bot(folder), begin(store, "caboodle", "you,bot:mine")
    async with running(client, table) as runner:
        while sum(each.move.startswith("score") and each.seat == 1 for each in table.timeline.played) < 2:
            await play_on(runner, 1)
        before = len(heard(bot))
        with runner.changing():
            table.undo()
            table.play(table.game.moves(table.view(0))[0], table.saved.revision)
        await play_on(runner, 0)
    start, move, *_ = heard(bot)[before:]
    assert start == heard(bot)[0]
    assert move["events"][0] == heard(bot)[1]["events"][0]


async def test_it_is_asked_once_however_often_the_table_is_woken(client, store, folder):
    waits = "while not os.path.exists('go'): time.sleep(0.01)"
    bot, table = write_bot(folder, waits), begin(store, "caboodle", "bot:mine")
    async with running(client, table) as runner:
        await until(lambda: len(heard(bot)) == 2)
        for _ in range(3):
            runner.wake()
            await asyncio.sleep(0.01)
        (folder / "go").touch()
        await until(lambda: runner.ended)
    assert sum(message["type"] == "move" for message in heard(bot)) == table.saved.cursor


async def test_leaving_ends_a_bot_that_is_thinking_and_is_no_fault_of_its(client, store, folder, monkeypatch):
    monkeypatch.setattr(protocol, "SECONDS_A_MOVE", 3600)  # or it would be ended for being late
    bot, table = write_bot(folder, STARTS_A_CHILD_AND_SPINS), begin(store, "caboodle", "bot:mine")
    async with running(client, table):
        await until(lambda: is_spinning(bot))
    await until(lambda: not still_running(bot))
    assert client.table(table.saved.id).saved.seats[0].runs_a_program


def test_an_export_names_the_file_and_an_import_can_name_no_path(store):
    text = begin(store, "caboose", "you,bot:My bot.py").export()
    assert "seat 2: bot: My bot.py\n" in text
    assert transcript.read(text, LOCAL, "You")[0].seats[1].program == "My bot.py"
    for path in ("/bin/true", "../mine", "..", "a/b", "~", "", "a\x1b[2J"):
        with pytest.raises(BadInput, match="cannot name a bot"):
            transcript.read(text.replace("My bot.py", path), LOCAL, "You")


async def test_a_path_that_is_put_into_a_save_is_never_run(client, store, folder, tmp_path):
    write_bot(folder, name="other")
    elsewhere = write_bot(tmp_path)
    seats = Seat(OUTSIDE, program=str(elsewhere)), Seat(OUTSIDE, program="../mine")
    table = client.games.begin(replace(new_game("caboose"), seats=seats))
    await client.runner(table, lambda: 0).run()
    assert [seat.fault for seat in table.saved.seats] == ["is not in the bots folder"] * 2
    assert noted(elsewhere, "pids") == []


def test_the_folder_offers_its_executable_files_and_a_setup_remembers_one(client, folder):
    for name in ("mine", "easy", ".hidden", "a,b"):
        write_bot(folder, name=name)
    (folder / "notes.txt").touch()
    (folder / "library").mkdir()
    assert [seat.program for seat in client.bots.seats()] == ["easy", "mine"]
    assert [*map(client.bots.seat_named, ("mine", "bot:mine", "easy"))] == [MINE, MINE, Seat("easy")]
    GameSetup("caboose", seats=(Seat(YOU), MINE)).remember(client)
    GameSetup("caboose", seats=(Seat(YOU), Seat(OPEN), MINE), shared=True).remember(client)
    assert GameSetup.last_shared(client.memory, "caboose").seats == (Seat(YOU), Seat(OPEN), MINE)
    setup = GameSetup.last_used(client.memory, "caboose")
    assert (setup.summary(), setup.sitters([], [])[-1]) == ("Play the mine bot", MINE)


async def test_on_a_server_players_get_the_cause_and_only_the_host_gets_its_words(
    client, store, tmp_path, folder
):
    write_bot(folder, CRASHES)
    write_bot(folder, name="sound")
    new = new_game("caboose", "bot:sound,bot:mine", shared=True)
    table = Table.begin(store, enrol(store, "Ann"), "Ann", new)
    worker = SharedTables(store, Home(*[tmp_path] * 4), HandClock(), lambda *_: None)
    worker.take_news((), [table.saved.id])
    task = asyncio.create_task(worker.run())
    await until(lambda: table.catch_up() and table.saved.finished)
    await until(lambda: not still_running(folder / "sound"))
    task.cancel()
    [(words, details)] = client.runner(table, lambda: 0).outside_bots.new_faults()
    assert words.startswith("The bot mine exited with status 1.") and details == ()
    assert (tmp_path / "bots.log").read_text().count("my hand is 1 2") == 1
    assert heard(folder / "sound")[-1]["type"] == "end"
