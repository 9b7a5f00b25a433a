from collections import Counter

import pytest
from msgspec.structs import asdict

from support.caboose import position
from support.games import played
from support.secrets import SECRET_FIELDS, with_every_secret_changed
from tabletui.core.analysis.hints import hints
from tabletui.core.bots.forecast import lead
from tabletui.core.bots.levels import LEVELS, choose, own_chance
from tabletui.core.bots.match import bot_of, play_round, wilson_interval
from tabletui.core.chance import Chance
from tabletui.core.game import BadInput, mover_view
from tabletui.core.judges import Verdict, ranked
from tabletui.core.registry import GAMES, open_box


def positions(game_id, every):
    return [step.state for step in played(game_id).steps[:-1:every]]


@pytest.mark.parametrize("game_id", GAMES)
def test_no_bots_choice_changes_when_a_secret_does(game_id):
    game, chance, changed = open_box(game_id).game, Chance("mind"), set()

    def thinking(view):
        """A leak shifts the figures long before it changes a choice, so both are compared."""
        choices = [choose(game, level, view, chance) for level in LEVELS]
        assert set(choices) <= set(game.moves(view))
        *_, verdicts = game.judges.deep(view, chance)
        return choices, game.judges.quick(view), verdicts, game.judges.outlook(view, chance)

    for state in positions(game_id, 7 if game_id == "caboose" else 23):
        seat = game.view(state, None).turn
        other = with_every_secret_changed(game, state, seat)
        changed |= {field for field, value in asdict(state).items() if getattr(other, field) != value}
        assert thinking(game.view(other, seat)) == thinking(game.view(state, seat))
    assert changed == SECRET_FIELDS[game_id]


@pytest.mark.parametrize("game_id", GAMES)
def test_by_the_quick_judge_normal_loses_nothing_easy_a_little_and_random_more(game_id):
    game, lost = open_box(game_id).game, Counter()
    for number, state in enumerate(positions(game_id, 2)):
        view = mover_view(game, state)
        values = game.judges.quick(view)
        for level in ("random", "easy", "normal"):
            lost[level] += max(values.values()) - values[choose(game, level, view, Chance(str(number)))]
    assert lost["normal"] == pytest.approx(0, abs=1e-6)
    assert 1 < lost["easy"] < lost["random"]


@pytest.mark.parametrize("game_id", GAMES)
def test_expert_sometimes_turns_down_what_normal_thinks_best(game_id):
    game = open_box(game_id).game

    def turns_down(view):
        values = game.judges.quick(view)
        return values[choose(game, "expert", view, Chance("mind"))] < max(values.values()) - 0.01

    assert any(turns_down(mover_view(game, state)) for state in positions(game_id, 1))


def test_a_misspelt_level_is_refused_at_once():
    with pytest.raises(BadInput, match="there is no bot 'exprt'"):
        bot_of(open_box("caboose").game, "exprt")


def test_a_bots_chance_is_its_own():
    chances = [own_chance("7", seat, step) for seat in (0, 1) for step in (0, 1)]
    assert len({Chance("7"), *chances}) == 5


@pytest.mark.parametrize("game_id", GAMES)
def test_both_judges_value_every_legal_move_and_can_explain_it(game_id):
    game = open_box(game_id).game
    for state in positions(game_id, 11):
        view = mover_view(game, state)
        *_, verdicts = game.judges.deep(view, Chance("mind"))
        assert set(game.judges.quick(view)) == {verdict.move for verdict in verdicts} == set(game.moves(view))
        assert all(game.judges.explain(view, move)[0].isupper() for move in game.moves(view))


@pytest.mark.parametrize("game_id", GAMES)
def test_the_first_hint_is_the_experts_move_and_says_whether_it_is_exact(game_id):
    game = open_box(game_id).game
    view = mover_view(game, played(game_id).steps[1].state)
    *_, found = hints(game, view, Chance("mind"))
    assert found[0].move == choose(game, "expert", view, Chance("mind"))
    assert {hint.value.split(":")[0].split()[-1] for hint in found} == {
        "Exact" if game_id == "caboodle" else "Estimate"
    }


@pytest.mark.parametrize(("game_id", "games"), [("caboose", 40), ("caboodle", 4), ("rails", 4)])
def test_normal_beats_random(game_id, games):
    game = open_box(game_id).game
    bots = [bot_of(game, "normal"), bot_of(game, "random")]
    assert (
        sum(play_round(game, bots, "1", "full", number)[0].wins[0] for number in range(games)) >= 0.7 * games
    )


def test_the_chance_to_win_outranks_points_but_its_last_digits_do_not():
    safe, greedy, noisy = Verdict("safe", 1, 0.6), Verdict("greedy", 9, 0.5), Verdict("noisy", 0, 0.6 + 1e-9)
    assert ranked([greedy, noisy, safe]) == [safe, noisy, greedy]


def test_a_lead_is_over_the_average_of_the_others():
    assert [lead([10, 4, 1], seat) for seat in range(3)] == [7.5, -1.5, -6]


def test_the_caboose_experts_chance_to_win_falls_as_its_pile_grows():
    game = open_box("caboose").game

    def chance_to_win(pile):
        view = game.view(position(pile=pile, hand="1", draw="1 " * 10), 0)
        *_, verdicts = game.judges.deep(view, Chance("mind"))
        return ranked(verdicts)[0].win

    assert chance_to_win("3 4 3 4 3 4") < 0.1 < chance_to_win("")


def test_the_rail_expert_never_turns_down_money_for_nothing():
    game = open_box("rails").game
    for view in (mover_view(game, state) for state in positions("rails", 1)):
        if game.parse("take money") in game.moves(view):
            assert str(choose(game, "expert", view, Chance("mind"))) != "done"


def test_a_match_rotates_the_seats():
    game, sat = open_box("caboose").game, []

    def spy(view, chance):
        sat.append(view.seat)
        return game.moves(view)[0]

    for number in range(3):
        play_round(game, [spy, bot_of(game, "random"), bot_of(game, "random")], "1", "full", number)
    assert list(dict.fromkeys(sat)) == [0, 1, 2]


def test_the_interval_is_wilsons():
    assert wilson_interval(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson_interval(1.0, 10) == pytest.approx((0.7225, 1.0), abs=1e-4)
