"""What the board shows."""

import pytest
from msgspec.structs import replace

from support.games import table_at
from support.rails import FIRST_TURNS, table_after
from support.ui import LARGE, SMALL, playing
from tabletui.tui.games.rails.highlights import Highlights
from tabletui.tui.games.rails.panels.city_map import SIZES, CityMap, _draw_arrow
from tabletui.tui.games.rails.pictures.map_drawing import MapDrawing
from tabletui.tui.widgets.canvas import Canvas

MEDIUM, HUGE = (120, 36), (200, 55)
FOUR = "you,normal,normal,normal"
BUYING, DELIVERING = FIRST_TURNS.index("station 0,-1"), FIRST_TURNS.index("role deliver +2")

STEPS = {
    "action": (0, SMALL, "[ACTION]", "Role next:", "Your hand"),
    "track": (1, SMALL, "needed", "0/5"),
    "clean-up": (4, SMALL, "[CLEAN-UP]", "Drop all", "Your deck"),
    "buy": (BUYING, SMALL, "link", "Turn"),
    "buy-medium": (BUYING, MEDIUM, "link", "own 2 of"),
    "deliver": (DELIVERING, SMALL, "From Hartop", "+1VP"),
    "deliver-huge": (DELIVERING, HUGE, "From Hartop", "wants"),
}


def choosing_a_role(view):
    return view.position.phase == "role" and view.position.task is None


def crowded(store):
    return table_at(store, "rails", FOUR, share=0.9, where=choosing_a_role)


@pytest.mark.parametrize("step", STEPS)
def test_each_step(looks_right, store, step):
    steps, size, *phrases = STEPS[step]

    async def script(player):
        await player.sees(*phrases)

    assert looks_right(table_after(store, steps), size, script)


@pytest.mark.parametrize("size", [SMALL, MEDIUM, HUGE], ids=["small", "medium", "huge"])
def test_a_full_map_shows_every_city_by_its_whole_name(looks_right, store, size):
    table = crowded(store)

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
        assert [player.text.count(heading) for heading in ("Deck ×", "Cities ×", "Hand")] == [4, 4, 0]
        await player.press("enter", "[ROLE]")
        assert table.view(0).position == position
        await player.press("v")

    assert looks_right(table, SMALL, script)


def test_a_route_lights_up_and_says_how_many_of_its_cities_are_yours(looks_right, store):
    async def script(player):
        await player.press("t", "1 VP Route", "2 of 3 linked, 1 yours. It needs 2 of yours.")
        assert len(player.screen.query_one(CityMap).model.highlights.route) == 2

    assert looks_right(table_after(store, DELIVERING), SMALL, script)


async def test_a_small_window_zooms_in_and_scrolls(session, store):
    async with playing(session, crowded(store)) as player:
        seen = {player.text}
        for key in "zHJLK":
            await player.press(key)
            assert player.text not in seen
            seen = {player.text}


@pytest.mark.parametrize("tile", SIZES, ids=lambda size: "-".join(map(str, size)))
def test_at_every_size_four_players_tokens_leave_the_price_and_the_cities_clear(store, tile):
    table = table_after(store, DELIVERING)
    position, cell = table.view(0).position, (-1, 0)
    position = replace(position, players=(replace(position.mover, tokens=(cell,) * 7),) * 4)
    canvas = Canvas(5 * tile.pitch[0], 3 * tile.pitch[1])
    corner = -tile.pitch[0], -tile.pitch[1]
    drawing = MapDrawing(canvas, table.game.components, position, tile, corner, pictures=True)
    drawing.land(frozenset(), None)
    cities = [row[tile.pitch[0] :] for row in canvas.letters]
    drawing.marks(Highlights(labels=((cell, "$12"),)), frozenset(), starred=False)
    assert [row[tile.pitch[0] :] for row in canvas.letters] == cities
    assert all(words in "".join(map("".join, canvas.letters)) for words in ("$12", "&"))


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
        ["", "+$1√", "+1VP", "+2VP"],
    )


async def test_without_pictures_letters_take_the_place_of_shapes(session, store):
    session.client.settings.change("glyphs", "ascii")
    async with playing(session, table_after(store, DELIVERING)) as player:
        await player.sees("p to Elgin", "Hartop")
        assert not set(player.text) & set("▀▄●▲■▼◆")


async def test_clicks(session, store):
    async with playing(session, table_after(store, 0), LARGE) as player:
        for phrase, fact in (
            ("· Dunmore", "Owned by nobody"),
            ("Royal Charter", "Costs $5"),
            ("#Normal bot", "All their cards"),
            ("1 icon", "left in the stack"),
        ):
            await player.click(phrase, fact)
            await player.click("Back")
        await player.click("of 5", "4 VP Route")
        await player.click("draw a card", "►9 draw a card")
        await player.click("lay 1 track", "►1 lay 1 track")
        await player.click("lay 1 track", "0/5")
        await player.click("0/5", "►0/5")
        await player.click("►0/5", "[ROLE]")
        await player.click("take $2", "►5 take $2")
        await player.click("take $2", "[CLEAN-UP]")
        await player.click("2 keep", "2 drop")
        await player.click("End the turn", "Round 2")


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
