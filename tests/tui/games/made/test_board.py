"""The board that is made from a description."""

import pytest
from msgspec.structs import replace

from support.games import begin, step
from support.plugins import PLUGINS, Faulty, Pig, install
from support.ui import LARGE, SMALL, both_sizes, playing
from tabletui.play.table.table import Table

SIX = "you,easy,easy,random,random,random"


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    install(monkeypatch, *PLUGINS, Faulty)


def moves_of(table):
    return [step.move for step in table.timeline.played[1:]]


def made(table, moves):
    for move in moves.split(","):
        assert table.play(table.game.parse(move), table.saved.revision)
    return table


@both_sizes
def test_six_play_a_trick_and_a_card_that_cannot_be_played_says_why(looks_right, store, size):
    table = begin(store, "oh-hell", SIX, seed="3")
    while not (table.turn == 0 and table.view(0).table.trick):
        table.play(table.game.moves(table.view(table.turn))[0], table.saved.revision)

    async def script(player):
        await player.sees("Trumps", "Your hand", "Play a card.")
        await player.press("up enter", "You must follow suit.")
        assert table.turn == 0

    assert looks_right(table, size, script)


@both_sizes
def test_a_hint_stars_its_choice(looks_right, store, size):
    async def script(player):
        await player.press("i")
        await player.click("Show hints", "►★Roll", "to win")

    assert looks_right(made(begin(store, "pig", seed="5"), "roll,roll"), size, script)


@both_sizes
def test_every_kind_of_panel_is_drawn_and_a_pick_is_made(looks_right, store, size):
    table = begin(store, "market", "you")

    async def script(player):
        await player.sees("Blood", "Bat", "Today", "Ayr, with a red cube")
        await player.press("enter down enter up", "Sell one or two.")
        await player.press("up enter up enter up up enter")
        assert moves_of(table) == ["sell 1 2"]
        await player.press("enter down down", "[√] Apple")

    assert looks_right(table, size, script)


@pytest.mark.parametrize("ascii", [False, True], ids=["pictures", "ascii"])
def test_arrows_move_over_a_grid_and_a_rivals_move_is_marked(looks_right, session, store, ascii):
    session.terminal = replace(session.terminal, ascii=ascii)
    table = begin(store, "noughts", "you,human:Ben")

    async def script(player):
        await player.press("down right enter", "marked the middle centre")
        await player.press("left left", "Mark the top centre")
        assert player.screen.board.under_cursor() == 1
        await player.press("down")
        assert player.screen.board.under_cursor() == 7
        await player.sees("*  X" if ascii else "•")

    assert looks_right(table, SMALL, script)


async def test_a_group_opens_and_closes_and_a_warning_is_given_first(session, store):
    table = begin(store, "market", "you")
    async with playing(session, table) as player:
        await player.press("down enter", "Where to? It takes a day.")
        await player.press("escape", "Sell or travel?")
        await player.press("enter enter", "You are there already.")
        assert not moves_of(table)
        await player.press("enter")
        assert moves_of(table) == ["travel 0"]


async def test_the_mouse_takes_a_choice_from_the_list_or_a_card_from_the_table(session, store):
    table = begin(store, "oh-hell", "you,random", seed="3")
    async with playing(session, table) as player:
        await player.click("Bid 2", "Lead a card")
        await player.click("K♠")
        assert moves_of(table)[::2][:2] == ["bid 2", "play spades 13"]


@pytest.mark.parametrize("open_hands", [False, True])
async def test_a_rivals_cards_show_only_if_the_hands_are_open(session, store, open_hands):
    table = begin(store, "oh-hell", seed="3", open_hands=open_hands)
    async with playing(session, table, LARGE) as player:
        await player.sees("Your hand")
        shown = {item.id for panel in player.screen.query_one("#table").model.panels for item in panel.items}
        assert bool(shown & set(table.view(1).hand)) == open_hands


@pytest.mark.parametrize(("game", "size"), [("oh-hell", SMALL), ("noughts", LARGE)])
async def test_enter_plays_a_game_to_its_end_and_then_it_is_reviewed(session, store, game, size):
    variant = "short" if game == "oh-hell" else "full"
    async with playing(session, begin(store, game, "you,random", variant=variant), size) as player:
        while await player.my_move():
            await player.press("enter")
        await player.press("v", "Costliest")


async def test_a_table_too_large_for_the_window_scrolls_to_the_cursor(session, store, monkeypatch):
    class Wide(PLUGINS[1]):
        about = replace(PLUGINS[1].about, id="wide")

        def describe(self, view):
            (grid,) = (description := super().describe(view)).panels
            cells = tuple((15 * x, 15 * y) for x, y in grid.cells)
            return replace(description, panels=(replace(grid, cells=cells),))

    install(monkeypatch, Wide)
    async with playing(session, begin(store, "wide")) as player:
        await player.sees("▼► more", "►·")
        await player.press("left up", "◄▲ more", "►·")
        await player.press("ctrl+g y", "The story")
        await player.press("p", "Replay", "▼► more")
        await player.click("more", "▲")
        assert "Replay" in player.text


async def test_a_fault_in_a_hint_or_a_review_is_named_and_the_app_goes_on(session, store, monkeypatch):
    class Unimaginative(Pig):
        about = replace(Pig.about, id="unimaginative")

        def imagine(self, view, chance):
            raise KeyError("seed")

    install(monkeypatch, Unimaginative)
    table = made(begin(store, "unimaginative", "you,random", seed="5"), "roll")
    async with playing(session, table) as player:
        await player.press("i y", "has a fault")
        await player.until(lambda: "Thinking" not in player.text)
    while table.turn is not None:
        step(table, "random")
    async with playing(session, table) as player:
        await player.sees("That did not work", "has a fault")
        await player.press("enter", "Rematch")
        await player.press("v", "That did not work")
        await player.press("enter", "Rematch")


async def test_a_fault_in_a_persons_move_or_a_bots_is_named_and_loses_nothing(session, store):
    table = made(begin(store, "faulty", seed="5"), "roll")
    async with playing(session, table) as player:
        await player.press("down enter", "Faulty Pig has a fault. ZeroDivisionError")
        assert moves_of(table) == ["roll"]
        while table.turn == 0:
            await player.press("up enter" if "► Hold" in player.text else "enter")
        await player.sees("The move was not made", "Faulty Pig has a fault")
    assert Table.open(store, table.player, table.saved.id).timeline.played == table.timeline.played


def test_the_shelf_scrolls_to_games_that_have_no_art(looks_right):
    async def script(player):
        await player.click("5 more games ►", "◄ 1 more game ", "Market")
        await player.press("right right right", "◄ 4 more games", "1 more game ►")

    assert looks_right(None, SMALL, script)


async def test_every_list_of_games_reaches_a_game_with_no_lesson_and_no_puzzles(session):
    async with playing(session) as player:
        await player.choose("Learn to play", "Kit & Caboodle")
        assert "Roll as often" not in player.text
        await player.press("escape")
        for entry in ("Daily games", "Puzzles"):
            await player.choose(entry, "Oh Hell", "Faulty Pig")
            await player.press("up escape")
        await player.choose("Records", "…►")
        await player.press("left", "◄…", "► Faulty Pig")
        await player.press("escape")
        await player.choose("Rules")
        await player.press("up up enter", "Roll a 1, and your turn ends")
        await player.press("escape")
        await player.choose(Pig.about.title, "Roll the die.")
