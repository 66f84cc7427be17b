"""Who is at one campaign's table, by whichever kind of client, and whether they still may be."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import time

from msgspec import structs

from xptui.core.campaign import Campaign
from xptui.core.sharing.codes import BROWSER, INVITATION
from xptui.core.sharing.shared_state import BEAT_SECONDS, Hosted
from xptui.core.views.requests import headline
from xptui.serve.join_code import JoinCode
from xptui.serve.limits import Limits
from xptui.serve.visitor import Client, Visitor

_REMOVED = {INVITATION: "withdrawn this invitation", BROWSER: "signed this browser out"}


class GuestList:
    def __init__(
        self,
        campaign: Campaign,
        log: Callable[[str], object] = lambda _: None,
        limits: Limits = Limits(),  # noqa: B008
    ) -> None:
        self.campaign = campaign
        self.limits = limits
        self.code = JoinCode(limits)
        self.present: list[Visitor] = []
        """Those who have logged in, in the order in which they did."""
        self.stopping = asyncio.Event()
        """Set when the GM asks for the server to stop."""
        self._log = log
        self._logged: set[str] = set()
        self._shared = shared = campaign.shared
        self._watched = (campaign, shared.keyring, shared.dismissed, shared.approvals)

    def open(self, hosted: Hosted) -> None:
        """Tell the GM's app how to join, and from now on follow what the GM decides."""
        self._hosted = hosted
        self._loop = asyncio.get_running_loop()
        for watched in self._watched:
            watched.watch(self._changed)
        self._shared.hosted.post(self._status())
        self._beat = asyncio.create_task(self._heartbeat())

    async def close(self) -> None:
        """Call it once the clients have gone. It waits until all that they asked for is on disk."""
        self._beat.cancel()
        for watched in self._watched:
            watched.unwatch(self._changed)
        await asyncio.wrap_future(self.campaign.worker.submit(self._post, Hosted()))

    def visitor(self, client: Client, address: str) -> Visitor:
        return Visitor(client, address, self.campaign, self.code, self._changed)

    def admit(self, visitor: Visitor) -> str | None:
        """Count in someone who has logged in, or say why there is no room for them."""
        key = visitor.guest.key
        alike = sum(each.guest.key == key for each in self.present)
        most = self.limits.by_key if key else self.limits.by_code
        if len(self.present) >= self.limits.guests:
            return f"The table is full: {self.limits.guests} may join."
        if alike >= most:
            return f"The table is full: {most} may join by {'one key' if key else 'the code'}."
        self.present.append(visitor)
        self._report(visitor, "joined")
        self._changed()  # What let them in may have been removed meanwhile.
        return None

    def leave(self, visitor: Visitor) -> None:
        if visitor in self.present:
            self.present.remove(visitor)
            visitor.give_up_claim()
            self._report(visitor, "left")

    def review(self, visitor: Visitor) -> None:
        """Disconnect them if they no longer have the right to be here, and follow a change of characters."""
        state = self.campaign.history.state
        was, now = visitor.guest.actor, visitor.actor_by(visitor.fingerprint)
        if visitor.id in self._shared.dismissed.read().ids:
            visitor.client.disconnect("The GM has dropped this connection.")
        elif now and now.role == "player" and not was.is_gm:
            if now.characters != was.characters:
                visitor.actor, visitor.listed = now, True
                self._report(visitor, f"plays {', '.join(map(state.name_of, now.characters))}")
                visitor.client.start_again()
        elif visitor.listed and not (now and now.role == was.role):
            kind = (visitor.fingerprint or "").partition(":")[0] + ":"
            visitor.client.disconnect(f"The GM has {_REMOVED.get(kind, 'removed or changed this key')}.")

    def _changed(self) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._review_all)

    def _review_all(self) -> None:
        if self._hosted.id in self._shared.dismissed.read().ids:
            self.stopping.set()
        self._log_requests()
        for visitor in list(self.present):
            self.review(visitor)

    def _log_requests(self) -> None:
        """The GM may have no app open, or have another campaign in it."""
        waiting = self._shared.approvals.read().waiting
        for each in waiting:
            if each.id not in self._logged:
                self._log(f"{headline(each, self.campaign.history.state)}. Open the campaign to answer.")
        self._logged = {each.id for each in waiting}

    def _report(self, visitor: Visitor, what: str) -> None:
        guest = visitor.guest
        self._log(f"{guest.actor.name} {what} ({guest.actor.role}, from {guest.address}).")
        self.campaign.worker.submit(self._post, self._status())

    def _status(self) -> Hosted:
        return structs.replace(self._hosted, guests=tuple(each.guest for each in self.present), beat=int(time()))

    def _post(self, status: Hosted) -> None:
        """Of two servers of one campaign, the later is the one that the GM's app shows."""
        posted = self._shared.hosted.read()
        if posted.id == self._hosted.id or not posted.live:
            self._shared.hosted.post(status)

    async def _heartbeat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.campaign.worker.submit(self._post, self._status())
