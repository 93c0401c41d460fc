"""The joiner of a live game, for the tests that have a fixture `host`."""

import pytest

from tests.support.live import Tunnel, new_joiner, running


@pytest.fixture
async def tunnel(host):
    async with Tunnel(host.invitation) as tunnel:
        yield tunnel


@pytest.fixture
def join(desk):
    def start(invitation, folder="joiner"):
        return running(new_joiner(invitation, desk / folder / "games"))

    return start


@pytest.fixture
async def joiner(tunnel, join):
    async with join(tunnel.invitation) as joiner:
        yield joiner
