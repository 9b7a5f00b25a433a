import pytest
from msgspec.structs import replace

from support.judged import reviewed
from support.pig import Pig
from tabletui.core.analysis.puzzles import judge_try, puzzles_from, starter_puzzles
from tabletui.core.analysis.win_chance import win_judge
from tabletui.core.bots.par import Par, par
from tabletui.core.game import IllegalMove, mover_view
from tabletui.core.judges import ranked
from tabletui.core.registry import GAMES, open_box


def answer(game, puzzle, moves):
    return list(judge_try(game, puzzle, moves))[-1]


def best_line(game, puzzle):
    """The puzzle's answer and the judge's moves after it, until the try is judged. Also that judgement."""
    moves, timeline = [game.parse(puzzle.best)], puzzle.timeline(game)
    while (found := answer(game, puzzle, moves)).verdict == "go on":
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
        assert (wrong.verdict, wrong.better, wrong.why) == ("wrong", puzzle.best, puzzle.why)
        assert best_line(game, puzzle)[1].verdict == "right"


def test_a_mistake_with_two_good_answers_makes_no_puzzle():
    found = reviewed("caboodle", "easy")
    puzzles = puzzles_from(found.review, found.timeline, found.setup, found.fingerprint, 0)
    unclear = [each.cursor for each in found.review.seats[0].mistakes if each.cost > 2 and each.margin < 1]
    assert unclear and not {len(puzzle.moves) for puzzle in puzzles}.intersection(unclear)


def test_a_mistake_that_reads_just_like_the_best_move_makes_no_puzzle():
    found = reviewed("caboose")
    seat = found.review.seats[0]

    def puzzles(cost):
        mistakes = (replace(seat.mistakes[0], cost=cost, margin=0.2),)
        review = replace(found.review, seats=(replace(seat, mistakes=mistakes), seat))
        return puzzles_from(review, found.timeline, found.setup, found.fingerprint, 0)

    assert (len(puzzles(0.2)), len(puzzles(0.05))) == (1, 0)


def test_a_decision_of_several_moves_can_still_go_wrong_after_the_first():
    game = open_box("caboose").game
    lines = [(puzzle, best_line(game, puzzle)[0]) for puzzle in starter_puzzles(GAMES["caboose"])]
    cut_short = [
        answer(game, puzzle, [line[0], game.parse("roll")]) for puzzle, line in lines if len(line) > 2
    ]
    assert any(each.verdict == "wrong" and each.better.startswith("lay") for each in cut_short)


def test_an_illegal_try_is_refused():
    game, puzzle = open_box("caboose").game, starter_puzzles(GAMES["caboose"])[0]
    with pytest.raises(IllegalMove, match="lay 9 cannot be played"):
        answer(game, puzzle, [game.parse("lay 9")])


@pytest.mark.parametrize("game_id", GAMES)
def test_the_starter_puzzles_fit_todays_components_and_judge(game_id):
    box, puzzles = open_box(game_id), starter_puzzles(GAMES[game_id])
    assert len({puzzle.kind for puzzle in puzzles}) > 1
    assert {puzzle.components for puzzle in puzzles} == {box.fingerprint}
    for puzzle in puzzles[::7]:
        assert puzzle.timeline(box.game).turn == puzzle.seat
        assert answer(box.game, puzzle, [box.game.parse(puzzle.played)]).better == puzzle.best
        assert best_line(box.game, puzzle)[1].verdict == "right"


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
