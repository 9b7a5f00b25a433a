from contextlib import AsyncExitStack

import pytest

from support.hosting import Club
from support.web import Pages


@pytest.fixture
async def unstarted(store):
    club = Club(store)
    await club.start()
    async with AsyncExitStack() as stack:
        yield Pages(club, stack)
    club.stop()


@pytest.fixture
async def pages(unstarted):
    return await unstarted.start()
