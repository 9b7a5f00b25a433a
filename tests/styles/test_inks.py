import pytest
from textual.color import Color
from textual.theme import BUILTIN_THEMES

from tabletui.styles.inks import HUES, ROLES, Inks, contrast
from tabletui.styles.themes import CONTRAST, THEMES

COLOURED = [theme for theme in (*THEMES, *BUILTIN_THEMES.values()) if "ansi" not in theme.name]


@pytest.mark.parametrize("theme", COLOURED, ids=lambda theme: theme.name)
def test_every_ink_is_readable_on_every_theme(theme):
    inks = Inks(theme, theme.to_color_system().generate())
    for hue in ("", "dim", *HUES, *ROLES):
        for paper in ("", "on-card", *(f"on-{tint}" for tint in HUES)):
            style = inks[f"{hue} {paper}"]
            ratio = contrast(Color.from_rich_color(style.color), Color.from_rich_color(style.bgcolor))
            assert ratio >= (7 if theme is CONTRAST else 4.5)


def test_with_few_colours_there_are_no_tints():
    inks = Inks(THEMES[0], THEMES[0].to_color_system().generate(), tints=False)
    assert inks["red on-green"].bgcolor == inks[""].bgcolor
