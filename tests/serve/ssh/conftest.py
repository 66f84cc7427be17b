import pytest

from tests.helpers import add
from tests.serve.ssh.clients import Client, connect, new_key, public
from xptui.core.host_controls import HostControls
from xptui.serve.guest_list import GuestList
from xptui.serve.limits import Limits
from xptui.serve.ssh.server import Server


class Hosting:
    """A server on loopback, and its clients."""

    def __init__(self, gm):
        self.gm, self.controls = gm, HostControls(gm)
        self.server = None
        self.apps, self.said, self.connections = [], [], []

    async def start(self, make_app, **limits):
        def kept(visitor, driver):
            self.apps.append(make_app(visitor, driver))
            return self.apps[-1]

        self.guests = GuestList(self.gm.campaign, self.said.append, Limits(**limits))
        self.server = Server(self.guests, new_key(), kept)
        self.hosted = await self.server.start("127.0.0.1", 0)
        self.guests.open(self.hosted)
        return self

    def key(self, role, character=None):
        key = new_key()
        self.controls.add_key(public(key), role, character)
        return key

    async def connect(self, key=None, code=None, **options):
        self.connections.append(await connect(self.server.port, key, code, **options))
        return self.connections[-1]

    async def join(self, key=None, code=None, **options):
        """By the join code, unless given a key or another code."""
        return await Client.open(await self.connect(key, code or (None if key else self.hosted.code)), **options)

    async def stop(self):
        for connection in self.connections:
            connection.abort()
        if self.server:
            await self.server.stop()
            await self.guests.close()


@pytest.fixture
async def hosting(gm):
    hosting = Hosting(gm)
    yield hosting
    await hosting.stop()


@pytest.fixture
def mira(gm):
    return add(gm, "Mira", player="Ann")
