"""The lessons, by the keys that their words name."""

from support.rails import moves_made
from support.ui import playing
from tabletui.play.lessons import lesson_for, tutorial_game
from tabletui.saves.settings import SettingsFile
from tabletui.tui.screens.game.parts.coach import Coach

# A turn to a line.
KEYS = """
    enter  down enter  1  enter  left enter  d
    enter  9  7 enter  enter
    enter  enter  3  enter
    enter  1  r enter  enter  enter  d
    enter  enter  3  3 enter
"""


async def test_the_lesson_needs_no_correction(session):
    lesson, game = lesson_for("rails"), tutorial_game("rails")
    async with playing(session, game) as player:
        screen, coach = player.screen, player.screen.query_one(Coach)
        for key in KEYS.split():
            await player.until(lambda: coach.coaching.reading or screen.board.scene.live)
            await player.press(key)
            assert "A fair idea" not in player.text, player.text
        assert moves_made(screen.table) == lesson.script


async def test_the_coach_names_the_palette_for_an_action_that_has_lost_its_key(session):
    session.client.settings.path.write_text('[keys]\nundo = "c"')
    session.client.settings = SettingsFile(session.client.settings.path)
    async with playing(session, tutorial_game("rails")) as player:
        assert player.screen.query_one(Coach).key_for("rails.way") == "^p"
