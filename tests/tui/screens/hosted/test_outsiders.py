"""Shared tables with a plug-in or an outside bot."""

from support.games import new_game
from support.hosting import MINUTE, enrol, shared_table
from support.plugins import Faulty, Pig, install
from tabletui import replace
from tabletui.play.table.table import Table
from tabletui.saves.seats import OPEN, Seat


async def test_players_are_told_of_a_fault_in_a_bots_move_until_it_is_mended(club, store, monkeypatch):
    class Mendable(Faulty):
        is_mended = False

        def play(self, state, move):
            return (Pig if Mendable.is_mended else Faulty).play(self, state, move)

    install(monkeypatch, Mendable)
    table = shared_table(store, "faulty", "Ann normal")
    async with club.visit("Ann", table) as ann:
        while table.turn == 0:
            table.play(table.game.parse("roll"), table.saved.revision)
        await club.clock.advance(MINUTE)
        await ann.sees("Faulty Pig has a fault", "Tell the host")
        assert "ZeroDivisionError" not in ann.text
        Mendable.is_mended = True
        await club.clock.advance(MINUTE)
        await ann.until(lambda: ann.screen.board.scene.live and "has a fault" not in ann.text)


async def test_whoever_comes_to_a_table_with_an_outside_bot_is_told_that_it_does_not_count(club, store):
    new = new_game("caboose", "you,bot:mine", shared=True)
    table = Table.begin(
        store, enrol(store, "Ann"), "Ann", replace(new, seats=(*new.seats, Seat(OPEN), Seat(OPEN)))
    )
    Table.open(store, enrol(store, "Ben"), table.saved.id, table.saved.code).join("Ben")
    async with club.visit("Ben", table) as ben:
        await ben.sees("This table has an outside bot")
