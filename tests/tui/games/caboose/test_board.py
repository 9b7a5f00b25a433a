import re

import pytest
from msgspec.structs import replace
from textual.geometry import Size

from support.games import begin, new_game, table_at
from support.ui import SMALL, both_sizes, playing
from tabletui.core.bots.match import bot_of, play_out
from tabletui.core.game import Setup
from tabletui.core.registry import open_box
from tabletui.core.timeline import Timeline
from tabletui.play.lessons import lesson_for, tutorial_game
from tabletui.tui.games.caboose.layout import layout_for
from tabletui.tui.screens.game.parts.coach import CORRECTION
from tabletui.tui.widgets import motion
from tabletui.tui.widgets.scene import Note, scene_of

SEED = "6270"  # the player starts, holding a curved 2, a broken 3 and a 4
LESSON = lesson_for("caboose")
HEAVY = """
game = "caboose"
die = [0, 1, 2, 3]
cards = [{ number = 1, curves = 9, broken_curves = 6 }, { number = 4, straights = 9, broken_straights = 6 }]
boxed = { two = 0, three = 0, four = 0 }
"""


def lessons_game(store, steps, seats="you,human"):
    """The lesson's game so many steps on, without its coach."""
    table = begin(store, "caboose", seats, LESSON.seed)
    for move in LESSON.script[:steps]:
        assert table.play(table.game.parse(move), table.saved.revision)
    return table


@both_sizes
def test_the_odds_are_shown_before_a_card_is_laid(looks_right, size):
    async def script(player):
        await player.sees("Safe", "86%", "with 2 dice", "room 2")
        await player.press("right", "with 3 dice", "(3!)")

    assert looks_right(new_game("caboose", seed=SEED), size, script)


@both_sizes
def test_four_players_late_in_a_game(looks_right, store, size):
    async def script(player):
        await player.sees("Normal bot C", "Now roll")

    table = table_at(store, "caboose", "you,normal,normal,normal", share=0.7, where=lambda view: view.laid)
    assert looks_right(table, size, script)


@both_sizes
def test_a_shared_keyboard_hides_each_hand_from_the_next_person(looks_right, size):
    async def script(player):
        await player.sees("Player 1  to play", "Hidden")
        await player.press("enter", " 3! ")
        await player.press("enter r", "[red]Al[/]  to play", "Hidden", "2 wheels")
        assert "3!" not in player.text
        assert "broken 3" not in player.text

    assert looks_right(new_game("caboose", "you,human:[red]Al[/]", SEED), size, script)


async def test_a_whole_game_by_keys(session):
    async with playing(session, new_game("caboose")) as player:
        turn = 0
        while await player.my_move():
            turn += 1
            await player.press(("enter", "right enter", "up enter", "left enter")[turn % 4])
        await player.sees("won!", "Face up", "Hand", "Rematch")
    assert session.client.store.games(1)[0].finished


async def test_a_key_that_cannot_act_says_why(session):
    async with playing(session, new_game("caboose", seed=SEED)) as player:
        await player.press("r", "Lay a card first")
        await player.press("right up", "Only a curve can be flipped")
        await player.press("enter p", "you must roll")
        await player.press("escape", "Lay a card: its number")


async def test_the_odds_can_be_turned_off(session):
    session.client.settings.change("odds", "off")
    async with playing(session, new_game("caboose", seed=SEED)) as player:
        await player.sees("The odds are turned off")
        assert "%" not in player.text


async def test_the_odds_say_what_cancels(session):
    async with playing(session, lessons_game(session.client.store, 14, "you,normal")) as player:
        await player.sees("17%  1 short: cancel [1]    −1")
        await player.press("left", "The caboose stays put", "Cancel your 1!")
        await player.press("p")
        assert player.screen.table.view(0).piles[0].points == 7


async def test_a_derailment_stays_in_sight_with_its_dice_and_the_pair_that_went(session):
    async with playing(session, lessons_game(session.client.store, len(LESSON.script))) as player:
        await player.sees("Player 1 derailed!", "3 wheels", "[4][4] gone")
        await player.press("enter", "Lay a card", "3 wheels")
        await player.press("enter", "3 wheels")
        assert "derailed!" not in player.text


async def test_a_roll_ends_by_itself(session):
    session.client.settings.change("motion", "full")
    async with playing(session, new_game("caboose", "you,human", SEED)) as player:
        await player.press("enter enter r", "2 wheels", "back 3 2 2 [2]")
        await player.until(lambda: not player.screen.board.frame)


async def test_a_roll_keeps_its_result_until_the_dice_settle_and_any_key_ends_it(session, monkeypatch):
    monkeypatch.setattr(motion, "SECONDS_A_FRAME", 60)
    session.client.settings.change("motion", "full")
    async with playing(session, lessons_game(session.client.store, len(LESSON.script) - 1)) as player:
        await player.press("enter r", "rolling…", "7 pts")
        assert "derailed!" not in player.text
        await player.press("j", "Player 1 derailed!", "3 wheels", "6 pts")


async def test_a_long_hint_in_a_small_window_leaves_the_caboose_and_the_dice_in_sight(session):
    session.client.settings.change("glyphs", "ascii")
    table = begin(session.client.store, "caboose", seed=SEED)
    table.assist()
    async with playing(session, table) as player:
        await player.press("i", "Estimate", "[>]", "Ready to roll", "Normal bot")


async def test_rivals_hands_show_only_when_they_are_open(session):
    table = begin(session.client.store, "caboose", seed=LESSON.seed)
    async with playing(session, table) as player:
        await player.sees("hand 2")
        assert "holds" not in player.text
        board = player.screen.board
        board.scene = replace(board.scene, open_views=(table.view(0), table.view(1)))
        await player.sees("holds 1╝2╝")


async def test_without_pictures_the_track_is_drawn_in_lines(session):
    session.terminal = replace(session.terminal, few_colours=True)
    async with playing(session, new_game("caboose", seed=SEED)) as player:
        await player.sees("[▲]", "╪", "┏2", "● ●")
        assert not {"▀", "▄"} & set(player.text)


@pytest.mark.parametrize("size", [SMALL, (200, 55)], ids=str)
async def test_other_components_are_drawn_at_every_step_and_each_outcome_is_put_in_words(session, size):
    game = open_box("caboose", HEAVY).game
    steps = tuple(play_out(game, Setup(4, "1"), [bot_of(game, "random")] * 4))
    async with playing(session, new_game("caboose", "you,human,human,human"), size) as player:
        board = player.screen.board
        board.game, names = game, board.scene.names
        for cursor, step in enumerate(steps):
            scene = scene_of(Timeline(game, steps, cursor), step.state.turn, names)
            scene = replace(scene, moves=game.moves(scene.view), latest=step.events, pictures=True)
            board.scene = replace(scene, frames=cursor % 2)
            rows = ["".join(row) for row in board.query_one("#odds").canvas.letters]
            assert all(any(map(str.isalpha, row)) for row in rows if row[3] == "%")


async def test_a_lesson_that_an_earlier_release_began_opens_as_an_ordinary_game(session):
    async with playing(session, replace(tutorial_game("caboose"), seed="an older lesson")) as player:
        assert await player.my_move()
        assert "Lay a card" in player.text and "Coach" not in player.text


def test_what_the_coach_says_never_pushes_the_track_out_of_a_small_window():
    for beat in LESSON.beats:
        said = re.sub(r"{select}", "enter", CORRECTION + beat.say if beat.moves else beat.say)
        note = Note("Coach", [[re.sub(r"{.*?}", "k", said)]])
        assert layout_for(Size(80, 22), 2, note, pictures=True).note, said


async def test_the_mouse_reaches_cards_that_a_small_window_has_no_room_for(session):
    table = begin(session.client.store, "caboose", "you,human", LESSON.seed)
    for move in ["pass"] * 4:
        table.play(table.game.parse(move), table.saved.revision)
    async with playing(session, table) as player:
        await player.press("enter")
        await player.click("more ►", "◄ 1 more")
        assert player.screen.board.under_cursor() == list(dict.fromkeys(table.view(0).hand))[3]


async def test_clicks(session):
    async with playing(session, new_game("caboose", seed=SEED)) as player:
        hand = player.screen.query_one("#hand")

        async def click_card(place, *then):
            await player.pilot.click(hand, offset=(5 + 9 * place, 2))
            await player.sees(*then)

        await click_card(2, "(4)")
        await click_card(0, "(2)")
        await click_card(0, "Now roll")
        await click_card(1, "share a number")
        await player.click("empty", "Face down, for good")
        await player.click("Back")
        await player.click("Safe", "A wheel is one step")
        await player.click("Back")
        await player.click("2•", "2 steps ahead of the caboose")
        await player.click("Back")
        await player.click("Roll ◄", "Draw pile 27")


async def test_odds_that_are_turned_off_stay_off_in_a_replay(session):
    session.client.settings.change("odds", "off")
    async with playing(session, table_at(session.client.store, "caboose")) as player:
        await player.press("p", "Step 0")
        assert not player.screen.board.scene.odds
