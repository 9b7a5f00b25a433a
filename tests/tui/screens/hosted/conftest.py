import pytest

from support.hosting import Club
from tabletui.play.table.clock import Clock
from tabletui.server import crier


@pytest.fixture
async def club(store, monkeypatch):
    club = Club(store)
    monkeypatch.setattr(crier, "BETWEEN_ROUNDS", 0.005)
    monkeypatch.setattr(Clock, "time", lambda _: club.clock.time())
    await club.start()
    yield club
    club.stop()
