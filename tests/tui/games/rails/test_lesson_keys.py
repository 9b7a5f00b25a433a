"""The lessons, by the keys that their words name."""

from support.rails import moves_made
from support.ui import playing
from tabletui.core.game import Setup
from tabletui.core.games.rails.rules.routes import is_met
from tabletui.core.timeline import Timeline
from tabletui.play.lessons import lesson_for, tutorial_game
from tabletui.saves.texts.settings import SettingsFile
from tabletui.tui.screens.game.parts.coach import Coach

# A turn to a line.
KEYS = """
    enter enter  enter  2 enter  left left enter  1 enter
    4 enter  enter  enter  d
    enter  enter  enter  enter
    enter  enter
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


async def test_a_city_comes_back_into_sight_once_the_cursor_leaves_the_far_side(session):
    async with playing(session, tutorial_game("rails")) as player:
        await player.press("enter enter enter 2 enter left left", "Lay 8 track west of Ashby", "· Coldwell")


def test_the_lesson_meets_a_route_and_runs_out_of_track_by_its_third_round():
    lesson, game = lesson_for("rails"), tutorial_game("rails").box.game
    timeline, seen = Timeline.begin(game, Setup(2, lesson.seed)), []
    for move in lesson.script:
        timeline = timeline.play(game.parse(move))
        seen += [timeline.state.position] * (timeline.state.position.round <= 3)
    route = game.components.routes[timeline.state.routes[0][0]]
    assert is_met(seen[-1].map, route, 0)
    assert max(len(position.players[0].tokens) for position in seen) == game.components.track_tokens


async def test_the_coach_names_the_palette_for_an_action_that_has_lost_its_key(session):
    session.client.settings.path.write_text('[keys]\nundo = "c"')
    session.client.settings = SettingsFile(session.client.settings.path)
    async with playing(session, tutorial_game("rails")) as player:
        assert player.screen.query_one(Coach).key_for("rails.way") == "^p"
