from pathlib import Path

from rich.segment import Segment
from textual.color import Color

import tabletui
from tabletui.styles.glyphs import AsciiFilter

NOT_DRAWN = "cells.py", "layouts.py"


def plain(text):
    return AsciiFilter().apply([Segment(text)], Color(0, 0, 0))[0].text


def test_names_keep_their_width():
    assert plain("Zoë 李雷") == "Zoe ????"


def test_the_cursors_heavy_box_stays_different():
    assert (plain("╭──╮"), plain("┏━━┓")) == ("+--+", "#==#")


def test_every_glyph_that_the_app_draws_has_a_stand_in():
    root = Path(tabletui.__file__).parent
    files = [file for folder in ("core", "tui", "docs/rules") for file in (root / folder).rglob("*")]
    drawn = [file for file in files if file.suffix in (".py", ".toml", ".md") and file.name not in NOT_DRAWN]
    glyphs = {glyph for file in drawn for glyph in file.read_text("utf-8") if not glyph.isascii()}
    assert {glyph for glyph in glyphs if plain(glyph) == "?"} == set()
