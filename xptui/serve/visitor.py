"""One client of any kind: what it has shown in order to get in, and so who it is."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from typing import Protocol

from xptui.common.refusal import Refused, require
from xptui.core.actor import TABLE, Actor
from xptui.core.campaign import Campaign
from xptui.core.sharing import codes
from xptui.core.sharing.approvals import Claim
from xptui.core.sharing.credentials import Key
from xptui.core.sharing.shared_state import Guest
from xptui.serve.join_code import BARRED, JoinCode


class Client(Protocol):
    """The far end: a terminal, or a browser."""

    def disconnect(self, farewell: str = "") -> None: ...

    def start_again(self) -> None:
        """The visitor's `actor` has changed. Show them what they may see now."""


class Visitor:
    """It is used on the server's event loop alone."""

    def __init__(
        self, client: Client, address: str, campaign: Campaign, code: JoinCode, changed: Callable[[], object]
    ) -> None:
        self.id = token_hex(8)
        self.client = client
        self.address = address
        self.campaign = campaign
        self.name = ""
        """What the client calls its user. It helps the GM to tell people apart, and proves nothing."""
        self.actor: Actor | None = None
        """None until it has logged in."""
        self.fingerprint: str | None = None
        """Of the key or the invitation that it has proved that it holds, whether or not that is listed."""
        self.listed = False
        """Whether that is what lets it in. If not, the join code does."""
        self.new_code = ""
        self._claimed = False
        self._code = code
        self._changed = changed
        self._shared = campaign.shared

    @property
    def guest(self) -> Guest:
        assert self.actor is not None
        return Guest(self.id, self.actor, self.address, self.fingerprint if self.listed else None)

    def actor_by(self, fingerprint: str | None) -> Actor | None:
        return self._shared.keyring.read().actor(fingerprint, self.campaign.history.state)

    def log_in_by_key(self, fingerprint: str) -> bool:
        """The caller has checked that the client holds this key. One that is not listed is noted, for later."""
        actor = self.actor_by(fingerprint)
        if actor or not self.fingerprint:
            self.fingerprint, self.actor, self.listed = fingerprint, actor, actor is not None
        return actor is not None

    async def log_in_by_code(self, typed: str) -> bool:
        """By the join code, or by an invitation."""
        invitation = codes.fingerprint_of(typed)
        invited = self.actor_by(invitation) is not None
        if not self._code.admits(typed, self.address, invited):
            return False
        if invited:
            with suppress(Refused):  # The invitation is as good as a key that could not be listed.
                await self._remember(invitation)
            self.fingerprint = self.fingerprint if self.actor_by(self.fingerprint) else invitation
        self.actor, self.listed = self.actor_by(self.fingerprint) if invited else TABLE, invited
        return self.actor is not None

    async def use_invitation(self, typed: str) -> None:
        require(not self._code.barred(self.address), BARRED, "code")
        invitation = codes.fingerprint_of(typed)
        invited = self.actor_by(invitation) is not None
        self._code.admits(typed, self.address, invited)
        require(invited, "That is not an invitation, or the GM has withdrawn it.", "code")
        if self.new_code and not self.listed:
            self.fingerprint, self.new_code = None, ""
            self.give_up_claim()
        await self._remember(invitation)
        self.fingerprint = self.fingerprint or invitation
        self._changed()

    async def ask_to_play(self, character: str) -> str:
        """A yes lists the client's key. A client with none gets an invitation, by which it can come back."""
        assert self.actor is not None
        played = self.campaign.history.state.seen_by(TABLE).character(character)
        require(not self.actor.runs(character), f"You play {played.name} already.")
        if not self.fingerprint:
            self.new_code = codes.new_invitation()
            self.fingerprint = codes.fingerprint_of(self.new_code)
        who = self.actor.name if self.actor.role == "player" else self.name or "Someone"
        key = Key(self.fingerprint, "player", character, self.name)
        claim, self._claimed = Claim(token_hex(8), self.id, who, self.address, key), True
        await self._write(lambda: self._shared.approvals.change(lambda waiting: waiting.claiming(claim)))
        return claim.id

    def give_up_claim(self) -> None:
        if self._claimed:
            self.campaign.worker.submit(self._shared.approvals.change, lambda waiting: waiting.unclaimed(self.id))

    async def _remember(self, invitation: str) -> None:
        if own := self.fingerprint:
            keyring = self._shared.keyring
            await self._write(lambda: keyring.change(lambda ring: ring.remembering(invitation, own, self.name)))

    async def _write(self, work: Callable[[], object]) -> None:
        await asyncio.wrap_future(self.campaign.worker.submit(work))
