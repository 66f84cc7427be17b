"""The GM's control of who joins the campaign, and of what players may do there."""

from collections.abc import Callable
from typing import Protocol

from msgspec import structs

from xptui.common.refusal import require
from xptui.core.actor import Role
from xptui.core.seat import Seat
from xptui.core.sharing.credentials import Key, listing
from xptui.core.sharing.shared_state import Dismissed, Hosted

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
PORT = 2222

_REMEMBERED = 100


class Host(Protocol):
    """What the app needs in order to serve its campaign. `cli` hands one over."""

    @property
    def running(self) -> bool:
        """Whether what it started is still there."""

    def start(self, campaign: str, address: str, port: int, ended: Callable[[], object]) -> None:
        """Return once it is listening, or raise `Refused`. `ended` is called, on any thread, when it has stopped."""

    def stop(self) -> None:
        """Stop what was started, if anything."""


class HostControls:
    def __init__(self, seat: Seat) -> None:
        require(seat.actor.is_gm, "Only the GM can do that.")
        self._seat = seat
        self._shared = seat.campaign.shared

    @property
    def keys(self) -> tuple[Key, ...]:
        return self._shared.keyring.read().keys

    def add_key(self, line: str, role: Role, character: str | None = None) -> Key:
        key = listing(line, role, character, self._seat.state)
        self._shared.keyring.change(lambda ring: ring.plus(key))
        return key

    def find_key(self, words: str) -> Key:
        return self._shared.keyring.read().matching(words, self._seat.state)

    def remove_key(self, key: Key) -> None:
        """Whoever is connected by it is dropped."""
        self._shared.keyring.change(lambda ring: ring.without(key))

    @property
    def hosted(self) -> Hosted | None:
        """The server that has this campaign open, whichever program started it."""
        hosted = self._shared.hosted.read()
        return hosted if hosted.live else None

    def forget_server(self) -> None:
        """A server that was killed could not say so itself."""
        self._shared.hosted.post(Hosted())

    def dismiss(self, id: str) -> None:
        """Drop a guest, or stop a server."""
        self._shared.dismissed.change(lambda known: Dismissed((*known.ids, id)[-_REMEMBERED:]))

    def lock_spending(self, locked: bool) -> None:
        self._shared.approvals.change(lambda approvals: structs.replace(approvals, locked=locked))

    def turn_down(self, request: str) -> None:
        self._shared.approvals.change(lambda approvals: approvals.settled(request, allowed=False))
