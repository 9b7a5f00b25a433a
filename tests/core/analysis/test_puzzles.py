import pytest
from msgspec.structs import replace

from support.judged import reviewed
from support.pig import Pig
from tabletui.core.analysis.decisions import Gain
from tabletui.core.analysis.puzzles import judge_try, puzzles_from, solution, starter_puzzles
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.par import Par, par
from tabletui.core.game import mover_view
from tabletui.core.judges import ranked
from tabletui.core.registry import GAMES, open_box


def answer(game, puzzle, moves):
    tried = puzzle.timeline(game)
    for move in moves:
        tried = tried.play(move)
    judging = judge_try(puzzle, tried)
    try:
        while True:
            next(judging)
    except StopIteration as stop:
        return stop.value


def best_line(game, puzzle):
    """The puzzle's answer and the judge's moves after it, until the try is judged. Also that judgement."""
    moves, timeline = [game.parse(puzzle.best)], puzzle.timeline(game)
    while (found := answer(game, puzzle, moves)) is None:
        timeline = timeline.play(moves[-1])
        view = mover_view(game, timeline.state)
        moves.append(ranked(next(filter(None, win_judge(game).weigh(view))))[0].move)
    return moves, found


@pytest.mark.parametrize(
    ("game_id", "seats"), [("caboose", "easy,easy"), ("caboodle", "easy"), ("pig", "random,random")]
)
def test_a_puzzle_turns_down_the_move_that_was_played_and_takes_the_better_one(game_id, seats):
    found = reviewed(game_id, seats)
    game = found.timeline.game
    puzzles = puzzles_from(found.review, found.timeline, found.setup, found.fingerprint, 0)
    assert 0 < len(puzzles) <= len(found.review.seats[0].mistakes)
    for puzzle in puzzles:
        assert puzzle.timeline(game).state == found.timeline.steps[len(puzzle.moves)].state
        wrong = answer(game, puzzle, [game.parse(puzzle.played)])
        assert (wrong.right, str(wrong.plan.moves[0]), wrong.gain) == (False, puzzle.best, puzzle.gain)
        assert best_line(game, puzzle)[1].right


def test_a_mistake_with_two_good_answers_makes_no_puzzle():
    found = reviewed("caboodle", "easy")
    puzzles = puzzles_from(found.review, found.timeline, found.setup, found.fingerprint, 0)
    unclear = [each.cursor for each in found.review.seats[0].mistakes if each.cost > 2 and each.margin < 1]
    assert unclear and not {len(puzzle.moves) for puzzle in puzzles}.intersection(unclear)


def test_a_mistake_that_the_second_look_found_small_makes_no_puzzle():
    found = reviewed("caboose")
    seat = found.review.seats[0]

    def puzzles(cost):
        mistakes = (replace(seat.mistakes[0], gain=Gain(cost, 0, 0.5), margin=0.2),)
        review = replace(found.review, seats=(replace(seat, mistakes=mistakes), seat))
        return puzzles_from(review, found.timeline, found.setup, found.fingerprint, 0)

    assert (len(puzzles(0.2)), len(puzzles(0.03))) == (1, 0)


def test_a_decision_of_several_moves_can_still_go_wrong_after_the_first():
    game = open_box("caboose").game
    lines = [(puzzle, best_line(game, puzzle)[0]) for puzzle in starter_puzzles(GAMES["caboose"])]
    cut_short = [
        answer(game, puzzle, [line[0], game.parse("roll")]) for puzzle, line in lines if len(line) > 2
    ]
    assert any(not each.right and each.plan.words.startswith("Lay") for each in cut_short)


@pytest.mark.parametrize("game_id", GAMES)
def test_whoever_follows_a_starters_solution_solves_it(game_id):
    game = open_box(game_id).game
    for puzzle in starter_puzzles(GAMES[game_id]):
        shown = solution(puzzle, puzzle.timeline(game))
        found = answer(game, puzzle, shown.plan.moves)
        assert (found.right, found.cursor, found.gain) == (True, shown.cursor, puzzle.gain)
        assert list(found.plan.moves) == list(shown.plan.moves[: len(found.plan.moves)])


def test_a_second_best_that_is_good_enough_is_told_as_itself():
    game, puzzle = open_box("caboodle").game, starter_puzzles(GAMES["caboodle"])[0]
    lenient, move = replace(puzzle, allowance=1.0, played=puzzle.best), game.parse(puzzle.played)
    found = answer(game, lenient, [move])
    words = game.judges.explain(mover_view(game, puzzle.timeline(game).state), move)
    assert (found.right, found.plan, found.gain) == (True, ([move], words, ""), None)


@pytest.mark.parametrize("game_id", GAMES)
def test_the_starter_puzzles_fit_todays_components_and_judge(game_id):
    box, puzzles = open_box(game_id), starter_puzzles(GAMES[game_id])
    assert len({puzzle.kind for puzzle in puzzles}) > 1
    assert {puzzle.components for puzzle in puzzles} == {box.fingerprint}
    for puzzle in puzzles[::7]:
        assert puzzle.timeline(box.game).turn == puzzle.seat
        wrong = answer(box.game, puzzle, map(box.game.parse, (puzzle.played, *puzzle.played_then)))
        assert str(wrong.plan.moves[0]) == puzzle.best and wrong.plan.reason
        view, best = mover_view(box.game, puzzle.timeline(box.game).state), (puzzle.best, *puzzle.best_then)
        verdicts = next(filter(None, win_judge(box.game).first_look(view, (box.game.parse(puzzle.played),))))
        assert tuple(map(str, ranked(verdicts)[0].moves)) == best


def test_a_game_may_have_no_starter_puzzles():
    assert starter_puzzles(Pig) == []


@pytest.mark.parametrize("game_id", ["caboose", "pig"])
def test_par_is_the_game_that_master_would_have_played_in_the_seat(game_id):
    found = reviewed(game_id, "normal,master")
    game = found.timeline.game
    standing = game.standing(game.view(found.timeline.state, None))
    *progress, made = par(game, found.setup, ["normal", None])
    assert made == Par(tuple(score.total for score in standing.scores), standing.winners)
    assert progress == sorted(progress)
