"""What the board shows."""

import re
from itertools import pairwise

import pytest
from msgspec.structs import replace

from support.games import table_at
from support.rails import FIRST_TURNS, table_after
from support.ui import LARGE, SMALL, playing
from tabletui.core.games.rails.choices.turn import menu
from tabletui.core.log import turns
from tabletui.tui.games.rails.cursor import Cursor
from tabletui.tui.games.rails.highlights import highlighted
from tabletui.tui.games.rails.marks import OWNERS
from tabletui.tui.games.rails.panels.city_map import SIZES, CityMap, _draw_arrow, span_of
from tabletui.tui.games.rails.pictures.map_drawing import MapDrawing
from tabletui.tui.widgets.canvas import Canvas

MEDIUM, HUGE = (120, 36), (200, 55)
FOUR = "you,normal,normal,normal"
BUYING, DELIVERING = FIRST_TURNS.index("station 0,-1"), FIRST_TURNS.index("role deliver +2")

STEPS = {
    "action": (0, SMALL, "Which Action?", "Role next:", "10 track left"),
    "track": (1, SMALL, "that the cell needs", "@0/5"),
    "clean-up": (4, SMALL, "Discard all", "Your deck holds"),
    "buy": (BUYING, SMALL, "links cost", "Turn"),
    "buy-medium": (BUYING, MEDIUM, "links cost", "lacks 2"),
    "deliver": (DELIVERING, SMALL, "from Hartop to Elgin", "It pays Normal bot $1"),
    "deliver-huge": (DELIVERING, HUGE, "+2VP", "wants", "Your hand", "What happened"),
}


def choosing_a_role(view):
    return view.position.phase == "role" and view.position.task is None


def crowded(store, share=0.9):
    return table_at(store, "rails", FOUR, share=share, where=choosing_a_role)


@pytest.mark.parametrize("step", STEPS)
def test_each_step(looks_right, store, step):
    steps, size, *phrases = STEPS[step]

    async def script(player):
        await player.sees(*phrases)

    assert looks_right(table_after(store, steps), size, script)


@pytest.mark.parametrize("size", [SMALL, MEDIUM, HUGE], ids=["small", "medium", "huge"])
def test_a_full_map_shows_every_city_by_its_whole_name(looks_right, store, size):
    table = crowded(store, 0.6 if size == SMALL else 0.9)

    async def script(player):
        await player.sees(*(city.name.title() for city in table.view(0).position.map.cities))

    assert looks_right(table, size, script)


def test_one_key_compares_the_players(looks_right, store):
    table = crowded(store)
    position = table.view(0).position

    async def script(player):
        await player.press(
            "v", "Side by side", *(tech.title() for each in position.players for tech in each.techs)
        )
        assert [player.text.count(heading) for heading in ("Deck ×", "Cities ×", "Hand ")] == [4, 4, 0]
        await player.press("enter", "Cities on offer")
        assert table.view(0).position == position
        await player.press("v")

    assert looks_right(table, SMALL, script)


def test_a_route_lights_up_and_says_what_it_lacks(looks_right, store):
    async def script(player):
        await player.press("t", "Your Routes", "lacks 1", "in that order", "So far: ", "Upgrades on offer")
        assert len(player.screen.query_one(CityMap).model.highlights.route) == 3

    assert looks_right(table_after(store, DELIVERING), SMALL, script)


def prose(player):
    return " ".join(player.text.split())


@pytest.mark.parametrize("share", [0.2, 0.5, 0.8])
async def test_each_rivals_turn_is_on_screen_and_each_offer_is_explained(session, store, share):
    table = crowded(store, share)
    position, parts = table.view(0).position, table.game.components
    async with playing(session, table) as player:
        ended = [turn.after for turn in turns(table.timeline)][-5:-1]
        for seat, (before, after) in enumerate(pairwise(ended), start=1):
            then, now = (table.game.standing(view).scores[seat].total for view in (before, after))
            gain = f"\\+{now - then} VP" if now > then else "[a-z]"
            assert re.search(f"\n {OWNERS[seat]}Bot . {gain}", player.text), player.text
        for key, name in zip("567", position.city_pool, strict=True):
            await player.press(key, f"►{key} {name.title()}")
            assert f"{parts.city[name].demand} for {parts.city[name].bonus}" in prose(player)
        for key, name in zip("890", dict.fromkeys(position.upgrade_pool), strict=False):
            await player.press(key, f"►{key} {name.title()}", parts.upgrade[name].effects.text)
        assert table.view(0).position == position


async def test_an_offer_that_cannot_be_had_is_explained_and_says_why(session, store):
    table = table_after(store, 2)
    name = table.view(0).position.upgrade_pool[0]
    async with playing(session, table) as player:
        await player.press("8", table.game.components.upgrade[name].effects.text, "and you have $0.")
        await player.press("enter")
        assert (table.saved.cursor, player.text.count("and you have $0.")) == (2, 2)


async def test_a_role_warns_when_its_stack_is_nearly_empty(session, store):
    table = table_after(store, DELIVERING)
    async with playing(session, table) as player:
        board = player.screen.board
        view = replace(board.view, position=replace(board.view.position, stacks=(9, 2, 9, 9)))
        board.scene = replace(board.scene, view=view)
        await player.sees("It leaves 1 in the Deliver stack")


async def test_the_map_can_be_roamed_and_each_city_and_cell_is_explained(session, store):
    table = table_after(store, DELIVERING)
    async with playing(session, table) as player:
        await player.press("3 H", "Dunmore ─", "Owned by nobody")
        await player.press("H", "West of Dunmore ─", "Building here takes")
        await player.press("enter", "Take $2 ─")
        assert table.saved.cursor == DELIVERING


async def test_zooming_out_of_a_wide_map_shows_all_its_columns(session, store):
    table = crowded(store)
    cities = sorted(table.view(0).position.map.cities, key=lambda city: city.cell)
    ends = cities[0].name.title(), cities[-1].name.title()
    async with playing(session, table) as player:
        await player.press("3", "Cities on offer")
        assert not all(
            name in "".join(map("".join, player.screen.query_one(CityMap).canvas.letters)) for name in ends
        )
        await player.press("z", *ends)
        await player.press("z", "Cities on offer")


async def test_the_scale_holds_still_within_a_turn(session, store):
    table = table_after(store, BUYING)
    async with playing(session, table) as player:

        def plate():
            canvas = player.screen.query_one(CityMap).canvas
            return next(area.size for area, target in canvas.targets if isinstance(target, str))

        first = plate()
        await player.press("left enter", "Which Role?")
        columns, rows = span_of(table.view(0).position.map)
        assert (len(columns) * len(rows), plate()) == (6, first)


@pytest.mark.parametrize("tile", SIZES, ids=lambda size: "-".join(map(str, size)))
def test_at_every_size_no_mark_hides_a_cube_or_runs_two_numbers_together(store, tile):
    table = table_after(store, DELIVERING)
    parts, view = table.game.components, table.view(0)
    marks = highlighted(parts, view, Cursor.first(menu(parts, view)))
    position = replace(view.position, players=(replace(view.position.mover, tokens=((-1, 0),) * 7),) * 4)
    canvas = Canvas(5 * tile.pitch[0], 5 * tile.pitch[1])
    drawing = MapDrawing(canvas, parts, position, tile, (-tile.pitch[0], -2 * tile.pitch[1]), pictures=True)

    def text():
        return "\n".join(map("".join, canvas.letters))

    drawing.land(frozenset(), None)
    shapes = re.findall("[●▲■▼◆]", text())
    drawing.marks(marks, starred=False)
    assert marks.legs
    assert re.findall("[●▲■▼◆]", text()) == shapes
    assert not re.search(r"\d\d", text())
    assert all(f"{owner}7/{position.map.needs[-1, 0]}" in text() for owner in OWNERS)


async def test_a_cube_travels_and_its_pay_outs_fall_behind_it(session, store):
    session.client.settings.change("motion", "full")
    async with playing(session, table_after(store, DELIVERING)) as player:
        city_map, shown = player.screen.query_one(CityMap), []
        player.screen.watch(city_map, "model", lambda model: shown.append(model.highlights), init=False)
        await player.press("enter")
        await player.until(lambda: not player.screen.board.frame)
    shares = [len(marks.legs) + marks.cube[2] for marks in shown if marks.cube]
    assert len(shares) > 2
    assert shares == sorted(shares)
    assert not shown[0].badges
    assert (shown[-1].cube, sorted(text for _, text in shown[-1].badges)) == (
        None,
        ["+$1", "+1VP", "+2VP"],
    )


async def test_without_pictures_letters_take_the_place_of_shapes(session, store):
    session.client.settings.change("glyphs", "ascii")
    async with playing(session, table_after(store, DELIVERING)) as player:
        await player.sees("Deliver purple from Hartop to Elgin")
        assert not set(player.text) & set("▀▄●▲■▼◆")


async def test_clicks(session, store):
    async with playing(session, table_after(store, 0), LARGE) as player:
        await player.click("· Dunmore", "Owned by nobody")
        await player.click("#Normal bot", "All their cards")
        await player.click("1 icon", "left in the stack")
        await player.click("lacks 5", "4 VP Route")
        await player.click("Engine, or more", "►4 Draw a card")
        await player.click("›", "►4 Remove")
        await player.click("Lay 1 track", "►2 Lay 1 track")
        await player.click("@0/5", "►@1/5")
        await player.click("►@1/5", "Which Role?")
        await player.click("Take $2", "►3 Take $2")
        await player.click("►3 Take $2", "Keep which?")
        await player.click("Keep all", "You discard no cards")
        await player.click("►4 Keep all", "Round 2")


async def test_the_final_scores_on_the_board_count_routes(session):
    table = table_at(session.client.store, "rails")
    scores = table.game.standing(table.view(None)).scores
    assert all(dict(score.parts)["Routes"] for score in scores)
    async with playing(session, table) as player:
        await player.press("p end", "The end.", *(f" {score.total} VP" for score in scores))


def test_an_arrow_to_more_of_the_map_spoils_no_name():
    canvas = Canvas(20, 1)
    canvas.write(5, 0, "@ Hartop 3")
    _draw_arrow(canvas, "↓", [(x, 0) for x in range(20)])
    assert "".join(canvas.letters[0]) == "     @ Hartop 3 ↓   "
