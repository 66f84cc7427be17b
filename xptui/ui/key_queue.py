"""Keeps typed-ahead keys in order.

Textual sends each key to whatever has the focus as it arrives, even if the key before it is about to open a dialog
or is still being saved. A quick typist or a slow link would then type a name into the wrong screen.
"""

import asyncio
from collections import deque
from time import monotonic
from typing import Any

from textual.app import App
from textual.events import Event, Key
from textual.message_pump import MessagePump

_PAINT_FIRST = 0.02
"""Seconds for which a lone key is left to be drawn before the queue checks on it."""


class KeyQueue:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self.last_key: float | None = None
        """When one was last pressed, by the monotonic clock."""
        self._waiting: deque[Event] = deque()
        self._passing: Event | None = None
        self._task: asyncio.Task[None] | None = None
        self._more = asyncio.Event()
        self._free = asyncio.Event()
        self._free.set()
        self._holds = 0
        self._settling = asyncio.Lock()

    def admits(self, event: Event) -> bool:
        """Whether a key may be handled now. If not, it is posted again when its turn comes."""
        if event is self._passing:
            return True
        self.last_key = monotonic()
        busy = self._task is not None
        if busy or self._holds:
            self._waiting.append(event)
            self._more.set()
        if not busy:
            self._task = asyncio.create_task(self._feed())
        return not self._waiting

    def hold(self, change: int) -> None:
        """Keys wait while the count of holds is above zero."""
        self._holds += change
        if self._holds > 0:
            self._free.clear()
        else:
            self._free.set()

    def interruption(self, *keys: str) -> str | None:
        """The first of these that waits, if any. All that waits is then dropped: it was typed for another outcome."""
        found = next((each.key for each in self._waiting if isinstance(each, Key) and each.key in keys), None)
        if found:
            self._waiting.clear()
        return found

    async def drained(self) -> None:
        """Wait until every key so far has had its whole effect."""
        await self._settle()
        while self._task:
            self._more.set()
            await asyncio.wait([self._task])
            await self._settle()

    async def _feed(self) -> None:
        try:
            if not self._waiting:
                self._more.clear()
                timer = asyncio.get_running_loop().call_later(_PAINT_FIRST, self._more.set)
                await self._more.wait()
                timer.cancel()
            await self._settle()
            while self._waiting and self._app.is_running:
                self._passing = self._waiting.popleft()
                self._app.post_message(self._passing)
                await _passed(self._app)
                await self._settle()
        finally:
            self._task = None

    async def _settle(self) -> None:
        # Two at once would each take the other's probes for work still to be done, and never end.
        async with self._settling:
            await self._until_idle()

    async def _until_idle(self) -> None:
        app, before = self._app, None
        while app.is_running and app.screen_stack and before != (now := (app.screen, app.focused)):
            before = now
            for node in (app.focused or app.screen).ancestors_with_self:
                await _passed(node)
            await asyncio.sleep(0)
            if self._holds > 0:
                await self._free.wait()
                before = None
            elif any(node.message_queue_size for node in (app.focused or app).ancestors_with_self):
                before = None


async def _passed(node: MessagePump) -> None:
    """Wait until a node has handled all that it has been sent, or has closed."""
    reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    # In a lambda, since Textual looks up the signature of what it calls, which is slow for a built-in.
    if node.is_attached and node.is_running and node.call_later(lambda: reached.set_result(None)):
        closed = [] if isinstance(node, App) else [node.task]
        await asyncio.wait([reached, *closed], timeout=2, return_when=asyncio.FIRST_COMPLETED)
