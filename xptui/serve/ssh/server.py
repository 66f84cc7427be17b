"""The SSH server of one campaign."""

import asyncio
import sys
from collections.abc import Callable
from secrets import token_hex
from typing import Any, TextIO

import asyncssh
from textual.app import App
from textual.driver import Driver

from xptui.core.sharing.shared_state import Hosted
from xptui.serve import address
from xptui.serve.guest_list import GuestList
from xptui.serve.ssh.connection import Connection
from xptui.serve.visitor import Visitor

MakeApp = Callable[[Visitor, type[Driver]], App[Any]]


class Server:
    def __init__(self, guests: GuestList, host_key: asyncssh.SSHKey, make_app: MakeApp) -> None:
        self.guests = guests
        self.streams: tuple[TextIO, TextIO] = sys.stdout, sys.stderr
        self.connections: set[Connection] = set()
        self._host_key = host_key
        self._make_app = make_app
        self._apps: set[asyncio.Task[Any]] = set()

    async def start(self, host: str, port: int) -> Hosted:
        """Listen. Port 0 is any that is free. Open the guest list with what this returns."""
        limits = self.guests.limits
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
        listening, self.port = address.first_of(self._listener.get_addresses())
        return Hosted(
            token_hex(8),
            address.join_line(listening, self.port),
            address.is_loopback(listening),
            self._host_key.get_fingerprint(),
            str(self.guests.code),
        )

    async def stop(self) -> None:
        """Give every client its terminal back."""
        self._listener.close()
        connections = list(self.connections)
        for connection in connections:
            connection.disconnect("The GM has stopped hosting.")
        await asyncio.gather(*(each.gone.wait() for each in connections), *self._apps, return_exceptions=True)
        sys.stdout, sys.stderr = self.streams

    def open_app(self, visitor: Visitor, driver: type[Driver]) -> App[Any]:
        if (task := asyncio.current_task()) and task not in self._apps:
            self._apps.add(task)
            task.add_done_callback(self._apps.discard)
        return self._make_app(visitor, driver)
