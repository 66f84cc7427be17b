"""Server-sent events. Each says only that something has changed, and the page then asks for itself again."""

import asyncio
from contextlib import suppress

from aiohttp import web


class Stream:
    """Changes that come while it is sending become one, so a slow reader costs nothing."""

    def __init__(self) -> None:
        self._due = {"all"}
        """`all`, or for the pages that show them `table` and `draft`. A page that connects has catching up to do."""
        self._wake = asyncio.Event()
        self._closed = False

    def tell(self, what: str) -> None:
        self._due.add(what)
        self._wake.set()

    def close(self) -> None:
        self._closed = True
        self.tell("all")

    async def send(self, request: web.Request, seconds: float) -> web.StreamResponse:
        """Until it is closed or the browser has gone. It beats every so many seconds, so that each end can tell."""
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream", "X-Accel-Buffering": "no"})
        with suppress(ConnectionError, TimeoutError):
            await response.prepare(request)
            while True:
                what, closed = " ".join(self._due) or "beat", self._closed
                self._due.clear()
                self._wake.clear()
                async with asyncio.timeout(seconds):
                    await response.write(f"retry: 1000\ndata: {what}\n\n".encode())
                if closed:
                    break
                with suppress(TimeoutError):
                    async with asyncio.timeout(seconds):
                        await self._wake.wait()
        return response
