"""A plug-in on a real server."""

from support.hosting import enrol
from support.lines import listening
from support.plugins import Faulty, install, installed_in
from support.ssh import Server, key_of
from support.terminal import DOWN
from tabletui.core.registry import open_box
from tabletui.play.table.new_game import NewGame
from tabletui.play.table.table import Table
from tabletui.saves.seats import OUTSIDE, YOU, Seat
from tabletui.saves.store import Store


async def test_visitors_play_a_plugin_and_hear_of_its_fault_and_a_broken_one_is_named_once(
    tmp_path, monkeypatch
):
    install(monkeypatch, Faulty)
    found = installed_in(tmp_path, faulty="support.plugins:Faulty", bad="missing:Game")
    with Server(tmp_path, environ=found) as server:
        async with listening(server, "ann") as ann:
            number = (await ann.hears(r"(\d+): Faulty Pig"))[1]
            await ann.says(number, "Roll the die")
            await ann.says("", "You rolled")
        store = Store(server.home / "server" / "games.sqlite")
        own = NewGame(open_box("faulty"), (Seat(YOU), Seat("normal")), seed="5")
        Table.begin(store, enrol(store, "cy", key_of("cy").get_fingerprint()), "cy", own)
        async with listening(server, "cy") as cy:
            await cy.says("continue", "Roll the die")
            await cy.says("", "You rolled")
            await cy.says("hold", "This game has a fault, which is in the host's crash log")
        async with server.visit(key_of("cy")) as cy:
            await cy.wait_for("Continue")
            await cy.press("\r", "Hold")
            await cy.press(DOWN + "\r", "This game has a fault, which is in the host's crash log")
            assert b"division" not in cy.raw
        seats = Seat("normal"), Seat(YOU), Seat(OUTSIDE, program="mine")
        new = NewGame(open_box("faulty"), seats, seed="1", shared=True)
        table = Table.begin(store, enrol(store, "ben", key_of("ben").get_fingerprint()), "ben", new)
        # Its first roll is forced, so it meets the fault only if that is not a 1.
        async with listening(server, "ben", f"plain join {table.saved.code}") as ben:
            await ben.hears("has an outside bot, so its game will not count")
            await ben.hears("Faulty Pig has a fault, so the bot cannot move. Tell the host")
        assert server.log.count("'bad'") == 1
