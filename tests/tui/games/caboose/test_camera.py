import pytest
from textual.geometry import Size

from support.caboose import position
from support.games import played
from tabletui.tui.games.caboose.track import diagram, meadow
from tabletui.tui.games.caboose.track.camera import aimed

SMALL, MEDIUM, LARGE = Size(54, 12), Size(84, 20), Size(148, 39)  # the table in three sizes of window


@pytest.mark.parametrize("window", [SMALL, MEDIUM, LARGE], ids=str)
@pytest.mark.parametrize("zooms", [meadow.ZOOMS, diagram.ZOOMS], ids=["pictures", "lines"])
def test_the_zoom_holds_through_a_turn_and_the_next_cards_place_is_always_in_sight(window, zooms):
    for seed in "123":
        camera, zoom_of_turn = None, {}
        for step in played("caboose", 4, seed).steps:
            track, turn = step.state.track, step.state.turns_played
            camera = aimed(camera, track, turn, window, zooms)
            assert zoom_of_turn.setdefault(turn, camera.card) == camera.card
            assert camera.shows([track.end[0]])


def test_a_larger_window_has_larger_cards():
    track = position().track
    assert [aimed(None, track, 0, each, meadow.ZOOMS).card.width for each in (SMALL, MEDIUM, LARGE)] == [
        8,
        12,
        16,
    ]


def test_the_camera_stays_put_while_all_is_in_sight():
    camera = aimed(None, position("1 [2] 3").track, 0, SMALL, meadow.ZOOMS)
    assert aimed(camera, position("1 2 [3] 4").track, 1, SMALL, meadow.ZOOMS).window == camera.window


def test_a_note_above_the_table_leaves_the_picture_where_it_was():
    track = position().track
    camera = aimed(None, track, 0, MEDIUM, meadow.ZOOMS)
    lower = aimed(camera, track, 0, MEDIUM - (0, 3), meadow.ZOOMS)
    assert lower.window == camera.window.shrink((3, 0, 0, 0))


def test_a_long_run_ahead_of_the_caboose_gets_smaller_cards():
    track = position("[1] 2 3 4 1 2 3").track
    camera = aimed(None, track, 0, SMALL, meadow.ZOOMS)
    assert camera.card.width == 6
    assert camera.shows([piece.cell for piece in track.pieces])
