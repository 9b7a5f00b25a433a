import pytest
from textual.geometry import Size

from tabletui.core.registry import GAMES
from tabletui.tui.games.looks import cover_of


@pytest.mark.parametrize("game_id", GAMES)
@pytest.mark.parametrize("pictures", [True, False])
def test_a_cover_has_a_size_for_a_small_menu_and_one_for_a_large(game_id, pictures):
    cover = cover_of(game_id, pictures=pictures)
    small, large = cover.size_within(Size(24, 6)), cover.size_within(Size(38, 12))
    assert 6 == small.height < large.height <= 12
    assert bool(cover.sprites) == pictures
    assert str(cover.sketches).isascii()
