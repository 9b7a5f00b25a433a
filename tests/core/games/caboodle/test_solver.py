import numpy as np
import pytest
from msgspec.structs import replace

from tabletui.core.bots.levels import choose
from tabletui.core.chance import Chance
from tabletui.core.game import Setup
from tabletui.core.games.caboodle.bots.solver import with_a_reroll
from tabletui.core.games.caboodle.game import Caboodle
from tabletui.core.games.caboodle.sheet import CATEGORIES, VARIANTS
from tabletui.core.judges import ranked
from tabletui.core.registry import default_components, open_box

game = open_box("caboodle").game


def table(game, variant):
    return np.frombuffer(game.solution(variant), "<f8")


def one_turn(worths):
    return with_a_reroll(with_a_reroll(worths[game.judges.worths.index])).mean()


@pytest.mark.parametrize(
    ("variant", "known"), [("full", 169.5347), ("kits", 43.0811), ("caboodles", 114.9014)]
)
def test_the_shipped_tables_give_the_known_answers(variant, known):
    assert round(table(game, variant)[-1], 4) == known


@pytest.mark.parametrize("variant", ["kits", "caboodles"])
def test_the_shipped_practice_tables_are_what_the_solver_makes(variant):
    fresh = Caboodle(game.components)
    assert list(fresh.solve(variant))[-1] == 1
    assert table(fresh, variant) == pytest.approx(table(game, variant), abs=1e-4)


def test_the_shipped_full_table_is_current():
    """Each entry follows from smaller ones by one turn of today's rules."""
    future, rows = table(game, "full"), game.judges.worths.rows
    for mask in range(len(future) - 1, 0, -211):
        endings = [
            rows[:, bit] + future[mask ^ 1 << bit] for bit in range(len(CATEGORIES)) if mask >> bit & 1
        ]
        assert one_turn(np.max(endings, axis=0)) == pytest.approx(future[mask], abs=1e-4)


@pytest.mark.parametrize(
    ("category", "known"),
    [
        ("kit_three_and_three", 0.5364),
        ("six_of_seven", 0.5901),
        ("caboodle_three_and_three", 0.2088),
        ("spelled", 0.0517),
        ("spelled_with_jester", 0.0056),
    ],
)
def test_the_chance_to_make_a_category_in_one_turn(category, known):
    assert round(one_turn(1.0 * (game.judges.worths.rows[:, CATEGORIES.index(category)] > 0)), 4) == known


def test_other_components_get_their_own_answer():
    text = default_components("caboodle").replace("kit_each = 2", "kit_each = 6")
    tripled = open_box("caboodle", text.replace("kit_three_and_three = 20", "kit_three_and_three = 60")).game
    assert tripled.solution("kits") is None
    list(tripled.solve("kits"))
    assert table(tripled, "kits")[-1] == pytest.approx(3 * 43.0811, abs=1e-3)


def test_a_reason_names_a_category_that_the_kept_dice_can_still_make():
    state, _ = game.start(Setup(1, "1"))
    dice = ("bird", "pterosaur", "egg", "ladybug", "dle", "jester")
    view = game.view(replace(state, position=replace(state.position, rolls=2, dice=dice)), 0)
    assert not any(": 0%" in game.judges.explain(view, move) for move in game.moves(view))


def test_on_the_last_turn_expert_plays_for_the_win_and_not_for_points():
    state, _ = game.start(Setup(2, "1", "kits"))
    assert VARIANTS["kits"][0] == "wings"
    dice = ("bird", "bird", "bird", "bird", "ant", "snail")
    position = replace(state.position, first=1, turns_played=7, rolls=2, dice=dice)

    def verdicts(rival):
        view = game.view(
            replace(state, position=replace(position, sheets=((None, 0, 0, 0), (rival, 0, 0, 0)))), 0
        )
        return view, ranked(next(game.judges.deep(view, Chance(""))))

    # No face of the fifth die has wings, so 10 is the most, and only the sixth can bring it.
    view, needing_ten = verdicts(rival=9)
    assert (needing_ten[0].win, 5 in needing_ten[0].move.keep) == (pytest.approx(4 / 6), False)
    assert choose(game, "expert", view, Chance("")) == needing_ten[0].move
    assert verdicts(rival=10)[1][0].win == pytest.approx(2 / 6)
