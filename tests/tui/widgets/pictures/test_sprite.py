import pytest

from support.ui import playing
from tabletui.styles.inks import PLAIN, Ink, Paint
from tabletui.tui.widgets.canvas import Canvas
from tabletui.tui.widgets.pictures.sprite import Sprite, largest

RED, BLUE = Paint(196), Paint(21)


def art(rows):
    return Sprite.of(rows, {"r": RED, "b": BLUE})


def cells(canvas, y=0):
    return list(zip(canvas.letters[y], canvas.inks[y], strict=True))


def test_a_cell_shows_two_pixels_and_the_page_where_there_is_none():
    canvas = Canvas(5, 1)
    art("rrr.. rb.b.").draw(canvas, 0, 0)
    assert cells(canvas) == [
        (" ", PLAIN.on(RED)),
        ("▀", Ink(RED, BLUE)),
        ("▀", Ink(RED)),
        ("▄", Ink(BLUE)),
        (" ", PLAIN),
    ]


@pytest.mark.parametrize("x", range(-3, 5))
@pytest.mark.parametrize("y", range(-3, 5))
def test_drawing_one_sprite_over_another_is_the_same_as_overlaying_them(x, y):
    under, over = art("rr.r .rrr r..r rrr."), art("b.b .bb bb.")
    layered, whole = Canvas(4, 2), Canvas(4, 2)
    under.draw(layered, 0, 0)
    over.draw(layered, x, y)
    under.overlaid(over, x, y).draw(whole, 0, 0)
    assert (layered.letters, layered.inks) == (whole.letters, whole.inks)


def test_a_sprite_can_be_flipped_turned_and_recoloured():
    sprite = art("rb r.")
    assert sprite.mirrored() == art("br .r")
    assert sprite.upside_down() == art("r. rb")
    assert sprite.turned() == art("rr .b")
    assert sprite.recoloured({RED: BLUE}) == art("bb b.")


def test_a_label_keeps_the_colours_behind_it():
    canvas = Canvas(3, 1)
    art("rb rb").draw(canvas, 0, 0)
    canvas.label(0, 0, "abcd")
    assert cells(canvas) == [("a", PLAIN.on(RED)), ("b", PLAIN.on(BLUE)), ("c", PLAIN)]


def test_a_pixel_on_half_of_a_wide_letter_leaves_the_row_its_width():
    canvas = Canvas(4, 1)
    canvas.write(0, 0, "李雷")
    art("rr").draw(canvas, 1, 0)
    assert "".join(canvas.letters[0]) == " ▀▀ "


def test_the_largest_size_that_fits_is_chosen():
    sizes = small, large = Sprite.block(4, 4, RED), Sprite.block(8, 7, RED)
    assert [largest(sizes, *room) for room in ((8, 4), (8, 3), (3, 9))] == [large, small, None]


@pytest.mark.parametrize(
    ("rows", "palette", "error"),
    [("rr r", {"r": RED}, "one length"), ("rx", {"r": RED}, "has no x"), ("r", {"r": 9}, "16 to 255")],
)
def test_a_mistake_in_a_sprite_fails_at_once(rows, palette, error):
    with pytest.raises(ValueError, match=error):
        Sprite.of(rows, palette)


@pytest.mark.parametrize("theme", ["tabletui-dark", "tabletui-light", "ansi-dark"])
async def test_plain_text_on_a_pale_paint_is_black_under_any_theme(session, theme):
    session.client.settings.change("theme", theme)
    async with playing(session) as player:
        assert player.app.theme == theme
        style = player.app.palette[PLAIN.on(Paint(230))]
    assert (style.color.triplet, style.bgcolor.triplet) == ((0, 0, 0), (255, 255, 215))
