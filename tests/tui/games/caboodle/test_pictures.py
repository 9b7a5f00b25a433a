from colorsys import rgb_to_hsv

import pytest

from tabletui.core.registry import open_box
from tabletui.tui.games.caboodle.line_drawings import drawing
from tabletui.tui.games.caboodle.pictures import DETAILS, DIE_SIZES, Face, picture, tilted

COMPONENTS = open_box("caboodle").game.components
FACES = [Face(name, name in COMPONENTS.kits.oranges) for name in COMPONENTS.pictures()]


def orange_share(sprite):
    colours = [rgb_to_hsv(*paint.colour.normalized) for row in sprite.rows for paint in row if paint]
    return sum(10 <= hue * 360 <= 45 and depth > 0.4 for hue, depth, _ in colours) / len(colours)


@pytest.mark.parametrize("size", DIE_SIZES, ids=str)
def test_every_face_has_a_picture_of_its_own_that_fits_on_its_die(size):
    pictures = {picture(face, size.detail) for face in FACES}
    assert len(pictures) == len(FACES)
    assert all(each.width <= size.width - 2 and each.height <= size.height - 2 for each in pictures)


def test_every_face_has_a_line_drawing_of_its_own():
    assert len({drawing(face)[1] for face in FACES}) == len(FACES)


@pytest.mark.parametrize("detail", DETAILS)
def test_a_picture_looks_orange_only_if_the_components_say_that_it_is(detail):
    for name in {face.name for face in FACES if picture(face, detail)} - {"jester"}:
        assert orange_share(picture(Face(name, orange=False), detail)) == 0, name
        assert orange_share(picture(Face(name, orange=True), detail)) > 0.2, name


def test_the_jester_is_not_orange():
    assert [orange_share(picture(Face("jester", False), size.detail)) for size in DIE_SIZES] == [0] * 5


def test_a_tilt_of_a_right_angle_is_a_quarter_turn():
    def inked(sprite):
        return [paint for row in sprite.rows for paint in row if paint]

    bird = picture(Face("bird", orange=False), "medium")
    assert inked(tilted(bird, 90)) == inked(bird.turned())
