"""A turn in few keys: what the board asks, what it does unasked, and how each step is taken back."""

import random
from pathlib import Path

import pytest

from support.games import new_game, played
from support.rails import FIRST_TURNS, keys_for, moves_made, table_after
from support.ui import LARGE, playing
from tabletui.core.game import mover_view
from tabletui.core.games.rails.moves import Choose, Place, Use
from tabletui.core.games.rails.state import Hauling
from tabletui.play.table.table import Table
from tabletui.saves import transcript
from tabletui.saves.players import LOCAL
from tabletui.tui.games.rails.clean_up import CleanUp
from tabletui.tui.games.rails.cursor import Cursor

UNSEEN = Path(__file__).with_name("city-bought-unseen.txt").read_text("utf-8")


def imported(store, text):
    saved, box, timeline = transcript.read(text, LOCAL, "You")
    return Table(store, LOCAL, store.create(saved, box, timeline), box, timeline)


def places_after(table, move):
    view = table.game.view(table.timeline.play(move).state, 0)
    return sum(isinstance(each, Place) for each in table.game.moves(view))


async def test_the_only_city_that_can_be_bought_is_named_priced_and_drawn_before_it_is(session, store):
    table = imported(store, UNSEEN)
    async with playing(session, table) as player:
        await player.sees("►2 Fairlie", "$2  link 2,1", "@ Fairlie")
        await player.press("tab right right enter", "[ROLE]")
        assert moves_made(table)[-1] == "take money"
        await player.press("escape")
        await player.press("6", "►2 Fairlie")
        await player.press("right", "►2 Fairlie", "$2  link 2 ", "@ Fairlie")
        assert "fairlie" not in table.view(0).position.map.index
        await player.press("enter", "[ROLE]")
        assert "fairlie" in table.view(0).position.map.index


async def test_a_game_that_was_saved_with_only_the_cell_chosen_waits_too(session, store):
    table = imported(store, UNSEEN)
    site = next(move for move in table.game.moves(table.view(0)) if places_after(table, move) == 1)
    table.play(site, table.saved.revision)
    async with playing(session, table) as player:
        await player.press("", "►2 Fairlie", "@ Fairlie")
        assert moves_made(table)[-1] == str(site)


async def test_a_number_does_its_option_and_undo_takes_all_of_it_back(session, store):
    table = table_after(store, 0)
    async with playing(session, table) as player:
        await player.press("5", "[ROLE]")
        assert moves_made(table) == ["action fund", "take money"]
        await player.press("escape", "[ACTION]")
        assert (moves_made(table), table.saved.assisted) == ([], False)
        await player.press("U", "[ROLE]")


async def test_a_number_only_shows_a_city_and_a_key_turns_it(session, store):
    table = table_after(store, FIRST_TURNS.index("station 1,0"))
    async with playing(session, table, LARGE) as player:
        board, before = player.screen.board, table.saved.cursor
        number = next(str(n) for n in (1, 2) if board.cursor.row + 1 != n)
        await player.press(number, f"►{number}", "Routes: ", "faces", "Next turn")
        first = board.cursor.option.place
        await player.press("r")
        assert (board.cursor.option.place.city, table.saved.cursor) == (first.city, before)
        await player.press(number, "[CLEAN-UP]")
        assert table.game.parse(moves_made(table)[-1]).turns == (first.turns + 1) % 4


async def test_a_number_shows_what_an_upgrade_does_before_it_buys_it(session, store):
    table = table_after(store, FIRST_TURNS.index("role upgrade +1"))
    async with playing(session, table) as player:
        await player.press("8", "1 VP per 3 cities you own")
        assert not table.view(0).position.mover.techs
        await player.press("8", "[CLEAN-UP]")
        assert table.view(0).position.mover.techs == ("land grant",)


async def test_a_city_shows_its_price_its_links_and_the_delivery_and_routes_that_follow(session, store):
    async with playing(session, table_after(store, FIRST_TURNS.index("station 0,-1"))) as player:
        await player.press(" ".join(keys_to_show(player, "station 0,-1", "place hartop turned 3")))
        row = next(row for row in player.text.split("\n") if "Hartop" in row and "link" in row)
        assert row.split("$")[-1].split()[:7] == ["0", "link", "1,1", "then", "◆", "4", "VP"]
        await player.sees("Then, deliver ◆ Hartop → Elgin for 4 VP", "Routes: 1VP 1→2  2VP 2→3")


def keys_to_show(player, *moves):
    board = player.screen.board
    return keys_for(board, [board.game.parse(move) for move in moves])[:-1]


async def test_several_tokens_go_in_one_cell_at_once_and_its_label_stays(session, store):
    table = table_after(store, FIRST_TURNS.index("role build +1"))
    async with playing(session, table) as player:
        await player.press("1", "►1/3", "@╪╪╪")
        await player.press("enter", "[CLEAN-UP]")
        assert moves_made(table)[-3:] == ["role build +1", "track 1,0", "track 1,0"]
        await player.press("escape", "►1/3")


async def test_a_delivery_takes_the_best_way_unless_the_player_asks_to_choose(session, store):
    table = table_after(store, FIRST_TURNS.index("role deliver +2"))
    async with playing(session, table) as player:
        await player.press("c", "The best way", "Cross to")
        assert isinstance(table.view(0).position.task, Hauling)
        await player.press("escape", "Choose a Role")
        await player.press("enter", "[CLEAN-UP]")
        assert moves_made(table)[-3:] == FIRST_TURNS[-3:]


async def test_a_role_that_can_do_nothing_warns_first(session, store):
    table = table_after(store, 2)
    async with playing(session, table) as player:
        await player.press("3", "No cube has a city to go to. Again, to take just the card.")
        assert table.saved.cursor == 2
        await player.press("up down enter", "Again")
        await player.press("enter", "[CLEAN-UP]")
        assert moves_made(table)[2:] == ["role deliver", "done"]


async def test_clean_up_marks_cards_and_discards_them_together(session, store):
    table = table_after(store, 4)
    async with playing(session, table) as player:
        await player.press("2", "2 drop", "keep 1 card, and draw 3")
        assert table.saved.cursor == 4
        await player.press("enter")
        assert moves_made(table)[4:6] == ["discard upgrade", "done"]


@pytest.mark.parametrize("step", [0, 1, 2, 4, FIRST_TURNS.index("station 1,0")])
async def test_shift_tab_goes_back_wherever_tab_goes_on(session, store, step):
    async with playing(session, table_after(store, step)) as player:
        board = player.screen.board
        for _ in range(3):
            before = board.cursor
            await player.press("tab")
            assert board.cursor != before
            await player.press("shift+tab")
            assert board.cursor.moves == before.moves
            await player.press("tab")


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
def test_every_option_on_the_board_is_legal_and_every_legal_move_can_be_reached(players):
    whole = played("rails", players)
    game = whole.game
    for there in map(whole.at, range(0, whole.cursor, 3)):
        view = mover_view(game, there.state)
        if view.position.phase == "clean-up":
            options = [CleanUp.first(game.components, view).moves]
        else:
            cursor = Cursor.first(game.components, view, True)
            cursors = map(cursor.on_cell, cursor.cells.cells) if cursor.cells else [cursor]
            options = [option.moves for each in cursors for row in each.rows for option in row.options]
            # A card that boosts to no purpose can as well be discarded.
            legal = {Choose(move.role) if isinstance(move, Choose) else move for move in game.moves(view)}
            first = [moves[0] for moves in options if moves]
            missing = legal - {Choose(move.role) if isinstance(move, Choose) else move for move in first}
            assert all(str(move) == "action deliver" or isinstance(move, Use) for move in missing)
        for moves in random.Random(1).sample(options, min(8, len(options))):
            after = there
            for move in moves:
                after = after.play(move)


async def test_a_whole_game_by_keys(session):
    wander = random.Random(1)
    async with playing(session, new_game("rails", "you,normal,easy")) as player:
        while await player.my_move():
            await player.press(f"{wander.choice(['down', 'right', 'tab', 'r', 't', '', '', ''])} enter")
        await player.sees("Deliveries", "Pay-outs", "Routes", "Upgrades")
    assert session.client.store.games(1)[0].finished
