"""Drives the app by keyboard, and reads its screen."""

import asyncio

from textual import events
from textual.geometry import Size
from textual.keys import _character_to_key, key_to_character

from xptui.ui.flow import BACKGROUND
from xptui.ui.main_app import MainApp


def typed(text):
    """The keys that spell a text, to pass among others: `press("n", *typed("Mira"), "enter")`."""
    return list(text)


async def press(app, *keys):
    """Send the keys in one burst, as a quick typist would, and wait for all that they set going."""
    await settle(app)
    for key in keys:
        name = _character_to_key(key) if len(key) == 1 and not key.isalnum() else key
        app.post_message(events.Key(name, key if len(key) == 1 else key_to_character(name)))
    await settle(app)


async def settle(app):
    while app.is_running:
        await app.key_queue.drained()
        working = [each for each in app.workers if each.group.startswith(BACKGROUND) and not each.is_finished]
        if not working and not app.message_queue_size:
            break
        await asyncio.sleep(0.005)
    if app.is_running:
        drawn = asyncio.Event()
        app.screen.call_after_refresh(drawn.set)
        await asyncio.wait_for(drawn.wait(), 10)


class Session:
    def __init__(self, seat, screen, size, library):
        self.app = MainApp(seat, library, screen)
        self.size = size
        self.keystrokes = 0
        self._ready, self._done = asyncio.Event(), asyncio.Event()

    async def start(self):
        self._task = asyncio.create_task(self._run())
        await self._or_crash(self._ready.wait())
        await self.press()
        return self

    async def _run(self):
        async with self.app.run_test(size=self.size) as self.pilot:
            self._ready.set()
            await self._done.wait()

    async def _or_crash(self, waiting):
        waiting = asyncio.ensure_future(waiting)
        await asyncio.wait([waiting, self._task], return_when=asyncio.FIRST_COMPLETED)
        if self.app.return_code or self._task.done():
            waiting.cancel()
            await self.stop()
        else:
            await waiting

    async def stop(self):
        self._done.set()
        await self._task
        if self.app.has_campaign:
            self.app.seat.campaign.worker.submit(int).result()

    async def press(self, *keys):
        self.keystrokes += len(keys)
        await self._or_crash(press(self.app, *keys))

    async def resize(self, width, height):
        self.app._driver._size = size = Size(width, height)
        self.app.post_message(events.Resize(size, size))
        while self.app.is_running and self.app.screen._compositor.size != size:
            await asyncio.sleep(0.005)
        await self.press()

    async def type(self, text, *then):
        await self.press(*text, *then)

    @property
    def text(self):
        """What is on the screen: the top dialog, or else the page."""
        with self.app._context():
            return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips()).replace("\xa0", " ")

    @property
    def state(self):
        return self.app.seat.state

    @property
    def entries(self):
        return len(self.app.seat.ledger)
