import random

import pytest

from support.games import played
from tabletui.core.registry import GAMES
from tabletui.tui.widgets.scene import Chronicle

NAMES = ("Ann", "Ben")


@pytest.mark.parametrize("game_id", GAMES)
def test_a_chronicle_that_has_followed_moves_undos_and_other_games_tells_what_a_new_one_would(game_id):
    games, dice = [played(game_id, 2, seed) for seed in "01"], random.Random(1)
    following, cursor = Chronicle(games[0].game, 0, NAMES, False), 0
    for _ in range(40):
        cursor = max(0, cursor + dice.choice([-2, 0, 1, 1, 1, 3]))
        timeline = games[dice.random() < 0.1].at(cursor)
        assert following.of(timeline) == Chronicle(timeline.game, 0, NAMES, False).of(timeline)


def test_a_chronicle_looks_only_at_the_new_steps(monkeypatch):
    whole = played("caboose", 2, "0")
    chronicle, viewed, view = Chronicle(whole.game, 0, NAMES, False), [], whole.game.view
    chronicle.of(whole.at(20))
    monkeypatch.setattr(whole.game, "view", lambda state, seat: viewed.append(state) or view(state, seat))
    chronicle.of(whole.at(21))
    assert viewed == [whole.steps[21].state]
