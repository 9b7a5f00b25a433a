import pytest
from msgspec.structs import replace

from tabletui.core.game import IllegalMove, Setup
from tabletui.core.registry import default_components, open_box
from tabletui.core.timeline import Timeline

game = open_box("caboodle").game


def after(*moves, players=1, variant="full"):
    timeline = Timeline.begin(game, Setup(players, "1", variant))
    for move in moves:
        timeline = timeline.play(game.parse(move))
    return timeline


def test_a_turn_has_three_rolls_at_most():
    with pytest.raises(IllegalMove, match="three rolls"):
        after("roll", "roll", "roll", "roll")


def test_kept_dice_stay_and_may_be_rolled_the_next_time():
    first, second, third = (
        step.state.position.dice for step in after("roll", "keep 1 2 3", "keep 6").steps[1:]
    )
    assert second[:3] == first[:3] != third[:3]
    assert third[5] == second[5]


def test_a_die_falls_the_same_whichever_others_are_kept():
    assert (
        after("roll", "keep 1").state.position.dice[3:] == after("roll", "keep 2 3").state.position.dice[3:]
    )


def test_each_seat_has_its_own_dice_in_each_round():
    timeline = after(*["roll", "score wings"] * 2, *["roll", "score shells"] * 2, players=2)
    assert len({step.state.position.dice for step in timeline.steps[1::2]}) == 4


def test_turns_go_round_in_seat_order_from_whoever_starts():
    state = after(players=3).state
    state = replace(state, position=replace(state.position, first=2))
    turns = []
    for move in ["roll", "score wings"] * 3:
        turns.append(game.view(state, None).turn)
        state, _ = game.play(state, game.parse(move))
    assert turns == [2, 2, 0, 0, 1, 1]


def test_a_category_may_be_scored_for_nothing_but_only_once():
    assert after("roll", "score spelled").state.position.sheets[0].count(0) == 1
    with pytest.raises(IllegalMove, match="filled already"):
        after("roll", "score spelled", "roll", "score spelled")


@pytest.mark.parametrize(("variant", "rounds"), [("full", 14), ("kits", 4), ("caboodles", 10)])
def test_a_game_has_a_round_for_each_category_of_its_variant(variant, rounds):
    timeline = after(variant=variant)
    while timeline.turn is not None:
        timeline = timeline.play(game.moves(game.view(timeline.state, 0))[0])
    assert timeline.cursor == 2 * rounds


def test_whoever_rolls_most_oranges_starts_and_ties_roll_again():
    tied = 0
    for seed in range(40):
        state, events = game.start(Setup(3, str(seed)))
        rolls = [(event.words[0], int(event.words[1].split()[1])) for event in events[:-1]]
        seats = [0, 1, 2]
        while rolls:
            attempt, rolls = dict(rolls[: len(seats)]), rolls[len(seats) :]
            assert list(attempt) == seats
            seats = [seat for seat in seats if attempt[seat] == max(attempt.values())]
            tied += len(seats) > 1
        assert seats == [state.position.first]
    assert tied


def test_the_jester_is_not_orange_for_the_start_and_after_ten_ties_the_seed_decides():
    text = default_components("caboodle").replace('"ladybug", "planet", "ape", "pterosaur"', '"carrot"')
    starts = [open_box("caboodle", text).game.start(Setup(2, str(seed))) for seed in range(8)]
    assert {len(events) for _, events in starts} == {21}
    assert {state.position.first for state, _ in starts} == {0, 1}


def test_solo_play_skips_the_roll_for_who_starts():
    assert after().steps[0].events == ()


def test_a_tie_is_a_shared_win():
    state = after(players=2, variant="kits").state
    position = replace(state.position, sheets=((2, 4, 0, 0), (6, 0, 0, 0)), turns_played=8)
    assert game.standing(game.view(replace(state, position=position), None)).winners == (0, 1)
