import re

import pytest

from support.rails import keys_for
from support.ui import playing
from tabletui.core.registry import GAMES
from tabletui.play.lessons import lesson_for, tutorial_game
from tabletui.tui.games.caboose.hand import Hand
from tabletui.tui.screens.game.parts.coach import Coach


async def steer(player, keys, arrived):
    for key in keys:
        if arrived():
            return
        await player.press(key)
    assert arrived(), player.text


async def caboose(player, board, move):
    if str(move) in ("roll", "pass"):
        return str(move)[0]
    await steer(player, ["up", "right"] * 8, lambda: board.query_one(Hand).model.cursor == move)
    return "enter"


async def caboodle(player, board, move):
    if move.is_roll:
        kept = set(re.findall(r"(\d) kept", player.text))
        return " ".join([*sorted(kept ^ {str(place + 1) for place in move.keep}), "r"])
    await steer(player, ["down"] * 14, lambda: board.under_cursor() == move.category)
    return "enter"


async def rails(player, board, move):
    return " ".join(keys_for(board, player.screen.query_one(Coach).coaching.moves_left()))


KEYS_FOR = {"caboose": caboose, "caboodle": caboodle, "rails": rails}


@pytest.mark.parametrize("game_id", GAMES)
async def test_each_lesson_plays_through_by_keys_and_the_game_goes_on(session, game_id):
    beats = lesson_for(game_id).beats
    async with playing(session, tutorial_game(game_id)) as player:
        screen, coach, read = player.screen, player.screen.query_one(Coach).coaching, set()
        while coach.current():
            await player.until(lambda: coach.reading or screen.board.scene.live)
            beat, move = coach.current()
            await player.sees(f"Coach · {beats.index(beat) + 1} of", beat.say.split()[-1].rpartition("}")[2])
            assert not beat.point or screen.query_one(f"#{beat.point}.pointed").region.area
            read.add(beat)
            await player.press(
                "enter" if move is None else await KEYS_FOR[game_id](player, screen.board, move)
            )
        assert read >= {beat for beat in beats if not beat.moves}
        assert [step.move for step in screen.table.timeline.played[1:]][
            : sum(len(b.moves) for b in beats)
        ] == [move for beat in beats for move in beat.moves]
        await player.press("", "Lesson done", "► Play a real game")
        assert session.client.memory.lessons_done == (game_id,)
        await player.press("down enter")
        assert await player.my_move()
        assert "Coach" not in player.text


async def test_a_wrong_move_gets_a_kind_correction_and_is_not_made(session):
    async with playing(session, tutorial_game("caboose")) as player:
        await player.press("enter right enter", "now on the ★", "Lay your", "2★")
        assert player.screen.table.timeline.cursor == 0
        await player.press("enter", "Coach · 3 of")


async def test_a_lesson_can_be_skipped_and_caboodles_offers_the_practice_games(session):
    async with playing(session) as player:
        await player.choose("Learn to play")
        await player.press("down enter", "Coach · 1 of")
        await player.press("s", "Practise Kits", "Practise Caboodles")
        await player.press("down enter", "Round 1 of 4")
    assert session.client.memory.lessons_done == ()


async def test_a_lesson_that_was_left_goes_on_where_it_was(session):
    async with playing(session, tutorial_game("caboose")) as player:
        await player.press("enter enter", "Coach · 3 of")
    async with playing(session) as player:
        await player.press("enter", "Coach · 3 of")
