"""A turn in few keys: what the board asks, what it does unasked, and how each step is taken back."""

import random
import re
from pathlib import Path

import pytest

from support.games import new_game, played
from support.rails import FIRST_TURNS, keys_for, moves_made, table_after
from support.ui import LARGE, playing
from tabletui.core.check.opened import opened, sequences
from tabletui.core.game import mover_view
from tabletui.core.games.rails.choices.turn import menu
from tabletui.core.games.rails.moves import Choose, Place, Track
from tabletui.core.games.rails.state import Hauling
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL
from tabletui.saves.texts import transcript

UNSEEN = Path(__file__).with_name("city-bought-unseen.txt").read_text("utf-8")


def imported(store, text):
    saved, box, timeline = transcript.read(text, LOCAL, "You")
    return Table(store, LOCAL, store.create(saved, box, timeline), box, timeline)


def places_after(table, move):
    view = table.game.view(table.timeline.play(move).state, 0)
    return sum(isinstance(each, Place) for each in table.game.moves(view))


async def test_a_game_that_was_saved_in_the_middle_of_an_action_goes_on(session, store):
    table = imported(store, UNSEEN)
    async with playing(session, table) as player:
        await player.sees("Buy Fairlie", "for $2", "Fairlie", "Take $1")
        assert "fairlie" not in table.view(0).position.map.index
        await player.press("enter", "Which Role?")
        assert "fairlie" in table.view(0).position.map.index


async def test_a_game_that_was_saved_with_only_the_cell_chosen_waits_too(session, store):
    table = imported(store, UNSEEN)
    site = next(move for move in table.game.moves(table.view(0)) if places_after(table, move) == 1)
    table.play(site, table.saved.revision)
    async with playing(session, table) as player:
        await player.press("", "Which city goes", "Buy Fairlie")
        assert moves_made(table)[-1] == str(site)


async def test_a_number_only_selects_and_undo_takes_a_whole_choice_back(session, store):
    table = table_after(store, 0)
    async with playing(session, table) as player:
        await player.press("1 1 2 2 4 4 5 5 8 8 0 0 3 3", "►3 Take $1")
        assert not moves_made(table)
        await player.press("enter", "Which Role?")
        assert moves_made(table) == ["action fund", "take money"]
        await player.press("escape", "Which Action?")
        assert (moves_made(table), table.saved.assisted) == ([], False)
        await player.press("U", "Which Role?")


async def test_a_city_is_moved_and_turned_before_it_is_placed(session, store):
    table = table_after(store, FIRST_TURNS.index("station 0,-1") - 1)
    async with playing(session, table, LARGE) as player:
        board, before = player.screen.board, table.saved.cursor
        first = board.cursor.option
        await player.press("right", "2 of ")
        assert board.cursor.option.cell != first.cell
        await player.press("left r", "1 of ")
        assert table.saved.cursor == before
        await player.press("enter", "Which Role?")
        *start, placed = map(table.game.parse, moves_made(table)[before:])
        assert (*start, placed.city) == (*first.moves[:-1], first.subject)
        assert placed != first.moves[-1]


async def test_the_cities_can_be_compared_in_a_cell_that_was_found_on_the_map(session, store):
    async with playing(session, table_after(store, FIRST_TURNS.index("station 0,-1") - 1)) as player:
        await player.sees("Buy Hartop north of Dunmore for $0", "Its links cost 1 and 1.", "for 4 VP.")
        await player.sees("It lengthens 6 Routes.")
        await player.press("L L", "Buy Hartop east of Elgin")
        await player.press("down")
        assert re.search("Buy (?!Hartop)\\w+ east of Elgin", player.text)


async def test_a_cell_gets_all_the_track_that_it_needs_at_once_or_any_other_amount(session, store):
    table = table_after(store, FIRST_TURNS.index("role build +1"))
    async with playing(session, table) as player:
        await player.press("2", "►2 Lay 2 track")
        cell = player.screen.board.cursor.option.cell
        await player.press("r", "►2 Lay 1 of 2 track")
        await player.press("r enter", "Keep which?")
        assert moves_made(table)[-3:] == ["role build +1", *[str(Track(cell))] * 2]
        await player.press("escape", "Which Role?")


async def test_a_delivery_takes_the_best_way_unless_the_player_asks_to_choose(session, store):
    table = table_after(store, FIRST_TURNS.index("role deliver +2"))
    async with playing(session, table) as player:
        await player.press("c", "The best way", "Cross to")
        assert isinstance(table.view(0).position.task, Hauling)
        await player.press("escape", "Which Role?")
        await player.press("enter", "Keep which?")
        assert moves_made(table)[-3:] == FIRST_TURNS[-3:]


async def test_a_role_that_can_do_nothing_says_why_and_its_card_can_still_be_taken(session, store):
    table = table_after(store, 2)
    async with playing(session, table) as player:
        await player.press("1 enter", "No cube has a city to go to.")
        assert table.saved.cursor == 2
        await player.press(" ".join(keys_for(player.screen.board, [Choose("deliver")])), "Keep which?")
        assert moves_made(table)[2:] == ["role deliver", "done"]


async def test_clean_up_is_one_choice_of_what_to_keep(session, store):
    table = table_after(store, 4)
    async with playing(session, table) as player:
        await player.press("2", "►2 Keep Deliver", "You discard Upgrade, draw 3 cards, and end the turn.")
        assert table.saved.cursor == 4
        await player.press("enter")
        assert moves_made(table)[4:6] == ["discard upgrade", "done"]


async def test_tab_and_shift_tab_go_through_the_rows(session, store):
    async with playing(session, table_after(store, 0)) as player:
        await player.press("2 tab", "►3 ")
        await player.press("shift+tab shift+tab", "►1 ")


async def test_a_hint_is_a_plan_that_enter_follows_to_the_end(session, store):
    table = table_after(store, FIRST_TURNS.index("station 0,-1") - 1)
    async with playing(session, table) as player:
        await player.press("i y", "Hints, best first · 1 of 3", ", then ")
        scene, before = player.screen.board.scene, table.saved.cursor
        plan = [str(move) for move in (scene.marked, *scene.plan)]
        while table.saved.cursor < before + len(plan):
            await player.press("", "Hints", "★")
            await player.press("enter")
        assert moves_made(table)[before:] == plan
        assert "Hints" not in player.text


@pytest.mark.parametrize("players", [2, 4])
def test_the_board_offers_all_that_is_spoken(players):
    whole = played("rails", players)
    for step in whole.steps[:-1:5]:
        view = mover_view(whole.game, step.state)
        rows = menu(whole.game.components, view).rows
        drawn = {option.moves for row in rows for ways in row.places for option in ways}
        assert sequences(opened(whole.game.choices(view))) <= drawn


async def test_a_whole_game_by_keys(session):
    wander = random.Random(1)
    async with playing(session, new_game("rails", "you,normal,easy")) as player:
        while await player.my_move():
            await player.press(f"{wander.choice(['down', 'right', 'tab', 'r', 't', 'H', '', '', ''])} enter")
        await player.sees("Deliveries", "Pay-outs", "Routes", "Upgrades")
    assert session.client.store.games(1)[0].finished
