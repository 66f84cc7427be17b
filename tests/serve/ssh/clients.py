"""Real SSH clients of a server on loopback, each with a terminal that a test can read."""

import asyncio
from time import monotonic

import asyncssh
import pyte

PATIENCE = 30


async def until(condition, explain=lambda: "It never came true"):
    deadline = monotonic() + PATIENCE
    while not condition():
        assert monotonic() < deadline, explain()
        await asyncio.sleep(0.01)


def new_key(comment="ann@laptop"):
    return asyncssh.generate_private_key("ssh-ed25519", comment)


def public(key):
    return key.export_public_key().decode()


async def connect(port, key=None, code=None, **options):
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username="anyone",
        known_hosts=None,
        config=None,
        agent_path=None,
        gss_host=None,
        client_keys=[key] if key else None,
        password=code,
        **options,
    )


class Client(asyncssh.SSHClientSession):
    def __init__(self, connection, size):
        self.connection = connection
        self.received = bytearray()
        self.closed = False
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._shown = 0

    @classmethod
    async def open(cls, connection, size=(80, 24), asks_for=None, **options):
        client = cls(connection, size)
        client.channel, _ = await connection.create_session(
            lambda: client, term_type="xterm-256color", term_size=asks_for or size, encoding=None, **options
        )
        return client

    def data_received(self, data, datatype):
        self.received += data

    def connection_lost(self, exc):
        self.closed = True

    @property
    def text(self):
        self._stream.feed(bytes(self.received[self._shown :]))
        self._shown = len(self.received)
        return "\n".join(self._screen.display)

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    async def sees(self, *texts):
        await until(lambda: all(text in self.text for text in texts), lambda: f"No {texts} in:\n{self.text}")

    async def press(self, keys, *then):
        self.send(keys)
        await self.sees(*then)

    async def is_shown_out(self, farewell=""):
        """Its terminal is put back as it was, and the farewell is the last thing written there."""
        await until(lambda: self.closed)
        _, restored, after = self.received.rpartition(b"\x1b[?25h\x1b[?1049l")
        assert restored
        assert farewell in after.decode()
