"""One connection: how it logs in, and the one terminal that it may then open."""

import asyncio
from contextlib import suppress
from typing import Any, Protocol, TextIO

from asyncssh import (
    DISC_NO_MORE_AUTH_METHODS_AVAILABLE,
    DISC_TOO_MANY_CONNECTIONS,
    SSHKey,
    SSHServer,
    SSHServerConnection,
)
from textual.app import App
from textual.driver import Driver

from xptui.common.refusal import Refused
from xptui.common.text import MAX_NAME, clean
from xptui.core.sharing.public_keys import read_key
from xptui.serve.guest_list import GuestList
from xptui.serve.join_code import BARRED
from xptui.serve.ssh.session import Session
from xptui.serve.visitor import Visitor

_CLOSE_SECONDS = 1


class Listener(Protocol):
    """What a connection needs of its server."""

    guests: GuestList
    streams: tuple[TextIO, TextIO]
    connections: set["Connection"]

    def open_app(self, visitor: Visitor, driver: type[Driver]) -> App[Any]: ...


class Connection(SSHServer):
    """asyncssh refuses every kind of forwarding that is not allowed here, and none is."""

    def __init__(self, server: Listener) -> None:
        self.session: Session | None = None
        self.gone = asyncio.Event()
        self._server = server
        self._guests = server.guests
        self._offered = ""
        self._unlisted: str | None = None
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection = conn
        self._visitor = self._guests.visitor(self, (conn.get_extra_info("peername") or ("unknown",))[0])
        self._server.connections.add(self)
        # asyncssh tells a server which key is offered, but has no call for when its signature has been checked.
        self._check_key, conn.validate_public_key = conn.validate_public_key, self._log_in_by_key  # type: ignore[method-assign]

    def connection_lost(self, exc: Exception | None) -> None:
        self._after(None)
        self.gone.set()
        self._server.connections.discard(self)
        self._guests.leave(self._visitor)

    def begin_auth(self, username: str) -> bool:
        self._visitor.name = clean(username)[:MAX_NAME]
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        """Whether to have the client prove that it holds this key. That alone lets no one in.

        Of those that are not listed only the first is worth a passphrase, to be remembered, and none a touch.
        """
        self._offered = key.get_fingerprint()
        if self._visitor.actor_by(self._offered):
            return True
        if self._unlisted is None and not key.get_algorithm().startswith("sk-"):
            with suppress(Refused):  # It is too weak to be listed.
                self._unlisted, _ = read_key(key.export_public_key().decode())
        return self._offered == self._unlisted

    async def _log_in_by_key(self, username: str, alg: bytes, key_data: bytes, msg: bytes, signature: bytes) -> bool:
        """With no `msg`, the client only asks whether it should sign."""
        self._offered = ""
        if not (await self._check_key(username, alg, key_data, msg, signature) and self._offered):
            return False
        return not msg or self._visitor.log_in_by_key(self._offered)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        return "", BARRED if self._guests.code.barred(self._visitor.address) else "", "en", [("Join code: ", True)]

    async def validate_kbdint_response(self, username: str, responses: object) -> bool:
        return (
            isinstance(responses, list | tuple)
            and len(responses) == 1
            and await self.validate_password(username, responses[0])
        )

    def password_auth_supported(self) -> bool:
        """The clients on phones and TVs ask for a password before they connect."""
        return True

    async def validate_password(self, username: str, password: str) -> bool:
        return await self._visitor.log_in_by_code(password)

    def auth_completed(self) -> None:
        if self._visitor.actor is None:
            self._connection.disconnect(DISC_NO_MORE_AUTH_METHODS_AVAILABLE, "That key is not listed.")
        elif refusal := self._guests.admit(self._visitor):
            self._connection.disconnect(DISC_TOO_MANY_CONNECTIONS, refusal)
        else:
            self._after(self._guests.limits.login_seconds)

    def session_requested(self) -> Session | bool:
        if self.session or self._visitor not in self._guests.present:
            return False
        self.session = Session(self._open, self._guests.limits, self._server.streams, self.disconnect)
        return self.session

    def disconnect(self, farewell: str = "") -> None:
        """A client hangs up once its terminal is closed. One that does not is cut off."""
        if self.session:
            self.session.close(farewell)
        self._after(_CLOSE_SECONDS if self.session else 0)

    def start_again(self) -> None:
        if self.session:
            self.session.start_again()

    def _open(self, driver: type[Driver]) -> App[Any]:
        self._after(None)
        return self._server.open_app(self._visitor, driver)

    def _after(self, seconds: float | None) -> None:
        """Cut the connection off after so long, in place of any time that was set before."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None and not self.gone.is_set():
            self._timer = asyncio.get_running_loop().call_later(seconds, self._connection.abort)
