from itertools import pairwise, product
from statistics import fmean

import msgspec
import pytest
from msgspec.structs import replace

from support.games import played
from support.judged import reviewed
from tabletui.core.analysis.decisions import Decision, choices_made
from tabletui.core.analysis.review import GameReview, Reviewer, review_game
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.chance import Chance
from tabletui.core.game import BadInput, mover_view
from tabletui.core.games.caboose.game import Caboose
from tabletui.core.games.caboose.moves import Lay
from tabletui.core.judges import Verdict

TABLES = [
    ("caboose", "easy,easy"),
    ("caboose", "random,easy,normal,master"),
    ("caboodle", "easy,easy"),
    ("caboodle", "easy"),
    ("rails", "random,easy"),
    ("pig", "random,random,easy"),
    ("pig", "random"),
]


def adds_up(seat):
    return seat.win_chances[0] + seat.luck - seat.errors + seat.gifts == pytest.approx(seat.win_chances[-1])


@pytest.mark.parametrize(("game_id", "seats"), TABLES)
def test_a_review_accounts_for_the_whole_game(game_id, seats):
    found = reviewed(game_id, seats)
    game, review, timeline = found.timeline.game, found.review, found.timeline
    end = game.view(timeline.state, None)
    standing = game.standing(end)
    assert found.progress == sorted(found.progress) and found.progress[-1] < 1
    assert msgspec.json.decode(msgspec.json.encode(review), type=GameReview) == review
    assert review.estimate == (game_id == "pig")
    assert any(seat.mistakes for seat in review.seats)
    for number, seat in enumerate(review.seats):
        assert adds_up(seat)
        assert len(seat.win_chances) == len(review.turn_starts) == end.turns_played + 1
        won = 1 / len(standing.winners) if number in standing.winners else 0
        assert seat.win_chances[-1] == (standing.scores[0].total if review.in_points else won)
        assert sum(mistake.cost for mistake in seat.mistakes) <= seat.errors + 1e-9
        for mistake in seat.mistakes:
            view = mover_view(game, timeline.at(mistake.cursor).state)
            assert (view.turn, view.turns_played + 1) == (number, mistake.turn)
            assert timeline.steps[mistake.step].move == mistake.played
            assert (mistake.played, mistake.played_then) != (mistake.better, mistake.better_then)
            assert game.parse(mistake.better) in game.moves(view)
            assert mistake.cost > review.noise
    if not review.in_points:
        by_turn = zip(*[seat.win_chances for seat in review.seats], strict=True)
        assert all(sum(chances) == pytest.approx(1) and min(chances) >= 0 for chances in by_turn)
        assert sum(seat.gifts for seat in review.seats) == pytest.approx(
            sum(seat.errors for seat in review.seats)
        )


@pytest.mark.parametrize("game_id", ["caboose", "pig"])
def test_accuracy_rises_with_the_level_and_the_master_gives_nothing_away(game_id):
    reviews = [reviewed(game_id, "random,easy,master", seed).review for seed in "123456"]
    random, easy, master = (fmean(review.seats[seat].accuracy for review in reviews) for seat in range(3))
    assert 0 <= random < easy < master == 100
    assert [review.seats[2].errors for review in reviews] == [0] * len(reviews)


def test_a_solo_game_is_in_points_and_its_luck_is_the_exact_ledgers():
    found = reviewed("caboodle", "easy")
    game, steps, offered, taken = found.timeline.game, found.timeline.played, [], []
    for before, step in pairwise(steps):
        *_, verdicts = game.judges.deep(game.view(before.state, 0), Chance(""))
        points = {str(each.move): each.points for each in verdicts}
        offered.append(max(points.values()))
        taken.append(points[step.move])
    (seat,) = found.review.seats
    # A choice can only lose value, and whatever changes between two choices is the dice's doing.
    ledger = 169.5347, sum(offered[1:]) - sum(taken[:-1]), sum(offered) - sum(taken)
    assert (seat.win_chances[0], seat.luck, seat.errors) == pytest.approx(ledger, abs=1e-4)
    assert seat.mistakes[0].gain.points == pytest.approx(seat.mistakes[0].cost)


def test_luck_averages_nothing_over_every_way_a_roll_can_fall():
    timeline = played("caboodle", 1)
    game, state = timeline.game, timeline.steps[1].state

    def values(state):
        return {each.move: each.points for each in next(game.judges.deep(game.view(state, 0), Chance("")))}

    falls = product(*game.components.dice[4:])
    positions = [replace(state.position, rolls=2, dice=(*state.position.dice[:4], *fall)) for fall in falls]
    after = fmean(max(values(replace(state, position=position)).values()) for position in positions)
    assert values(state)[game.parse("keep 1 2 3 4")] == pytest.approx(after)


def test_the_turning_point_is_the_winners_best_turn():
    review = reviewed("caboose").review
    point = review.turning_point
    chances = review.seats[point.favoured].win_chances
    assert chances[-1] == 1
    assert point.swing == chances[point.turn] - chances[point.turn - 1]
    assert point.swing == max(after - before for before, after in pairwise(chances))
    assert point.cursor == review.turn_starts[point.turn - 1]


def test_other_components_get_only_an_estimate():
    *_, review = review_game(played("caboose"), "1", "another fingerprint")
    assert review.estimate


def test_an_unfinished_game_is_refused():
    with pytest.raises(BadInput, match="only a finished game"):
        next(review_game(played("caboose").at(20), "1", ""))


@pytest.mark.parametrize("cursor", [0, 20])
def test_whoever_resigns_gives_their_chance_away(cursor):
    *_, review = review_game(played("caboose").at(cursor), "1", "", winners=[1])
    quitter, winner = review.seats
    assert (quitter.win_chances[-1], winner.win_chances[-1]) == (0, 1)
    assert quitter.errors == pytest.approx(winner.gifts) and quitter.errors >= quitter.win_chances[-2] > 0
    assert adds_up(quitter) and adds_up(winner)
    assert (review.turning_point is None) == (cursor == 0)


def test_a_mistake_that_a_second_look_does_not_confirm_is_not_listed(monkeypatch):
    found = reviewed("caboose")

    def no_difference(view, better, played, chance, scale):
        yield [Verdict(better[0], 0, 0.5), Verdict(played[0], 0, 0.5)]

    monkeypatch.setattr(win_judge(found.timeline.game).master, "second_look", no_difference)
    *_, review = review_game(found.timeline, "1", "")
    for seat, before in zip(review.seats, found.review.seats, strict=True):
        assert before.mistakes and not seat.mistakes and adds_up(seat)


def test_the_costliest_mistakes_are_shown_while_the_rest_are_still_looked_at():
    found = reviewed("caboose")
    reviewer = Reviewer(found.timeline, "1", found.fingerprint)
    drafts = [reviewer.so_far for _ in reviewer.work()]
    counts = [sum(len(seat.mistakes) for seat in draft.seats) for draft in drafts if draft]
    assert drafts[0] is None and drafts[-1] == found.review
    assert counts == sorted(counts) and set(counts) == set(range(counts[-1] + 1))


class LayingIsOneChoice(Caboose):
    """It has the default master, which knows only single moves."""

    def goes_with(self, move, following):
        return isinstance(move, Lay) and isinstance(following, Lay)

    def master(self, judges):
        return None


def test_moves_that_go_together_are_judged_as_one_choice_and_cost_what_each_does():
    timeline = reviewed("caboose", "random,random").timeline
    game = LayingIsOneChoice(timeline.game.components)
    timeline, judge = replace(timeline, game=game), win_judge(game)

    def cost(view, line):
        return Decision(game, view, line, next(filter(None, judge.first_look(view, line)))).cost

    extras = [cost(view, line) - cost(view, line[:1]) for _, view, line in choices_made(timeline) if line[1:]]
    assert min(extras) >= 0 and max(extras) > 0
