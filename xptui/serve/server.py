"""The SSH server of one campaign: who is let in, and who is there."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from secrets import token_hex
from time import time
from typing import Any

import asyncssh
from msgspec import structs
from textual.app import App
from textual.driver import Driver

from xptui.campaign.actor import Actor
from xptui.campaign.campaign import Campaign
from xptui.campaign.keys import Key
from xptui.campaign.room import BEAT_SECONDS, Hosted
from xptui.campaign.seat import Seat
from xptui.serve import address
from xptui.serve.join_code import JoinCode
from xptui.serve.limits import Limits
from xptui.serve.visit import Visit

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
        self.streams = sys.stdout, sys.stderr
        self.visits: set[Visit] = set()
        self.guests: list[Visit] = []
        """The visits that have logged in, in the order in which they did."""
        self.stopping = asyncio.Event()
        """Set when the GM asks for it to stop."""
        self._host_key = host_key
        self._make_app = make_app
        self._say = say
        self._room = campaign.room
        self._apps: set[asyncio.Task[Any]] = set()

    async def start(self, host: str, port: int) -> Hosted:
        """Listen. Port 0 is any that is free."""
        limits = self.limits
        try:
            self._listener = await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Visit(self),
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
        for watched in (self.campaign, self._room.keyring, self._room.dismissed):
            watched.watch(self._changed)
        self._room.hosted.post(self._account())
        self._beat = asyncio.create_task(self._keep_beating())
        return self._hosted

    async def stop(self) -> None:
        """Give every client its terminal back, and wait until all that they asked for is on disk."""
        self._listener.close()
        self._beat.cancel()
        for watched in (self.campaign, self._room.keyring, self._room.dismissed):
            watched.unwatch(self._changed)
        visits = list(self.visits)
        for visit in visits:
            visit.show_out("The GM has stopped hosting.")
        await asyncio.gather(*(visit.gone.wait() for visit in visits), *self._apps, return_exceptions=True)
        await asyncio.wrap_future(self.campaign.worker.submit(self._post, Hosted()))
        sys.stdout, sys.stderr = self.streams

    def listed(self, fingerprint: str) -> Key | None:
        return self._room.keyring.read().get(fingerprint)

    def actor_for(self, key: Key | None) -> Actor | None:
        return key.actor(self.campaign.history.state) if key else None

    def admit(self, visit: Visit) -> str | None:
        """Count a visit among the guests, or say why there is no room for it."""
        guest = visit.guest
        alike = sum(each.guest.key == guest.key for each in self.guests)
        most = self.limits.by_key if guest.key else self.limits.by_code
        if len(self.guests) >= self.limits.guests:
            return f"The table is full: it seats {self.limits.guests}."
        if alike >= most:
            return f"The table is full: {most} may join by {'one key' if guest.key else 'the code'}."
        self.guests.append(visit)
        self._tell(visit, "joined")
        return None

    def left(self, visit: Visit) -> None:
        self.visits.discard(visit)
        if visit in self.guests:
            self.guests.remove(visit)
            self._tell(visit, "left")

    def open_app(self, visit: Visit, driver: type[Driver]) -> App[Any]:
        if task := asyncio.current_task():
            self._apps.add(task)
            task.add_done_callback(self._apps.discard)
        return self._make_app(Seat(self.campaign, visit.guest.actor), driver)

    def _changed(self) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._review)

    def _review(self) -> None:
        """Show out whoever no longer has the right to be here."""
        dismissed = self._room.dismissed.read().ids
        ring = self._room.keyring.read()
        if self._hosted.id in dismissed:
            self.stopping.set()
        for visit in self.guests:
            key = visit.key
            now = ring.get(key.fingerprint) if key else None
            if visit.id in dismissed:
                visit.show_out("The GM has dropped this connection.")
            elif key and not (now and (now.role, now.character) == (key.role, key.character) and self.actor_for(now)):
                visit.show_out("The GM has removed or changed this key.")

    def _tell(self, visit: Visit, what: str) -> None:
        guest = visit.guest
        self._say(f"{guest.actor.name} {what} ({guest.actor.role}, from {guest.address}).")
        self.campaign.worker.submit(self._post, self._account())

    def _account(self) -> Hosted:
        return structs.replace(self._hosted, guests=tuple(each.guest for each in self.guests), beat=int(time()))

    def _post(self, account: Hosted) -> None:
        """Of two servers of one campaign, the later is the one that the GM's app shows."""
        posted = self._room.hosted.read()
        if posted.id == self._hosted.id or not posted.live:
            self._room.hosted.post(account)

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.campaign.worker.submit(self._post, self._account())
