import pytest

from support.hosting import Club
from tabletui.play.table.clock import Clock
from tabletui.server import hub
from tabletui.server.crier import Pace


@pytest.fixture
async def club(store, monkeypatch):
    for crowd in ("PROMPTLY", "SLOWLY"):
        monkeypatch.setattr(hub, crowd, Pace(0, 0.005))
    club = Club(store)
    monkeypatch.setattr(Clock, "time", lambda _: club.clock.time())
    await club.start()
    yield club
    club.stop()
