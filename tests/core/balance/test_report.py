import pickle
import random

import pytest

from support.games import played
from support.pig import Pig
from support.plugins import Noughts
from tabletui.core.balance.report import differences, report
from tabletui.core.balance.restricted import options_named, options_of, restricted_bot
from tabletui.core.balance.samples import Sample, Trial, sample
from tabletui.core.balance.totals import PairedTotals, Totals
from tabletui.core.bots.match import bot_of, play_out, play_round
from tabletui.core.game import Setup
from tabletui.core.registry import GAMES, default_components, first_box, open_box
from tabletui.core.study import Option


def reported(game, games, trial):
    totals = Totals()
    for number in range(games):
        totals.add(sample(game, trial, number))
    return report(trial, options_of(game, trial.variant), totals)


def values(found, *topics):
    return {figure.measure.name: figure.estimate.value for figure in found.on(*topics)}


def test_turn_order_counts_from_whoever_starts_and_agrees_with_the_games_themselves():
    game, wins, starters, turns = open_box("caboose").game, [0, 0, 0], set(), 0
    for number in range(12):
        _, steps = play_round(game, [bot_of(game, "normal")] * 3, "1", "full", number)
        winners = game.standing(game.view(steps[-1].state, None)).winners
        starters.add(steps[1].seat)
        turns += steps[-1].state.turns_played
        for seat in winners:
            wins[(seat - steps[1].seat) % 3] += 1 / len(winners) / 12
    found = reported(game, 12, Trial(3, "normal", "1"))
    assert len(starters) == 3
    assert list(values(found, "seats").values()) == pytest.approx(wins)
    assert values(found, "course")["turns"] == turns / 12


def test_the_halfway_leader_is_whoever_leads_after_half_the_rounds():
    game, held = open_box("caboodle").game, []
    for number in range(8):
        _, steps = play_round(game, [bot_of(game, "random")] * 2, "1", "full", number)
        half = next(step.state for step in steps if step.state.position.turns_played == 14)
        leaders = game.standing(game.view(half, None)).leaders(range(2))
        winners = game.standing(game.view(steps[-1].state, None)).winners
        if len(leaders) == 1:
            held.append((leaders[0] in winners) / len(winners))
    assert 0 < sum(held) < len(held)
    found = reported(game, 8, Trial(2, "random", "1"))
    assert values(found, "course")["halfway_leader_wins"] == sum(held) / len(held)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_names_its_options_and_one_ending(game_id):
    game = open_box(game_id).game
    steps = played(game_id).steps
    findings = game.study().findings([step.state for step in steps], [game.parse(s.move) for s in steps[1:]])
    assert sum(findings.ended_by.values()) == 1
    assert set() < set(findings.taken) <= set(findings.offered)
    assert {option for option, _ in findings.offered} <= set(options_of(game, "full"))
    assert all(0 <= amount <= base for each, (amount, base) in findings.measures.items() if each.is_share)


def test_a_game_with_no_study_still_gets_the_general_report():
    found = reported(Pig(), 3, Trial(2, "normal", "1"))
    assert {figure.topic for figure in found.figures} == {"seats", "course", "points"}
    assert found.options == []


def test_an_upgrade_that_gives_9_vp_for_a_dollar_stands_out():
    """Short games between few cards, so that a few of them are enough."""
    text = first_box("rails").text.replace("role_cards = 27", "role_cards = 9")
    fair = "".join(f'{{ name = "{name}", cost = 1, effects = {{ toll = 1 }} }},' for name in "abcde")
    cards = f'upgrades = [{fair} {{ name = "Gold Mine", cost = 1, effects = {{ vp = 9 }} }}]\n'
    text = text[: text.index("upgrades = [")] + cards + text[text.index("routes = [") :]
    found = reported(open_box("rails", text).game, 80, Trial(2, "normal", "1"))
    assert [
        (each.option.name, each.flag)
        for each in found.options
        if each.option.kind == "Upgrades" and each.flag
    ] == [("Gold Mine", "high")]


def test_among_many_cards_that_do_nothing_a_flag_is_rare():
    options, chance, flagged = [Option("Cards", str(n)) for n in range(40)], random.Random(1), 0
    for _ in range(20):
        totals = Totals()
        for _ in range(100):
            totals.add(Sample(1, {("wins", option): (chance.random() < 0.6, 1) for option in options}))
        flagged += any(each.flag for each in report(Trial(2, "normal", "1"), options, totals).options)
    assert flagged <= 2


def test_repeats_of_a_game_with_no_luck_make_nothing_surer():
    game, trial, once, often = Noughts(), Trial(2, "random", "1"), Totals(), Totals()
    for number in range(12):
        once.add(one := sample(game, trial, number))
        for _ in range(50):
            often.add(one)
    few, many = (report(trial, [], totals) for totals in (once, often))
    assert (many.games, many.different_games) == (600, 12)
    for each, same in zip(few.figures, many.figures, strict=True):
        assert (same.estimate.interval, same.flag) == (pytest.approx(each.estimate.interval), each.flag)


def test_totals_do_not_grow_with_the_games():
    one = sample(open_box("caboose").game, Trial(2, "normal", "1"), 0)
    totals, sizes = PairedTotals(), []
    for games in (300, 3000):
        for _ in range(games):
            totals.add(one, one)
        sizes.append(len(pickle.dumps(totals)))
    assert sizes[1] < 1.1 * sizes[0]  # larger sums take a few more bytes


def test_a_file_differs_from_another_but_not_from_itself():
    shorter = open_box("caboose", default_components("caboose").replace("two = 13", "two = 25")).game
    same, other, trial = PairedTotals(), PairedTotals(), Trial(2, "normal", "1")
    for number in range(12):
        usual = sample(open_box("caboose").game, trial, number)
        same.add(usual, usual)
        other.add(usual, sample(shorter, trial, number))
    assert {(each.gap.value, each.beyond_chance) for each in differences(same)} == {(0, False)}
    (turns,) = [each for each in differences(other) if each.measure.name == "turns"]
    assert (round(turns.gap.value), turns.beyond_chance) == (12, True)


def barred_moves(game_id, names, level="normal"):
    """Seat 0's moves in one game, with and without the ban."""
    game = open_box(game_id).game
    free = bot_of(game, level)
    barred = restricted_bot(game, level, game.study().ban(options_named(game, "full", names)))
    return [
        [step for step in play_out(game, Setup(2, "1"), [bot, free]) if step.seat == 0]
        for bot in (barred, free)
    ]


@pytest.mark.parametrize(
    ("game_id", "level", "names", "words"),
    [
        ("caboose", "random", ["2"], " laid a 2"),
        ("caboose", "expert", ["2"], " laid a 2"),
        ("rails", "normal", ["Deliver"], " chose Deliver"),
        ("rails", "normal", ["building"], (" built", " laid track")),
        ("rails", "easy", ["buying"], " bought"),
    ],
)
def test_a_barred_bot_never_does_what_a_free_one_does(game_id, level, names, words):
    def does(steps):
        events = [event for step in steps for event in step.events if event.kind != "upgrade"]
        return any(str(word).startswith(words) for event in events for word in event.words)

    assert [does(steps) for steps in barred_moves(game_id, names, level)] == [False, True]


def test_a_barred_upgrade_is_never_bought():
    _, free = barred_moves("rails", [])
    bought = free[-1].state.position.players[0].techs
    barred, _ = barred_moves("rails", bought)
    assert bought
    assert not set(bought) & set(barred[-1].state.position.players[0].techs)


def test_a_barred_category_is_filled_last_and_not_chased():
    barred, free = barred_moves("caboodle", ["Six of Seven"], "expert")
    assert barred[-1].move == "score six_of_seven" != free[-1].move
    assert not any(step.move.startswith("keep") for step in barred if step.state.position.round == 14)


def test_the_barred_bots_results_are_its_own_in_whichever_seat():
    game = open_box("caboose").game
    trial = Trial(2, "normal", "1", without=tuple(options_named(game, "full", "1234")))
    found = reported(game, 12, trial)
    assert found.on("without")[0].flag == "low"
    assert values(found, "without")["barred_score_gap"] > 20
