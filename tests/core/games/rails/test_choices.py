"""What a player who only hears the game is asked and told. The harness checks what every game must do."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from support.games import played
from support.rails import FIRST_TURNS
from tabletui.core.check.opened import NAMES, all_words, entries, lists, opened, panel_items, sequences
from tabletui.core.description import Choice, Group, Pick, said
from tabletui.core.game import Setup, mover_view
from tabletui.core.games.rails.moves import Lift
from tabletui.core.games.rails.state import Working
from tabletui.core.registry import first_box, open_box
from tabletui.core.timeline import Timeline

GAME = first_box("rails").game


def before(move, **mover):
    """The mover's view in the recorded game, when this move is next."""
    timeline = Timeline.begin(GAME, Setup(2, "118"))
    for text in FIRST_TURNS[: FIRST_TURNS.index(move)]:
        timeline = timeline.play(GAME.parse(text))
    view = mover_view(GAME, timeline.state)
    return replace(view, position=view.position.with_mover(replace(view.position.mover, **mover)))


def heard(choices):
    """Each entry that can be taken, as its label and its effect."""
    usable = [each for each in choices if not isinstance(each, Choice) or each.moves]
    return {said(each.label, NAMES): said(getattr(each, "effect", ()), NAMES) for each in usable}


def inside(choices, label):
    return next(each for each in choices if said(each.label, NAMES).startswith(label)).choices()


def default(choices):
    first = choices[0]
    if isinstance(first, Group):
        return default(first.choices())
    return first.choice(first.usual) if isinstance(first, Pick) else first


def told(view, name):
    item = next(each for each in panel_items(GAME.describe(view)) if said(each.name, NAMES) == name)
    return " ".join(said(detail, NAMES) for detail in item.details)


def test_no_list_has_more_than_nine_choices_to_hear():
    whole = played("rails", 4)
    views = [mover_view(whole.game, step.state) for step in whole.steps[whole.cursor // 2 : -1 : 3]]
    assert max(len(heard(each)) for view in views for each in lists(opened(whole.game.choices(view)))) == 9


def test_the_default_alone_plays_a_whole_game_and_scores():
    game = open_box("rails").game
    timeline, words = Timeline.begin(game, Setup(2, "1")), 0
    while timeline.turn is not None:
        view = mover_view(game, timeline.state)
        choices = game.choices(view)
        if not game.unasked(view):
            words += len(" ".join([*game.describe(view).question, *sum(heard(choices).items(), ())]).split())
        for move in default(choices).moves:
            timeline = timeline.play(move)
    end = game.view(timeline.state, None)
    assert all(score.total for score in game.standing(end).scores)
    assert words / end.turns_played < 70


def first_choice_of(game, view, plan):
    """The longest choice with which the plan begins. Groups are opened only while more of it could belong."""
    found, level = (), game.choices(view)
    while level:
        offered = sequences(opened([each for each in level if not isinstance(each, Group)]))
        found = max([found, *(moves for moves in offered if moves == plan[: len(moves)])], key=len)
        if found and (found == plan or not game.goes_with(found[-1], plan[len(found)])):
            break
        level = [inner for each in level if isinstance(each, Group) for inner in each.choices()]
    return found


@pytest.mark.parametrize("players", [2, 4])
def test_a_plan_is_made_of_whole_choices(players):
    whole = played("rails", players)
    game = whole.game
    for cursor in range(0, whole.cursor, 7):
        there = whole.at(cursor)
        plan, _ = game.plan(mover_view(game, there.state), game.parse(whole.steps[cursor + 1].move))
        while plan:
            moves = first_choice_of(game, mover_view(game, there.state), plan)
            assert moves, plan
            assert all(game.goes_with(*pair) for pair in pairwise(moves))
            for move in moves:
                there = there.play(move)
            plan = plan[len(moves) :]


def test_undo_takes_back_each_choice_of_a_turn_and_no_more():
    timeline, began = Timeline.begin(GAME, Setup(2, "118")), []
    for _ in range(5):
        began.append(timeline.cursor)
        for move in default(GAME.choices(mover_view(GAME, timeline.state))).moves:
            timeline = timeline.play(move)
    while began:
        timeline = timeline.undone([0, 1])
        assert timeline.cursor == began.pop()


def test_a_city_says_what_it_wants_pays_and_opens():
    cities = inside(GAME.choices(before("station 0,-1")), "Place a city")
    cells = heard(inside(cities, "Hartop, which wants blue for 1 VP and $1"))
    assert cells["Buy Hartop north of Dunmore for $0"] == (
        "links cost 1 and 1; lengthens 6 Routes; then deliver for 4 VP"
    )


def test_the_places_for_a_city_concern_their_cells():
    first, second, *_ = inside(inside(GAME.choices(before("station 0,-1")), "Place a city"), "Hartop")
    assert [first.subject, second.subject] == [each.moves[-2].cell for each in (first, second)]


def test_a_turning_says_its_price_its_links_and_where_the_odd_station_lies():
    cells = inside(inside(GAME.choices(before("station 0,-1")), "Place a city"), "Hartop")
    turnings = heard(inside(inside(cells, "Another turning"), "Buy Hartop north of Dunmore"))
    assert turnings["Turned left, $0"] == "links cost 1 and 1; stations east 2, others 4"


def test_a_cell_says_what_it_still_needs():
    view = before("station 0,-1", tokens=())
    assert "Dunmore's station 4 and Elgin's station 2. Building here takes 2" in told(
        view, "North of Dunmore"
    )
    building = replace(view, position=replace(view.position, task=Working("build", 0)))
    cells = {said(each.label, NAMES): each for each in entries(opened(GAME.choices(building)))}
    assert cells["Lay 1 track north of Dunmore"].effect == ("1 short of a city",)


@pytest.mark.parametrize("left", [0, 1, 2])
def test_no_choice_offers_more_track_than_is_left_and_the_default_moves_none(left):
    view = before("role build +1", tokens=((1, 0),) * (GAME.components.track_tokens - left))
    for task in (None, Working("build", 9, done=1)):
        choices = GAME.choices(replace(view, position=replace(view.position, task=task)))
        offered = re.findall(r"[Ll]ay (\d+)", " ".join(all_words(GAME.describe(view), opened(choices))))
        assert max(map(int, offered), default=0) <= max(1, left)
        assert not any(isinstance(move, Lift) for move in default(choices).moves)


def test_an_upgrade_says_what_it_does():
    choices = entries(opened(GAME.choices(before("role upgrade +1"))))
    grant = next(each for each in choices if said(each.label, NAMES) == "Buy Land Grant for $3")
    assert grant.effect == ("1 VP per 3 cities you own",)


def test_a_large_pool_opens_no_page_on_which_nothing_can_be_taken():
    view = before("role upgrade +1", money=0)
    pool = tuple(GAME.components.upgrade)[:7]
    position = replace(view.position, phase="action", task=Working("upgrade", 0), upgrade_pool=pool)
    assert all(heard(each) for each in lists(opened(GAME.choices(replace(view, position=position)))))


def test_a_delivery_says_what_it_pays_and_to_whom():
    choices = opened(GAME.choices(before("role deliver +2")))
    assert next(iter(heard(choices))) == "Deliver purple from Hartop to Elgin for 4 VP and $1"
    whole = played("rails", 4)
    offered = (whole.game.choices(mover_view(whole.game, step.state)) for step in whole.steps[:-1])
    effects = (effect for choices in offered for effect in heard(choices).values())
    assert any(re.fullmatch(r"pays \w+ \$\d, \w+ \$\d", effect) for effect in effects)


def test_a_role_that_can_do_nothing_is_not_offered_and_says_why():
    refused = [each for each in GAME.choices(before("role fund +1")) if getattr(each, "objection", "")]
    assert (("Deliver",), (), "No cube has a city to go to.") in [
        (each.label, each.moves, each.objection) for each in refused
    ]


def test_a_hand_that_is_too_large_cannot_be_kept():
    view = before("discard upgrade")
    view = replace(view, hands=(("build", "deliver", "fund", "fund", "upgrade"), None))
    assert default(GAME.choices(view)).label == ("Keep Deliver",)
    assert "Keep all" not in heard(GAME.choices(view))


def test_a_route_says_where_it_can_grow():
    growth = "A blue city of yours would lengthen it north of Dunmore, north of Elgin or east of Elgin."
    assert growth in told(before("station 0,-1"), "1 VP Route")


def test_the_list_of_routes_says_which_colours_would_lengthen_each():
    routes = next(panel for panel in GAME.describe(before("station 0,-1")).panels if panel.name == "routes")
    briefs = {said(item.name, NAMES): said(item.brief, NAMES) for item in routes.items}
    assert re.search(r"\d linked; add .*blue", briefs["1 VP Route"])


def test_the_default_never_gives_a_rival_as_many_points_as_it_gains():
    whole, passed_over = played("rails", 2), 0
    for step in whole.steps[:-1]:
        view = mover_view(whole.game, step.state)
        if view.position.phase != "role" or view.position.task:
            continue
        for place, choice in enumerate(map(": ".join, heard(whole.game.choices(view)).items())):
            figures = re.match(r"Deliver .* for (\d+) VP.*: pays \w+ (\d+) VP", choice)
            if figures and int(figures[2]) >= int(figures[1]):
                assert place > 0, choice
                passed_over += 1
    assert passed_over


def test_the_default_buys_no_upgrade_that_loses_points():
    game = open_box("rails").game
    view = mover_view(game, Timeline.begin(game, Setup(2, "1")).state)
    rich = view.position.with_mover(replace(view.position.mover, money=20))

    def usual(upgrade):
        position = replace(rich, phase="role", upgrade_pool=(upgrade,))
        return said(game.choices(replace(view, position=position))[0].label, NAMES)

    assert usual("surveyor").startswith("Buy Surveyor")
    assert "Timetable" not in usual("timetable")


def test_a_turn_begins_by_saying_that_a_stack_is_nearly_out():
    view = mover_view(GAME, Timeline.begin(GAME, Setup(2, "118")).state)
    nearly = replace(view, position=replace(view.position, stacks=(9, 1, 5, 9)))
    assert "Only" not in said(GAME.describe(view).question, NAMES)
    assert said(GAME.describe(nearly).question, NAMES).startswith("Only 1 Deliver Role left. You have")


def test_keeping_one_card_of_several_alike_says_so():
    view = replace(before("discard upgrade"), hands=(("deliver", "deliver", "fund"), None))
    assert default(GAME.choices(view)).label == ("Keep 1 Deliver",)


def test_a_crossing_names_the_toll_that_its_owner_gets():
    view = before("best way", techs=("toll office",))
    assert any(label.endswith("$2 to you") for label in heard(GAME.choices(view)))
