from tabletui.core.description import Choice, Pick, said
from tabletui.core.games.caboodle.moves import Roll
from tabletui.core.games.caboodle.sheet import CATEGORIES
from tabletui.core.games.caboodle.state import Position, State
from tabletui.core.registry import open_box

GAME = open_box("caboodle").game
NAMES = "You", "Bo"
BIRDS = "bird bird egg ape moon snail"


def view(dice, rolls=1, still_open=CATEGORIES, kept=()):
    sheet = tuple(None if name in still_open else 3 for name in CATEGORIES)
    position = Position("full", (sheet, (None,) * 14), 0, rolls=rolls, dice=tuple(dice.split()), kept=kept)
    return GAME.view(State("1", position), 0)


def labels(choices):
    return [said(each.label, NAMES) for each in choices if not isinstance(each, Choice) or each.moves]


def test_with_a_roll_left_the_default_keeps_the_dice_of_the_highest_category():
    offered = GAME.choices(view(BIRDS))
    assert labels(offered) == ["Keep 3 for Birds", "Keep 2 for Wings", "Pick dice", "Score now"]
    assert offered[0].moves == (Roll((0, 1, 2)),)


def test_keeps_give_their_points_only_when_fewer_dice_are_worth_more():
    space, oranges, *_ = GAME.choices(view("planet moon bird planet ape ladybug"))
    assert (space.label, space.effect) == (("Keep 3 for Space",), ("9 points",))
    assert (oranges.label, oranges.effect) == (("Keep 4 for Oranges",), ("8 points",))
    assert not GAME.choices(view(BIRDS))[0].effect


def test_most_of_the_name_is_offered_though_it_scores_nothing_yet():
    first, *_ = GAME.choices(view("kit and snail boo dle planet"))
    assert (first.label, first.moves) == (("Keep 4 towards Kit & Caboodle",), (Roll((0, 1, 3, 4)),))
    assert labels(GAME.choices(view("kit and ca bird bird egg")))[-3] == "Keep 3 towards Kit & Caboodle"
    last_round = view("kit ape bird moon bat egg", still_open=("spelled",))
    assert labels(GAME.choices(last_round))[0] == "Keep 1 towards Kit & Caboodle"


def test_the_default_scores_a_pattern_that_is_made():
    assert labels(GAME.choices(view("bird bird bird ape ape bat")))[0] == "Score 30 in Caboodle 3 & 3"
    assert labels(GAME.choices(view("kit and ca boo dle bat")))[0] == "Score 40 in Kit & Caboodle"


def test_after_the_last_roll_two_categories_are_named_and_the_rest_are_in_a_group():
    offered = GAME.choices(view(BIRDS, rolls=3, still_open=CATEGORIES[1:]))
    assert labels(offered) == ["Score 9 in Birds", "Score 4 in Shells", "Score elsewhere"]
    rest = offered[2].choices()
    assert len(labels(rest)) == 11
    assert (rest[-1].subject, rest[-1].objection) == ("wings", "It is filled already.")


def test_a_pick_begins_with_the_dice_last_kept_and_refuses_all_six():
    choices = GAME.choices(view("kit and egg ape moon snail", rolls=2, kept=(0, 1)))
    (pick,) = (each for each in choices if isinstance(each, Pick))
    assert pick.choice(pick.usual) == Choice(('Keep kit and "and"',), (Roll((0, 1)),))
    assert pick.choice(frozenset(range(6))).objection.startswith("All six dice are kept.")


def test_the_last_few_categories_are_named_with_each_roll_and_the_summary_has_the_dice():
    description = GAME.describe(view(BIRDS, still_open=("space", "six_of_seven")))
    assert said(description.question, NAMES) == "2 rolls left, for Space or 6 of 7."
    assert said(description.summary, NAMES) == (
        "Round 1 of 14. Points: you 36, Bo 0. Roll 1 of 3 shows bird, bird, egg, ape, moon, snail. "
        "Open for you: Space, 6 of 7."
    )
