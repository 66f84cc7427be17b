"""A client's bytes, as the events of its app."""

import asyncio
from codecs import getincrementaldecoder
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from textual import constants, events, messages
from textual._xterm_parser import XTermParser
from textual.message import Message

_ACCEPTED = (
    events.Key,
    events.Paste,
    events.MouseEvent,
    events.AppFocus,
    events.AppBlur,
    messages.TerminalSupportsSynchronizedOutput,
)
"""Not `Resize`: a size comes only by SSH's own message, which is clamped."""

_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_SLICE = 64
_PAUSE = 0.002
_QUIET = 0.5


class Keyboard:
    def __init__(self, limit: int, deliver: Callable[[Message], object], overflowed: Callable[[], object]) -> None:
        self._limit = limit + len(_PASTE_START + _PASTE_END)
        self._deliver = deliver
        self._overflowed = overflowed
        self._waiting = bytearray()
        self._arrived = asyncio.Event()
        self._deaf_until = 0.0
        self._parser = XTermParser()
        self._reset()

    def feed(self, data: bytes) -> None:
        """Past the limit, all that waits is thrown away, with whatever follows it without a break."""
        if monotonic() >= self._deaf_until:
            if self._unfinished + len(self._waiting) + len(data) <= self._limit:
                self._waiting += data
                self._arrived.set()
                return
            self._waiting.clear()
            self._reset()
            self._overflowed()
        self._deaf_until = monotonic() + _QUIET

    async def run(self) -> None:
        try:
            await self._listen()
        finally:
            self._end_input()

    async def _listen(self) -> None:
        while True:
            await self._arrived.wait()
            self._arrived.clear()
            while self._waiting:
                self._parse()
                if self._waiting:
                    await _leave_room()
            # A lone Esc is told from the start of a sequence only by the silence after it.
            with suppress(TimeoutError):
                async with asyncio.timeout(constants.ESCAPE_DELAY + _PAUSE):
                    await self._arrived.wait()
            self._pass_on(list(self._parser.tick()))

    def _parse(self) -> None:
        """Take what waits, until that has made a few events."""
        made = 0
        while self._waiting and made < _SLICE // 4:
            data = bytes(self._waiting[:_SLICE])
            del self._waiting[:_SLICE]
            self._unfinished += len(data)
            # An empty string would tell the parser that the input has ended.
            if text := self._decoder.decode(data):
                try:
                    found = list(self._parser.feed(text))
                except (ValueError, ArithmeticError):
                    self._reset()
                else:
                    made += len(found)
                    self._pass_on(found)

    def _pass_on(self, found: list[Message]) -> None:
        for message in found:
            self._unfinished = 0
            if isinstance(message, _ACCEPTED):
                self._deliver(message)

    def _end_input(self) -> None:
        """Textual caches every parser. One that is left open holds its last key, and by that key the whole app."""
        with suppress(Exception):
            list(self._parser.feed(""))

    def _reset(self) -> None:
        self._end_input()
        self._parser = XTermParser()
        self._decoder = getincrementaldecoder("utf-8")(errors="replace")
        self._unfinished = 0


async def _leave_room() -> None:
    """Let the app take its keys, then wait as long again, so that a flood leaves half the time to everyone else."""
    began = monotonic()
    await asyncio.sleep(_PAUSE)
    await asyncio.sleep(min(1, monotonic() - began))
