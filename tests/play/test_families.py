"""Open hands, and names at a shared keyboard."""

import pytest
from msgspec.structs import replace

from support.games import begin, new_game, step, table_at
from support.ui import playing
from tabletui.core.game import BadInput
from tabletui.core.registry import GAMES
from tabletui.play.table.table import Table
from tabletui.saves.players import LOCAL, LastSetup
from tabletui.saves.progress.records import records
from tabletui.saves.store import Store
from tabletui.saves.texts import transcript


@pytest.mark.parametrize("game_id", ["caboose", "rails"])
@pytest.mark.parametrize("open_hands", [True, False])
async def test_open_hands_need_no_cover(session, game_id, open_hands):
    async with playing(session, new_game(game_id, "you,human", open_hands=open_hands)) as player:
        await player.sees("Open hands" if open_hands else "Pass the keyboard")
        scene = player.screen.board.scene
        assert scene.live == open_hands
        assert [bool(view.hand) for view in scene.open_views] == ([True, True] if open_hands else [])
        assert not open_hands or "drew a card" not in str(scene.log)


def test_open_hands_are_kept_with_the_game_and_its_export(store):
    table = begin(store, "caboose", open_hands=True)
    step(table)
    table = Table.open(store, LOCAL, table.saved.id)
    text = transcript.export(table.saved, table.box, table.timeline)
    assert table.saved.open_hands and transcript.read(text, LOCAL, "Al")[0].open_hands
    assert not transcript.read(text.replace("hands: open", ""), LOCAL, "Al")[0].open_hands
    with pytest.raises(BadInput, match=r"line 8.*open or hidden"):
        transcript.read(text.replace("hands: open", "hands: ajar"), LOCAL, "Al")


def test_a_shared_table_never_has_open_hands(store):
    with pytest.raises(BadInput, match="not for a shared table"):
        begin(store, "caboose", "you,human", open_hands=True, shared=True)
    assert store.games(LOCAL) == []


@pytest.mark.parametrize(("game_id", "counted"), [("caboose", 0), ("caboodle", 1)])
def test_open_hands_keep_a_game_out_of_the_records_if_it_has_hands(store, game_id, counted):
    table = begin(store, game_id, seed=None, open_hands=True)
    while table.view(None).turns_played < 4:
        step(table)
    table.resign(0)
    assert records(store, LOCAL, GAMES[game_id].about).games == counted


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ("you,easy", ("You", "Easy bot")),
        ("you,human:Al", ("Player 1", "Al")),
        ("you:Al,human:you", ("Al", "Player 2")),
    ],
)
def test_nobody_at_a_shared_keyboard_is_called_you(store, seats, names):
    assert begin(store, "caboose", seats).saved.names == names
    assert table_at(store, "caboose", seats).saved.names == names  # as 0.1.0 stored it


def test_two_terminals_each_remember_a_setup(store):
    other = Store(store.database.path)
    first, second = store.players.memory(LOCAL), other.players.memory(LOCAL)
    store.players.remember(LOCAL, replace(first, setups={"rails": LastSetup(open_hands=True)}))
    other.players.remember(LOCAL, replace(second, setups={"caboodle": LastSetup("kits")}))
    memory = store.players.memory(LOCAL)
    assert (memory.setup_of("rails").open_hands, memory.setup_of("caboodle").variant) == (True, "kits")
