"""Plain lines over real SSH, with a terminal and without."""

import re
from contextlib import AsyncExitStack

import pytest

from support.hosting import DAY, enrol
from support.lines import listening, unspoken
from support.processes import stopped
from support.ssh import Server, key_of, until
from support.terminal import ENTER, linux_only, run
from tabletui.core.registry import GAMES, default_components, open_box
from tabletui.play.table.new_game import NewGame, Terms
from tabletui.play.table.table import Table
from tabletui.saves.seats import OPEN, YOU, Seat
from tabletui.saves.store import Store

with_and_without_a_terminal = pytest.mark.parametrize("terminal", ["xterm", None])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("host")) as server:
        server.store = Store(server.home / "server" / "games.sqlite")
        yield server


def player(server, name):
    return enrol(server.store, name, key_of(name).get_fingerprint())


def table_for_two(server, host, game="caboose", seconds=DAY):
    new = NewGame(open_box(game), (Seat(YOU), Seat(OPEN)), seed="1", shared=True, terms=Terms(seconds))
    return Table.begin(server.store, player(server, host), host, new)


async def time_left(listener):
    """Once the worker has started the clock, and the news of that has come."""
    while not (answer := (await listener.says("time", "No clock|(.*) left of this turn"))[1]):
        pass
    return answer


@pytest.mark.parametrize(("game", "terminal"), zip(GAMES, ["xterm", None, None], strict=True))
async def test_a_game_is_played_to_its_end(server, game, terminal):
    name = game.title()
    new = NewGame(open_box(game), (Seat(YOU), Seat("easy")), seed="1")
    table = Table.begin(server.store, player(server, name), name, new)
    async with listening(server, name, terminal=terminal) as visitor:
        await visitor.hears("1 or Enter: Continue")
        while (await visitor.says("", "What next|Enter:"))[0] != "What next":
            pass
        if terminal:
            visitor.channel.write("\x04")
        else:
            visitor.channel.write_eof()
        said = visitor.text.partition("What next")[0]
        await until(lambda: visitor.closed)
        assert visitor.channel.get_exit_status() == 0
    table.catch_up()
    assert table.saved.finished
    assert f"{name}, {table.saved.seats[0].score}: " in said
    assert unspoken(said) == []


async def test_one_in_lines_and_one_at_a_board_share_a_table_and_talk(server):
    table = table_for_two(server, "Ann", "caboodle")
    code = table.saved.code
    (settings := server.home / "server" / "players").mkdir(exist_ok=True)
    # While dice tumble, Enter only stops them.
    (settings / f"{player(server, 'Ben')}.toml").write_text('motion = "off"')
    async with listening(server, "Ann", f"plain join {code}", "xterm") as ann:
        await ann.hears(f"Waiting for players.*\nA friend joins with: .*join {code}\n")
        async with server.visit(key_of("Ben"), "Ben", command=f"join {code}") as ben:
            await ben.wait_for("Round 1 of 14")
            await ann.hears("Your turn.")
            await ann.says("say good [b]luck & all", "Sent.")
            await ben.wait_for(re.escape("good [b]luck & all"))
            assert await time_left(ann) in ("23 hours 59 minutes", "1 day")
            for _ in range(2):
                await ann.says("", "You rolled")
                await ann.says("score now", "Where")
                await ann.says("1", "Ben is choosing")
                await ben.wait_for("Ben +Roll the dice")
                await ben.press(ENTER, "Roll 1 of 3")
                await ben.press(ENTER, "Ann +is choosing")
                await ann.hears("Your turn.")
    table.catch_up()
    assert table.view(None).turns_played == 4
    assert re.search(r"Ben scored \d+ in", ann.text)


@with_and_without_a_terminal
async def test_news_waits_for_a_half_typed_line(server, terminal):
    names = [f"{name}{bool(terminal)}" for name in ("Cy", "Di", "Ed")]
    table = table_for_two(server, names[0])
    Table.open(server.store, player(server, names[1]), table.saved.id, table.saved.code).join(names[1])
    command = f"plain join {table.saved.code}"
    async with AsyncExitStack() as stack:

        async def arrive(name, terminal):
            visitor = await stack.enter_async_context(listening(server, name, command, terminal))
            await visitor.says("watchers", "Watching: .*")
            return visitor

        # Arrivals are news too. The typist comes last, and has heard of them all before typing.
        talker, watcher = await arrive(names[1], None), await arrive(names[2], "xterm")
        typist = await arrive(names[0], terminal)
        while f"{names[2]} is watching" not in typist.text:
            await typist.says("watchers", "Watching: .*")
        await typist.says("scores", r": 0\.")
        typist.channel.write("sco")
        if terminal:
            await typist.hears("sco$")
        await talker.says("say hello", "Sent.")
        await watcher.hears("says: hello")
        await typist.says("res", f"{names[1]} says: hello")
    # The notice follows the end of the line: its echo, or else its answer.
    assert ("scores\n" if terminal else ": 0.\n") + f"{names[1]} says: hello" in typist.text
    assert typist.text.partition("says: hello")[0].count("scores\n" if terminal else "You: 0.") == 2


async def test_a_table_is_started_and_an_invitation_is_heard_and_taken(server):
    async with listening(server, "Fay", terminal="xterm") as fay, listening(server, "Gus") as gus:
        await gus.says("wait", "Waiting for news")
        listing = await fay.says("shared", "Shared tables\\. .*")
        while "Gus" not in listing[0]:  # the server has yet to tell of him
            listing = await fay.says("list", "Shared tables\\. .*")
        await fay.says("invite", "Whom")
        await fay.says("Gus", "Which game")
        await fay.says("loose", "Kept for Gus")
        await fay.says("start", "Waiting for players")
        await gus.hears("Fay .* Type go.")
        await gus.says("go", "Take the seat")
        await gus.says("", "Loose Caboose, with Fay and you")
        await fay.hears("went first")
        await gus.says("resign", "2 or Enter")
        await gus.says("yes", "Resigned.")
        await fay.hears(r"Gus \(bot\)|Your turn")


@linux_only
async def test_the_clock_warns_once_though_a_pause_is_given_back(server):
    table = table_for_two(server, "Hal", seconds=3)
    Table.open(server.store, player(server, "Ivy"), table.saved.id, table.saved.code).join("Ivy")
    table.catch_up()
    mover = table.saved.names[table.turn]
    async with listening(server, mover, f"plain join {table.saved.code}", "xterm") as late:
        await time_left(late)
        with stopped(server.worker()):  # so that the clock cannot run out before a slow session has warned
            await until(lambda: re.search(r"Hurry! \d seconds? left", late.text))
        await until(lambda: "Enter: take your seat back" in late.text)
        assert late.text.count("Hurry!") == 1


async def test_somebody_with_no_key_comes_back_by_their_pass(server):
    async with listening(server, "Jo", keyed=False) as jo:
        if "pass" in (await jo.hears("type your pass|Menu"))[0]:
            await jo.says("", "Menu")
        await jo.says("loose", "Just play")
        words = (await jo.says("just", r"Your pass is: (.*)\."))[1]
        await jo.hears("or Enter")
    async with listening(server, "stranger", keyed=False) as again:
        await again.hears("type your pass")
        await again.says(words.upper(), "Playing as Jo")
        await again.hears("Continue Loose Caboose")


async def test_the_hosts_components_are_offered_and_a_bad_file_is_logged(server):
    (folder := server.home / "server" / "components").mkdir()
    (folder / "wild.toml").write_text(default_components("caboose").replace("0, 1, 1, 2]", "1, 1, 2, 3]"))
    (folder / "bad.toml").write_text('game = "chess"')
    async with listening(server, "Variant") as visitor:
        await visitor.hears("Shared tables")
        await visitor.says("shared", "Start a table")
        await visitor.says("start", "Which game")
        await visitor.says("loose", "Variant: full")
        await visitor.says("variant", "Wild. The whole game, with the host's")
        await visitor.says("wild", "Variant: wild")
        await visitor.says("", "own components, so its game will not count in records or ratings")
        await visitor.hears("This table plays the host's variant: wild")
    await until(lambda: "'bad.toml' is skipped: there is no game 'chess'" in server.log)


async def test_a_watcher_is_announced_and_follows_the_rematch_to_which_an_absent_member_is_invited(server):
    table = table_for_two(server, "Una", "caboodle")
    Table.open(server.store, player(server, "Vic"), table.saved.id).join("Vic")
    Table.open(server.store, player(server, "Vic"), table.saved.id).resign(1)
    join = f"plain join {table.saved.code}"
    async with listening(server, "Una", join, "dumb") as una, listening(server, "Wes", join, "dumb") as wes:
        await una.hears("Wes is watching")
        await una.says("watchers", "Watching: Wes.")
        await una.says("resign", "2 or Enter")
        await una.says("yes", "What next")
        await wes.hears("Watch the rematch")
        await una.says("rematch", "Invited: Vic")
        await wes.hears("There is a rematch")
        await wes.says("watch", "Waiting for players")
        await una.says("invite", "Stop keeping")
        await una.says("stop", r"1 open seat\. At the table: Una\. Type invite")
        await una.says("invite", r"Invite \w+ \(away\)")
        await una.says("name", "their name")
        await una.says("vic", "Invited: Vic")


async def test_a_listener_is_told_of_a_rivals_new_name_and_of_their_stand_in(server):
    table = table_for_two(server, "Xia", "caboodle")
    Table.open(server.store, player(server, "Yul"), table.saved.id).join("Yul")
    async with listening(server, "Xia", f"plain join {table.saved.code}", "dumb") as xia:
        await xia.says("watchers", "Watching")
        run(server.home, "host", "rename", "Yul", "Yuliy")
        await xia.hears("Yul is now called Yuliy.")
        run(server.home, "host", "ban", "Yuliy")
        await xia.hears("A bot stands in for Yuliy.")


async def test_resigning_is_asked_again_if_it_has_become_a_loss_meanwhile(server):
    table = table_for_two(server, "Zed", "caboodle")
    async with listening(server, "Zed", f"plain join {table.saved.code}", "dumb") as zed:
        await zed.says("resign", "this is no loss")
        Table.open(server.store, player(server, "Abe"), table.saved.id).join("Abe")
        await zed.says("yes", r"had moved on.*\nResign\?")
    assert table.catch_up() and not table.saved.seats[0].resigned


async def test_the_quit_character_dumps_no_core_on_the_host(server):
    async with listening(server, "Quill", terminal="xterm") as quill:
        await quill.hears("More")
        await quill.says("\x1chelp", "lists these")
