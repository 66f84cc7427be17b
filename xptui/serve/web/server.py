"""The web server of one campaign. It shares the SSH server's event loop and its guest list."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError
from msgspec import structs

from xptui.core.campaign import Campaign
from xptui.core.host_controls import Web
from xptui.core.sharing.shared_draft import SharedDraft
from xptui.core.sharing.shared_state import Hosted
from xptui.core.sharing.shared_value import SharedValue
from xptui.serve import address
from xptui.serve.guest_list import GuestList
from xptui.serve.web.guards import Admission, guard
from xptui.serve.web.page import Systems
from xptui.serve.web.routes import Routes

_STOP_SECONDS = 2

# A client that does not speak HTTP has been told so, and is no news to the GM.
logging.getLogger("aiohttp.server").addFilter(
    lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
)


class WebServer:
    def __init__(self, guests: GuestList, systems: Systems, settings: Web) -> None:
        self.port, self._public = settings
        self._guests = guests
        self._routes = Routes(guests, systems, self._public, self._follow)
        campaign = guests.campaign
        self._watched: list[tuple[Campaign | SharedValue[Any] | SharedDraft[Any], Callable[[], object]]] = [
            (campaign, self._changed),
            (campaign.shared.approvals, self._changed),
            (campaign.shared.live_turn, self._turn_changed),
        ]

    async def start(self, host: str, hosted: Hosted) -> Hosted:
        """Listen. Open the guest list with what this returns."""
        limits, self._loop = self._guests.limits, asyncio.get_running_loop()
        app = web.Application(client_max_size=limits.request_bytes)
        guard(app, limits, self._public)
        app.add_routes(self._routes.all())
        self._runner = web.AppRunner(
            app,
            access_log=None,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=limits.request_seconds,
            shutdown_timeout=_STOP_SECONDS,
        )
        await self._runner.setup()
        server = self._runner.server
        assert server is not None
        self._routes.warm_up()
        try:
            self._listener = await self._loop.create_server(lambda: Admission(server, limits), host, self.port)
        except OSError as error:
            raise address.refusal(error, host, self.port) from None
        for watched, listener in self._watched:
            watched.watch(listener)
        listening, self.port = address.first_of(each.getsockname() for each in self._listener.sockets)
        self._routes.hosted = structs.replace(hosted, web=self._public or address.web_address(listening, self.port))
        return self._routes.hosted

    async def stop(self) -> None:
        self._listener.close()
        for watched, listener in self._watched:
            watched.unwatch(listener)
        self._routes.table.stop()
        for browser in self._routes.browsers.all:
            browser.close_streams()  # Its page goes on trying, and so comes back with the server.
        await self._runner.cleanup()
        for browser in self._routes.browsers.all:
            browser.disconnect()

    def _follow(self, draft: SharedDraft[Any]) -> None:
        def watch() -> None:
            if (draft, self._draft_changed) not in self._watched and self._listener.is_serving():
                self._watched.append((draft, self._draft_changed))
                draft.watch(self._draft_changed)

        self._soon(watch)

    def _soon(self, work: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(work)

    def _changed(self) -> None:
        self._turn_changed()
        self._soon(lambda: self._routes.tell("all"))

    def _draft_changed(self) -> None:
        self._soon(lambda: self._routes.tell("draft"))

    def _turn_changed(self) -> None:
        self._soon(self._routes.table.follow)
