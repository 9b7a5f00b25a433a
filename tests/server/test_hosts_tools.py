"""What `tabletui host` does to the store, and to the sessions that are open."""

import asyncio
import json
import socket

import pytest
from click.testing import CliRunner

from support.hosting import enrol, finished_table, seat_of, shared_table
from support.lines import listening
from support.ssh import Server, answering, key_of, until
from support.visits import visit
from tabletui.cli.main import tabletui
from tabletui.core.game import BadInput
from tabletui.core.registry import GAMES, open_box
from tabletui.play.link import Addresses, OnlinePlayer
from tabletui.play.people import admission
from tabletui.play.progress.story import Story
from tabletui.play.summaries import status
from tabletui.play.table.new_game import NewGame
from tabletui.saves.hosted.people import members
from tabletui.saves.progress import ratings
from tabletui.saves.progress.records import records
from tabletui.saves.seats import OPEN, YOU, Seat
from tabletui.saves.store import Store
from tabletui.saves.texts import transcript
from tabletui.server.hub import Hub
from tabletui.server.keys.lists import check_not_shut_out
from tabletui.server.messages import Here, encoded
from tabletui.server.steward import Steward
from tabletui.server.store_thread import StoreThread


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "server" / "games.sqlite")


@pytest.fixture
def host(tmp_path):
    def run(*arguments, typed=""):
        runner = CliRunner(env={"TABLETUI_HOME": str(tmp_path)})
        return runner.invoke(tabletui, ["host", *arguments], typed, catch_exceptions=False)

    return run


def listed(host, what):
    return json.loads(host(what, "--json").stdout)


def test_looking_makes_no_server(host, tmp_path):
    assert (listed(host, "players"), listed(host, "tables"), [*tmp_path.iterdir()]) == ([], [], [])


def test_enrolling_again_replaces_the_pass_of_the_same_player(host, store):
    old, new = (host("enrol", name).stdout.splitlines()[-1] for name in ("Ann", "ANN"))
    assert listed(host, "players") == [{"name": "Ann", "online": False, "banned": False, "last_seen": None}]
    assert store.players.name(admission.known_by_pass(store, "127.0.0.1", new)) == "Ann"
    with pytest.raises(BadInput, match="nobody's pass"):
        admission.known_by_pass(store, "127.0.0.1", old)


@pytest.mark.parametrize(
    "command", ["ban Zed", "remove Zed --yes", "rename Ann ben", "enrol You", "close ZZZZZZ", "remove Ann"]
)
def test_bad_input_changes_nothing(host, store, command):
    shared_table(store)
    before = listed(host, "players"), listed(host, "tables")
    with pytest.raises(BadInput):
        host(*command.split())
    assert (listed(host, "players"), listed(host, "tables")) == before


def test_a_ban_gives_up_seats_messages_and_invitations(host, store):
    playing, gathering = shared_table(store), shared_table(store, names="Ben Ann open")
    alone, inviting = shared_table(store, names="Ben open"), shared_table(store, names="Ann open")
    ann, ben = visit(store, "Ann"), visit(store, "Ben")
    ann.lobby.invite(inviting, ben.player)
    ann.chat().say("hello")
    ben.chat().say("spam")
    host("ban", "ben")
    assert all(table.catch_up() for table in (playing, inviting))
    assert [seat.bot for seat in playing.saved.seats] == [None, "normal"]
    assert [(seat.kind, seat.player) for seat in ann.table(gathering.saved.id).saved.seats] == [
        (kind, ann.player) for kind in ("open", "you", "open")
    ]
    assert (store.revision(alone.saved.id), inviting.saved.seats[1].kept_for) == (None, None)
    assert [message.text for message in ann.chat().messages()] == ["hello"]


def test_a_banned_player_has_no_way_back_until_unbanned(host, store):
    table, ben, newcomer = shared_table(store), visit(store, "Ben"), visit(store, "Cy")
    words, newcomers_words = ben.account.make_a_pass(), newcomer.account.make_a_pass()
    host("ban", "Ben")
    for attempt in (
        lambda: visit(store, "Ben"),
        lambda: newcomer.account.merge(words),
        lambda: ben.account.merge(newcomers_words),
        lambda: ben.chat().say("spam"),
        ben.account.make_room_for_a_game,
        lambda: host("enrol", "Ben"),
    ):
        with pytest.raises(BadInput, match="banned"):
            attempt()
    ben.table(table.saved.id).take_seat_back()
    ben.account.leave()
    assert ben.table(table.saved.id).has_a_stand_in
    host("unban", "Ben")
    assert visit(store, "Ben").player == ben.player


def test_removal_frees_a_place_and_keeps_a_rivals_games_and_ratings(host, store):
    shared, own = finished_table(store, "caboose", "Ann Ben"), finished_table(store, "caboose", "Ben")
    playing, ann, ben = shared_table(store), visit(store, "Ann"), visit(store, "Ben")
    words = ben.account.make_a_pass()
    ben.settings.path.parent.joinpath("players").mkdir()
    (settings := ben.settings.path.parent / "players" / f"{ben.player}.toml").touch()

    def anns():
        return records(store, ann.player, GAMES["caboose"].about), ratings.history(
            store, ann.player, "caboose"
        )

    before = anns()
    assert host("remove", "Ben", typed="n\n").exit_code == 1
    assert len(listed(host, "players")) == 2
    host("remove", "Ben", typed="y\n")
    with store.database.transaction(write=True) as sql:
        assert members.places_taken(sql) == 1
        assert not sql.execute("SELECT 1 FROM steps WHERE game = ?", (own.id,)).fetchone()
        ratings.rate_again(sql)
    assert (anns(), settings.exists()) == (before, False)
    assert ann.table(shared.id).saved.names == ("Ann", "Ben")
    assert [seat.bot for seat in ann.table(playing.saved.id).saved.seats] == [None, "normal"]
    assert visit(store, "Ben").player > ben.player
    with pytest.raises(BadInput, match="nobody's pass"):
        admission.known_by_pass(store, "127.0.0.1", words)
    with pytest.raises(BadInput, match="removed"):
        check_not_shut_out(store, ben.player, ())


def test_a_closed_table_is_over_and_unrated_and_can_be_exported(host, store):
    table, gathering = (
        shared_table(store, names="Ann normal", seed=None),
        shared_table(store, names="Ann open"),
    )
    code = table.saved.code
    assert listed(host, "tables")[1]["waiting_for"] == table.saved.names[table.turn]
    for each in (code.lower(), gathering.saved.code):
        host("close", each)
    table.catch_up()
    table.assist()
    assert [(each["code"], each["waiting_for"], each["finished"]) for each in listed(host, "tables")] == [
        (code, None, True)
    ]
    assert Story(table).headline()[:2] == ("Game over", "The host closed this table, so it has no review.")
    assert status(table.saved, table.player).startswith("Closed")
    assert transcript.read(host("export", code).stdout, 1, "")[0].seed == table.saved.seed
    with pytest.raises(BadInput, match="ended already"):
        host("close", code)


def test_closing_puts_nothing_in_anybodys_records(host, store):
    table = shared_table(store, seed=None)
    host("close", table.saved.code)
    assert records(store, table.player, table.game.about).games == 0
    assert ratings.history(store, table.player, "caboodle") == {}


async def test_the_log_names_tables_and_links_once_and_holds_no_pass_or_message(store, caplog):
    table, ann, ben, laptop = shared_table(store), *(visit(store, name) for name in ("Ann", "Ben", "Laptop"))
    ann.chat(table).say("a secret")
    laptop.account.merge(words := ben.account.make_a_pass())
    for seat in (0, 1):
        seat_of(table, seat).resign(seat)
    caplog.set_level("INFO", "tabletui")
    for _ in range(2):
        await Steward(StoreThread(store.database.path), Hub(), Addresses()).check()
    code = table.saved.code
    assert caplog.messages[1:] == [
        f"table {code} began: Kit & Caboodle, with Ann and Ben",
        "Ben got a new pass",
        "Laptop was linked to Ben by a pass, and they are one player",
        f"table {code} ended: Kit & Caboodle, Ann 0, Ben 0",
    ]
    assert caplog.messages[0].startswith(f"table {code} was opened")
    assert words not in caplog.text


async def test_a_session_that_arrives_just_after_its_ban_is_ended(host, store):
    ben, hub, (ours, theirs) = enrol(store, "Ben"), Hub(), socket.socketpair()
    steward = Steward(StoreThread(store.database.path), hub, Addresses())
    host("ban", "Ben")
    await steward.check()
    reader, writer = await asyncio.open_connection(sock=theirs)
    serving = asyncio.create_task(hub.serve(*await asyncio.open_connection(sock=ours), ""))
    writer.write(encoded(Here(OnlinePlayer(ben, "Ben"))))
    for _ in range(2):
        await reader.readline()  # who was online, and then that Ben is
    await steward.check()
    assert b"banned" in await asyncio.wait_for(reader.readline(), 10)
    writer.close()
    await serving


async def test_a_player_who_comes_and_goes_between_two_checks_has_been_seen(host, store):
    ben, hub, (ours, theirs) = enrol(store, "Ben"), Hub(), socket.socketpair()
    steward = Steward(StoreThread(store.database.path), hub, Addresses())
    await steward.check()
    with theirs:
        theirs.sendall(encoded(Here(OnlinePlayer(ben, "Ben"))))
        theirs.shutdown(socket.SHUT_WR)
        await hub.serve(*await asyncio.open_connection(sock=ours), "")
    await steward.check()
    assert [(each["online"], bool(each["last_seen"])) for each in listed(host, "players")] == [(False, True)]


async def test_open_sessions_follow_the_host_on_a_server_for_members(host, store, tmp_path):
    for name in ("Ann", "Ben"):
        enrol(store, name, key_of(name).get_fingerprint())
    (keys := tmp_path / "members").write_bytes(
        b"".join(key_of(n).export_public_key() for n in ("Ann", "Ben"))
    )
    new = NewGame(open_box("caboodle"), (Seat(YOU), Seat(OPEN)), seed="1", shared=True)
    table = visit(store, "Ann", key_of("Ann").get_fingerprint()).games.begin(new)
    join = f"plain join {table.saved.code}"
    with Server(tmp_path, "--authorized-keys", keys) as server:
        async with listening(server, "Ann", join) as ann, listening(server, "Ben", join, "dumb") as ben:
            await ann.hears("Your turn")
            await ben.hears("Ann is choosing")
            await until(lambda: all(each["online"] for each in listed(host, "players")))
            host("rename", "Ann", "Anna")
            await ben.hears("Anna is choosing")
            host("ban", "Anna")
            await ann.hears("the host has banned this player")
            await ben.hears("Your turn")
            host("close", table.saved.code)
            await ben.hears("(?s)The host closed this table.*Hear its story")
            assert "Review" not in ben.text
        message = host("enrol", "Cy").stdout
        assert f"-p {server.port} 127.0.0.1" in message
        async with server.visit(**answering(message.splitlines()[-1])) as cy:
            await cy.wait_for("Playing as Cy")
            words = host("enrol", "Cy").stdout.splitlines()[-1]
            await until(lambda: cy.closed)
            assert b"a new pass" in cy.raw
        async with server.visit(**answering(words)) as cy:
            await cy.wait_for("Playing as Cy")
            host("remove", "Cy", "--yes")
            await until(lambda: cy.closed)
            assert b"the host has removed this player" in cy.raw
    assert [(each["online"], bool(each["last_seen"])) for each in listed(host, "players")] == [
        (False, True)
    ] * 2
    for line in ("Ann arrived", "Anna left", "the host banned Anna", f"table {table.saved.code} began"):
        assert line in server.log
    assert words not in server.log
