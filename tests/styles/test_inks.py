import pytest
from textual.color import Color
from textual.theme import BUILTIN_THEMES

from tabletui.styles.inks import HUES, ROLES, Ink, Palette, contrast
from tabletui.styles.themes import CONTRAST, THEMES

COLOURED = [theme for theme in (*THEMES, *BUILTIN_THEMES.values()) if "ansi" not in theme.name]


@pytest.mark.parametrize("theme", COLOURED, ids=lambda theme: theme.name)
def test_every_ink_is_readable_on_every_theme(theme):
    inks = Palette(theme, theme.to_color_system().generate())
    for hue in ("text", "dim", *HUES, *ROLES):
        for paper in ("page", "card", *HUES):
            style = inks[Ink(hue, paper)]
            ratio = contrast(Color.from_rich_color(style.color), Color.from_rich_color(style.bgcolor))
            assert ratio >= (7 if theme is CONTRAST else 4.5)


def test_with_few_colours_there_are_no_tints():
    inks = Palette(THEMES[0], THEMES[0].to_color_system().generate(), tints=False)
    assert inks[Ink("red", "green")].bgcolor == inks[Ink()].bgcolor


@pytest.mark.parametrize("ink", [Ink("gren"), Ink("red", "crad")])
def test_a_misspelt_ink_fails_at_once(ink):
    with pytest.raises(KeyError):
        Palette(THEMES[0], THEMES[0].to_color_system().generate())[ink]
