from msgspec.structs import replace

from support.games import played, table_at
from support.ui import playing
from tabletui.tui.games.rails.highlights import journey_in
from tabletui.tui.widgets.scene import scene_of


async def test_a_delivery_is_drawn_though_its_cities_came_in_the_same_update(session):
    table, whole = table_at(session.client.store, "rails", share=0), played("rails")
    cursor, step = [(n, each) for n, each in enumerate(whole.steps) if journey_in(each.events)][-1]
    async with playing(session, table) as player:
        board = player.screen.board
        later = scene_of(whole.at(cursor), 0, table.saved.names)
        board.scene = replace(later, latest=step.events, frames=12)
        assert board.frame
        await player.until(lambda: not board.frame)
