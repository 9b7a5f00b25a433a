"""A player's own games, when a plug-in fails or has gone."""

import pytest

from support.games import begin, step
from support.plugins import Pig, install
from tabletui import replace
from tabletui.core.game import GameFault
from tabletui.core.registry import GAMES


def test_a_daily_game_that_has_gone_is_not_counted(session, monkeypatch):
    client = session.client
    install(monkeypatch, Pig)
    client.games.begin(client.daily.todays_game("pig")).resign(0)
    assert client.daily.summary().startswith("3 to play")
    monkeypatch.delitem(GAMES, "pig")
    assert client.daily.summary().startswith("3 to play")


def test_a_game_whose_plugin_cannot_judge_it_can_still_be_deleted(session, store, monkeypatch):
    class Unimaginative(Pig):
        about = replace(Pig.about, id="unimaginative")

        def imagine(self, view, chance):
            raise KeyError("seed")

    install(monkeypatch, Unimaginative)
    table = begin(store, "unimaginative", seed=None)
    while table.view(None).turns_played < 6:
        step(table, "random")
    with pytest.raises(GameFault, match="KeyError"):
        table.game.judges.outlook(table.view(0), table.chance())
    session.client.games.delete(table.saved.id)
    assert not session.client.games.listed()
