"""One client's terminal, and the app that runs in it."""

import asyncio
import traceback
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from typing import Any, TextIO

from asyncssh import SSHServerChannel, SSHServerSession
from rich.console import Console
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size

from xptui.serve.limits import Limits
from xptui.serve.ssh.driver import ENTER, LEAVE, SSHDriver
from xptui.serve.ssh.keyboard import Keyboard
from xptui.ui.colours import has_256_colours, in_256_colours

_CRASHED = "Something went wrong on this screen. Nothing is lost: join again to carry on."
_STOP_SECONDS = 2


class Session(SSHServerSession[bytes]):
    """A shell with a pty is the app. asyncssh refuses commands and subsystems unless told otherwise."""

    def __init__(
        self,
        make_app: Callable[[type[Driver]], App[Any]],
        limits: Limits,
        streams: tuple[TextIO, TextIO],
        ended: Callable[[], object],
    ) -> None:
        self.size = Size(80, 24)
        self.task: asyncio.Task[None] | None = None
        self._make_app = make_app
        self._limits = limits
        self._streams = streams
        self._ended = ended
        self._few_colours = False
        self._app: App[Any] | None = None
        self._driver: SSHDriver | None = None
        self._typing: asyncio.Task[None] | None = None
        self._keyboard = Keyboard(limits.paste_bytes, self._deliver, self._overflowed)
        self._stalled = self._missed = self._closed = self._entered = False
        self._due = True

    def connection_made(self, chan: SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(self, term_type: str, term_size: tuple[int, int, int, int], term_modes: object) -> bool:
        self._few_colours = has_256_colours(term_type)
        self.terminal_size_changed(*term_size)
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.size = Size(min(width or 80, self._limits.columns), min(height or 24, self._limits.rows))
        if self._driver:
            self._driver.resized()

    def shell_requested(self) -> bool:
        return True

    def session_started(self) -> None:
        if self._channel.get_terminal_type() is None:
            self.close("xptui needs a terminal. Join with: ssh -t", 1)
        else:
            self.task = asyncio.create_task(self._run())

    def data_received(self, data: bytes, datatype: object) -> None:
        self._keyboard.feed(data)

    def eof_received(self) -> bool:
        """A screen that no one types at goes on showing."""
        return True

    def pause_writing(self) -> None:
        self._stalled = True

    def resume_writing(self) -> None:
        self._stalled = False
        if self._missed and self._app:
            self._missed = False
            self._app.call_later(self._app.refresh)

    def connection_lost(self, exc: Exception | None) -> None:
        self.close()

    def attach(self, driver: SSHDriver) -> None:
        self._driver = driver
        if not self._entered:
            # Textual caches some keys for good, and one that is made in the app's context holds the app.
            self._typing = asyncio.create_task(self._keyboard.run(), context=Context())
            self._entered = True
            self._write(ENTER)

    def start_again(self) -> None:
        """Put a new app in place of this one, so that nothing is left of what it could see."""
        self._due = True
        if self._app:
            self._app.exit()

    def draw(self, data: str) -> None:
        """A client that is not reading misses frames, and is sent a whole one when it reads again."""
        if self._stalled:
            self._missed = True
        else:
            self._write(in_256_colours(data) if self._few_colours else data)

    def close(self, farewell: str = "", status: int = 0) -> None:
        """Give the client its terminal back, and end the app."""
        if self._closed:
            return
        self._write((LEAVE if self._entered else "") + (f"{farewell}\r\n" if farewell else ""))
        self._closed = True
        self._channel.exit(status)
        self._ended()
        if self._typing:
            self._typing.cancel()
        if self._app and self.task and not self.task.done():
            self._app.exit()
            timer = asyncio.get_running_loop().call_later(_STOP_SECONDS, self.task.cancel)
            self.task.add_done_callback(lambda _: timer.cancel())

    async def _run(self) -> None:
        crashed = True
        try:
            while self._due and not self._closed:
                self._due = False
                app = self._app = self._make_app(SSHDriver.to(self, self._streams))
                app.error_console = Console(file=self._streams[1], markup=False, highlight=False)
                await app.run_async(size=self.size)
                crashed = bool(app.return_code)
        except Exception:
            traceback.print_exc(file=self._streams[1])
        finally:
            self._app = self._driver = None
            self.close(*((_CRASHED, 1) if crashed else ("", 0)))

    def _write(self, text: str) -> None:
        if text and not self._closed:
            with suppress(BrokenPipeError):
                self._channel.write(text.encode(errors="replace"))

    def _deliver(self, message: Any) -> None:
        if self._driver:
            self._driver.process_message(message)

    def _overflowed(self) -> None:
        if self._app:
            text = f"That paste was left out: one holds at most {self._limits.paste_bytes:,} bytes."
            self._app.call_later(self._app.notify, text, severity="warning")
