"""What the people at a campaign share beside its ledger."""

from time import time
from typing import Any, TypeVar

from msgspec import Struct

from xptui.core.actor import Actor
from xptui.core.sharing.approvals import Approvals
from xptui.core.sharing.credentials import Keyring
from xptui.core.sharing.live_turn import LiveTurn
from xptui.core.sharing.shared_draft import SharedDraft
from xptui.core.sharing.shared_value import OpenCampaign, SharedValue

T = TypeVar("T")

BEAT_SECONDS = 5
"""How often a server says that it is still there."""


class Guest(Struct, frozen=True):
    id: str
    actor: Actor
    address: str
    key: str | None
    """The fingerprint of the key or the invitation that lets them in. None if it was the join code."""


class Hosted(Struct, frozen=True):
    """A server's status, as it reports it."""

    id: str = ""
    join: str = ""
    """The command line that joins it."""
    loopback: bool = True
    fingerprint: str = ""
    code: str = ""
    guests: tuple[Guest, ...] = ()
    beat: int = 0
    web: str = ""
    """The address of its web pages, if it serves any."""

    def link(self, code: str) -> str:
        """A browser that opens it joins by this code. What follows `#` is in no request, and so in no proxy's log."""
        return f"{self.web}/join#{code}" if self.web else ""

    @property
    def live(self) -> bool:
        return abs(time() - self.beat) < 3 * BEAT_SECONDS


class Dismissed(Struct, frozen=True):
    """The ids of the guests that the GM has dropped lately, and of the servers that the GM has stopped."""

    ids: tuple[str, ...] = ()


class SharedState:
    def __init__(self, campaign: OpenCampaign) -> None:
        self.approvals = SharedValue(campaign, "desk", Approvals)  # The name under which 0.1.0 kept it.
        self.live_turn = SharedValue(campaign, "turn", LiveTurn)
        self.keyring = SharedValue(campaign, "keys", Keyring)
        self.hosted = SharedValue(campaign, "hosted", Hosted)
        self.dismissed = SharedValue(campaign, "dismissed", Dismissed)
        self._campaign = campaign
        self._drafts: dict[str, SharedDraft[Any]] = {}

    def draft(self, key: str, type: type[T]) -> SharedDraft[T]:
        """The same object for every seat in this process."""
        return self._drafts.setdefault(key, SharedDraft(self._campaign, key, type))
