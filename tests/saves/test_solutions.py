from msgspec.structs import replace

from tabletui.core.games.caboodle.game import Caboodle
from tabletui.core.registry import default_components, open_box
from tabletui.saves.solutions import prepare


def test_default_components_and_other_games_need_no_work(tmp_path):
    assert not any(list(prepare(open_box(game), "full", tmp_path)) for game in ("caboodle", "rails"))


def test_custom_components_are_solved_once_and_again_if_the_cache_is_damaged(tmp_path):
    box = open_box("caboodle", default_components("caboodle").replace("kit_each = 2", "kit_each = 5"))

    def works():
        fresh = replace(box, game=Caboodle(box.game.components))
        progress = list(prepare(fresh, "kits", tmp_path))
        assert fresh.game.solution("kits")
        return bool(progress)

    assert (works(), works()) == (True, False)
    next(tmp_path.iterdir()).write_bytes(b"damaged")
    assert works()
