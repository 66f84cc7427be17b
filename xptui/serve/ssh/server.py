"""The SSH server of one campaign: who is let in, and who is there."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from time import time
from typing import Any, TextIO

import asyncssh
from msgspec import structs
from textual.app import App
from textual.driver import Driver

from xptui.core.actor import Actor
from xptui.core.campaign import Campaign
from xptui.core.seat import Seat
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.shared_state import BEAT_SECONDS, Hosted
from xptui.serve import address
from xptui.serve.join_code import JoinCode
from xptui.serve.limits import Limits
from xptui.serve.ssh.connection import Connection

MakeApp = Callable[[Seat, type[Driver]], App[Any]]


class Server:
    def __init__(
        self,
        campaign: Campaign,
        host_key: asyncssh.SSHKey,
        make_app: MakeApp,
        say: Callable[[str], object] = lambda _: None,
        limits: Limits = Limits(),  # noqa: B008
    ) -> None:
        self.campaign = campaign
        self.limits = limits
        self.code = JoinCode(limits)
        self.streams: tuple[TextIO, TextIO] = sys.stdout, sys.stderr
        self.connections: set[Connection] = set()
        self.guests: list[Connection] = []
        """The connections that have logged in, in the order in which they did."""
        self.stopping = asyncio.Event()
        """Set when the GM asks for it to stop."""
        self._host_key = host_key
        self._make_app = make_app
        self._say = say
        self._shared = campaign.shared
        self._apps: set[asyncio.Task[Any]] = set()

    async def start(self, host: str, port: int) -> Hosted:
        """Listen. Port 0 is any that is free."""
        limits = self.limits
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Connection(self),
                server_host_keys=[self._host_key],
                server_version="xptui",
                config=None,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                accept_env=(),
                compression_algs=None,
                # An agent offers each of its keys in turn, and each counts as a try.
                max_auth_tries=30,
                max_startups=limits.logins,
                per_source_max_startups=limits.logins_by_address,
                login_timeout=limits.login_seconds,
                keepalive_interval=limits.keepalive_seconds,
                keepalive_count_max=3,
            )
        except (OSError, UnicodeError) as error:
            raise address.refusal(error if isinstance(error, OSError) else OSError(), host, port) from None
        listening, self.port = min((each[:2] for each in self._listener.get_addresses()), key=lambda at: ":" in at[0])
        self._hosted = Hosted(
            token_hex(8),
            address.join_line(listening, self.port),
            address.is_loopback(listening),
            self._host_key.get_fingerprint(),
            str(self.code),
        )
        self._loop = asyncio.get_running_loop()
        for watched in (self.campaign, self._shared.keyring, self._shared.dismissed):
            watched.watch(self._changed)
        self._shared.hosted.post(self._status())
        self._beat = asyncio.create_task(self._heartbeat())
        return self._hosted

    async def stop(self) -> None:
        """Give every client its terminal back, and wait until all that they asked for is on disk."""
        self._listener.close()
        self._beat.cancel()
        for watched in (self.campaign, self._shared.keyring, self._shared.dismissed):
            watched.unwatch(self._changed)
        connections = list(self.connections)
        for connection in connections:
            connection.disconnect("The GM has stopped hosting.")
        await asyncio.gather(*(each.gone.wait() for each in connections), *self._apps, return_exceptions=True)
        await asyncio.wrap_future(self.campaign.worker.submit(self._post, Hosted()))
        sys.stdout, sys.stderr = self.streams

    def listed(self, fingerprint: str) -> Key | None:
        return self._shared.keyring.read().get(fingerprint)

    def actor_for(self, key: Key | None) -> Actor | None:
        return key.actor(self.campaign.history.state) if key else None

    def admit(self, connection: Connection) -> str | None:
        """Count a connection among the guests, or say why there is no room for it."""
        guest = connection.guest
        alike = sum(each.guest.key == guest.key for each in self.guests)
        most = self.limits.by_key if guest.key else self.limits.by_code
        if len(self.guests) >= self.limits.guests:
            return f"The table is full: {self.limits.guests} may join."
        if alike >= most:
            return f"The table is full: {most} may join by {'one key' if guest.key else 'the code'}."
        self.guests.append(connection)
        self._report(connection, "joined")
        return None

    def left(self, connection: Connection) -> None:
        self.connections.discard(connection)
        if connection in self.guests:
            self.guests.remove(connection)
            self._report(connection, "left")

    def open_app(self, connection: Connection, driver: type[Driver]) -> App[Any]:
        if task := asyncio.current_task():
            self._apps.add(task)
            task.add_done_callback(self._apps.discard)
        return self._make_app(Seat(self.campaign, connection.guest.actor), driver)

    def _changed(self) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._review)

    def _review(self) -> None:
        """Disconnect whoever no longer has the right to be here."""
        dismissed = self._shared.dismissed.read().ids
        ring = self._shared.keyring.read()
        if self._hosted.id in dismissed:
            self.stopping.set()
        for connection in self.guests:
            key = connection.key
            now = ring.get(key.fingerprint) if key else None
            if connection.id in dismissed:
                connection.disconnect("The GM has dropped this connection.")
            elif key and not (now and (now.role, now.character) == (key.role, key.character) and self.actor_for(now)):
                connection.disconnect("The GM has removed or changed this key.")

    def _report(self, connection: Connection, what: str) -> None:
        guest = connection.guest
        self._say(f"{guest.actor.name} {what} ({guest.actor.role}, from {guest.address}).")
        self.campaign.worker.submit(self._post, self._status())

    def _status(self) -> Hosted:
        return structs.replace(self._hosted, guests=tuple(each.guest for each in self.guests), beat=int(time()))

    def _post(self, status: Hosted) -> None:
        """Of two servers of one campaign, the later is the one that the GM's app shows."""
        posted = self._shared.hosted.read()
        if posted.id == self._hosted.id or not posted.live:
            self._shared.hosted.post(status)

    async def _heartbeat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.campaign.worker.submit(self._post, self._status())
