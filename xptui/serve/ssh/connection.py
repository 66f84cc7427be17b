"""One connection: how it logs in, and the one terminal that it may then open."""

import asyncio
from secrets import token_hex
from typing import Any, Protocol, TextIO

from asyncssh import DISC_TOO_MANY_CONNECTIONS, SSHKey, SSHServer, SSHServerConnection
from textual.app import App
from textual.driver import Driver

from xptui.core.actor import TABLE, Actor
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.shared_state import Guest
from xptui.serve.join_code import JoinCode
from xptui.serve.limits import Limits
from xptui.serve.ssh.session import Session

_CLOSE_SECONDS = 1


class Listener(Protocol):
    """What a connection needs of its server."""

    code: JoinCode
    limits: Limits
    streams: tuple[TextIO, TextIO]
    connections: set["Connection"]
    guests: list["Connection"]

    def listed(self, fingerprint: str) -> Key | None: ...
    def actor_for(self, key: Key | None) -> Actor | None: ...
    def admit(self, connection: "Connection") -> str | None: ...
    def left(self, connection: "Connection") -> None: ...
    def open_app(self, connection: "Connection", driver: type[Driver]) -> App[Any]: ...


class Connection(SSHServer):
    """asyncssh refuses every kind of forwarding that is not allowed here, and none is."""

    def __init__(self, server: Listener) -> None:
        self.id = token_hex(8)
        self.key: Key | None = None
        self.session: Session | None = None
        self.gone = asyncio.Event()
        self._server = server
        self._actor: Actor | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def guest(self) -> Guest:
        assert self._actor is not None
        return Guest(self.id, self._actor, self._address, self.key.fingerprint if self.key else None)

    def connection_made(self, conn: SSHServerConnection) -> None:
        self._connection = conn
        self._address: str = (conn.get_extra_info("peername") or ("unknown",))[0]
        self._server.connections.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._after(None)
        self.gone.set()
        self._server.left(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: SSHKey) -> bool:
        """This is also asked of a key that is merely offered, so every way in sets who it is afresh."""
        self.key = self._server.listed(key.get_fingerprint())
        self._actor = self._server.actor_for(self.key)
        return self._actor is not None

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(
        self, username: str, lang: str, submethods: str
    ) -> tuple[str, str, str, list[tuple[str, bool]]]:
        barred = self._server.code.barred(self._address)
        advice = "Too many wrong codes. Wait a minute before you try again." if barred else ""
        return "", advice, "en", [("Join code: ", True)]

    def validate_kbdint_response(self, username: str, responses: object) -> bool:
        return (
            isinstance(responses, list | tuple)
            and len(responses) == 1
            and self.validate_password(username, responses[0])
        )

    def password_auth_supported(self) -> bool:
        """The clients on phones and TVs ask for a password before they connect."""
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self.key = None
        self._actor = TABLE if self._server.code.admits(password, self._address) else None
        return self._actor is not None

    def auth_completed(self) -> None:
        if refusal := self._server.admit(self):
            self._connection.disconnect(DISC_TOO_MANY_CONNECTIONS, refusal)
        else:
            self._after(self._server.limits.login_seconds)

    def session_requested(self) -> Session | bool:
        server = self._server
        if self.session or self not in server.guests:
            return False
        self.session = Session(self._open, server.limits, server.streams, self.disconnect)
        return self.session

    def disconnect(self, farewell: str = "") -> None:
        """A client hangs up once its terminal is closed. One that does not is cut off."""
        if self.session:
            self.session.close(farewell)
        self._after(_CLOSE_SECONDS if self.session else 0)

    def _open(self, driver: type[Driver]) -> App[Any]:
        self._after(None)
        return self._server.open_app(self, driver)

    def _after(self, seconds: float | None) -> None:
        """Cut the connection off after so long, in place of any time that was set before."""
        if self._timer:
            self._timer.cancel()
        if seconds is not None and not self.gone.is_set():
            self._timer = asyncio.get_running_loop().call_later(seconds, self._connection.abort)
