import pytest

from support.games import new_game, table_at
from support.ui import playing
from tabletui.tui.games.caboodle.board import FRAMES_A_ROLL
from tabletui.tui.session import FRAMES
from tabletui.tui.widgets import motion


def record_frames(board):
    frames, paint = [], board.paint
    board.paint = lambda: (frames.append(board.frame), paint())
    return frames


def test_no_animation_lasts_a_second():
    assert motion.MOST_FRAMES * motion.SECONDS_A_FRAME < 1


@pytest.mark.parametrize(
    ("setting", "count"), [("full", min(FRAMES["full"], FRAMES_A_ROLL)), ("brief", 1), ("off", 0)]
)
async def test_the_setting_limits_the_frames_and_each_knows_the_scene_before(session, setting, count):
    session.client.settings.change("motion", setting)
    async with playing(session, new_game("caboodle", "you")) as player:
        frames = record_frames(player.screen.board)
        await player.press("r", "Roll 1 of 3")
        await player.until(lambda: frames[-1] is None)
    shown = {frame.number: frame for frame in frames if frame}
    assert list(shown) == list(range(count))
    assert all(frame.before.view.position.rolls == 0 and frame.events for frame in shown.values())


async def test_a_key_ends_an_animation_and_still_does_its_job(session, monkeypatch):
    monkeypatch.setattr(motion, "SECONDS_A_FRAME", 60)
    session.client.settings.change("motion", "full")
    async with playing(session, new_game("caboodle", "you")) as player:
        board = player.screen.board
        await player.press("r")
        assert board.frame
        assert board.log_panel.model != board.scene.log
        await player.press("2", "2 kept")
        assert not board.frame
        assert board.log_panel.model == board.scene.log


async def test_the_key_that_stops_tumbling_dice_does_not_score_them_unseen(session, monkeypatch):
    monkeypatch.setattr("tabletui.tui.widgets.board.TIME_TO_ACT", 60)
    monkeypatch.setattr(motion, "SECONDS_A_FRAME", 60)
    session.client.settings.change("motion", "full")
    async with playing(session, new_game("caboodle", "you")) as player:
        await player.press("r enter")
        assert not player.screen.board.frame
        assert player.screen.table.timeline.cursor == 1
        await player.press("enter", "Round 2 of")


async def test_the_winner_is_not_named_while_the_last_move_is_still_moving(session, monkeypatch):
    monkeypatch.setattr(motion, "SECONDS_A_FRAME", 60)
    session.client.settings.change("motion", "full")
    table = table_at(session.client.store, "caboose")
    async with playing(session, table) as player:
        await player.press("p end left right")
        assert player.screen.board.frame and "The end." not in player.text
        await player.press("z", "The end.")
