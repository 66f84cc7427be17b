"""What the people at a campaign share beside its ledger."""

from time import time
from typing import TYPE_CHECKING

from msgspec import Struct

from xptui.campaign.actor import Actor
from xptui.campaign.desk import Desk
from xptui.campaign.keys import Keyring
from xptui.campaign.notice import Notice
from xptui.campaign.spotlight import Spotlight

if TYPE_CHECKING:
    from xptui.campaign.campaign import Campaign

BEAT_SECONDS = 5
"""How often a server says that it is still there."""


class Guest(Struct, frozen=True):
    id: str
    actor: Actor
    address: str
    key: str | None
    """The fingerprint of the key that let them in. None if it was the join code."""


class Hosted(Struct, frozen=True):
    """A server's account of itself."""

    id: str = ""
    join: str = ""
    """The command line that joins it."""
    loopback: bool = True
    fingerprint: str = ""
    code: str = ""
    guests: tuple[Guest, ...] = ()
    beat: int = 0

    @property
    def live(self) -> bool:
        return abs(time() - self.beat) < 3 * BEAT_SECONDS


class Dismissed(Struct, frozen=True):
    """The ids of the guests that the GM has dropped lately, and of the servers that the GM has stopped."""

    ids: tuple[str, ...] = ()


class Room:
    def __init__(self, campaign: "Campaign") -> None:
        self.desk = Notice(campaign, "desk", Desk)
        self.spotlight = Notice(campaign, "spotlight", Spotlight)
        self.keyring = Notice(campaign, "keys", Keyring)
        self.hosted = Notice(campaign, "hosted", Hosted)
        self.dismissed = Notice(campaign, "dismissed", Dismissed)
