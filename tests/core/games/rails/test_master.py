"""The learned judge: the choices that it weighs, what it is told of them, and how it reviews a game."""

import pytest
from msgspec.structs import replace

from support.games import played
from support.judged import reviewed
from tabletui.core.analysis.decisions import choices_made
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.match import bot_of, play_round
from tabletui.core.budget import Budget
from tabletui.core.game import mover_view
from tabletui.core.games.rails.bots.hands import next_card, next_hand
from tabletui.core.games.rails.railmap import RailMap
from tabletui.core.games.rails.state import Player
from tabletui.core.judges import ranked
from tabletui.core.registry import open_box

GAME = open_box("rails").game


@pytest.mark.parametrize("level", ["normal", "random"])
def test_every_line_is_legal_and_ends_its_choice_from_any_point_in_one(level):
    for step in played("rails", 3, level=level).steps[:-1:4]:
        lines = GAME.judges.appraiser.lines(step.state, 2, Budget())
        assert lines
        for line in lines:
            state = step.state
            for move in line:
                assert state.position.phase == step.state.position.phase
                state, _ = GAME.play(state, move)
            assert state.position.phase != step.state.position.phase


def test_a_map_that_grew_city_by_city_is_as_one_that_is_worked_out_afresh():
    for grown in {step.state.position.map for step in played("rails", 4).steps}:
        fresh = RailMap(grown.cities)
        # Their order decides the order of the moves, and so how ties are broken.
        assert list(grown.sites.items()) == list(fresh.sites.items())
        assert list(grown.needs.items()) == list(fresh.needs.items())
        assert [list(each.items()) for each in grown.links] == [list(each.items()) for each in fresh.links]


def test_the_next_hand_comes_from_the_deck_before_the_discards():
    player = Player(("build", "deliver", "deliver", "fund", "fund"), discards=("deliver", "fund", "fund"))
    assert next_card(player, ("build",)) == {"deliver": 1}
    assert next_hand(player, ("build",), 2).delivers == ((1, 1.0),)
    assert dict(next_hand(player, ("build",), 3).delivers) == pytest.approx({1: 2 / 3, 2: 1 / 3})


def test_a_choice_is_a_whole_action_role_or_clean_up():
    timeline = played("rails")
    found = list(choices_made(timeline))
    for cursor, view, line in found:
        assert view.position.task is None
        assert timeline.steps[cursor + len(line)].state.position.phase != view.position.phase
    assert len({(view.turns_played, view.position.phase) for _, view, _ in found}) == len(found)


def test_a_mistake_is_a_whole_choice_that_loses_real_points():
    found = reviewed("rails", "random,easy")
    mistakes = [mistake for seat in found.review.seats for mistake in seat.mistakes]
    assert any(mistake.better_then for mistake in mistakes)
    for mistake in mistakes:
        assert mistake.gain.points >= 0.8
        for line in ((mistake.played, *mistake.played_then), (mistake.better, *mistake.better_then)):
            start = there = found.timeline.at(mistake.cursor)
            for move in line:
                there = there.play(GAME.parse(move))
            assert there.state.position.phase != start.state.position.phase


def test_in_the_last_choice_of_a_game_master_takes_the_most_points():
    timeline = played("rails")
    cursor, view, _ = [each for each in choices_made(timeline) if each[1].position.phase == "role"][-1]
    state, seat = timeline.steps[cursor].state, view.seat

    def lead(line):
        after = GAME.judges.appraiser.after(state, line, Budget())
        scores = GAME.standing(GAME.view(after.at(replace(after.position, last_round=0)), None)).scores
        return scores[seat].total - scores[1 - seat].total

    *_, verdicts = win_judge(GAME).weigh(view)
    leads = set(map(lead, GAME.judges.appraiser.lines(state, 2, Budget())))
    assert lead(ranked(verdicts)[0].moves) == max(leads) > min(leads)


def test_master_chooses_alike_whatever_it_has_thought_about_before():
    views = [mover_view(GAME, step.state) for step in played("rails").steps[100:112]]
    warm = [list(win_judge(GAME).weigh(view))[-1] for view in views]
    for view, verdicts in list(zip(views, warm, strict=True))[::3]:
        win_judge.cache_clear()
        assert list(win_judge(GAME).weigh(view))[-1] == verdicts


def test_expert_outscores_normal():
    bots = [bot_of(GAME, "expert"), bot_of(GAME, "normal")]
    scores = [play_round(GAME, bots, "1", "full", number)[0].scores for number in range(4)]
    assert sum(expert - normal for expert, normal in scores) > 0
