"""A Textual driver whose terminal is at the far end of an SSH channel."""

import sys
from typing import Any, ClassVar, Protocol, TextIO

from textual import events
from textual.driver import Driver
from textual.geometry import Size

# The other screen, no cursor, clicks and drags, bracketed paste, and no wrapping; then each of them back.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h\x1b[?7l"
LEAVE = "\x1b[?2026l\x1b[0m\x1b[?7h\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?25h\x1b[?1049l"


class Terminal(Protocol):
    size: Size

    def attach(self, driver: "SSHDriver") -> None: ...

    def draw(self, data: str) -> None: ...


class SSHDriver(Driver):
    terminal: ClassVar[Terminal]
    streams: ClassVar[tuple[TextIO, TextIO]]

    @classmethod
    def to(cls, terminal: Terminal, streams: tuple[TextIO, TextIO]) -> type["SSHDriver"]:
        """An app makes its own driver from a class, so each terminal has one. `streams` are the server's own."""
        return type(cls.__name__, (cls,), {"terminal": terminal, "streams": streams})

    def start_application_mode(self) -> None:
        # An app takes stdout and stderr from the whole process as it starts, and on ending puts back what it found.
        # Apps that overlap would hand each other's to the server for good.
        self._give_streams_back()
        self._loop.call_soon(self._give_streams_back)
        self.terminal.attach(self)
        self.resized()

    def resized(self) -> None:
        self.process_message(events.Resize(self.terminal.size, self.terminal.size))

    def write(self, data: str) -> None:
        self.terminal.draw(data)

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        """The session restores the terminal, since it must do so even if the app never gets this far."""

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """A client opens nothing on the host."""

    def deliver_binary(self, binary: Any, **_: Any) -> None:
        """A client writes nothing on the host."""
        binary.close()

    def _give_streams_back(self) -> None:
        sys.stdout, sys.stderr = self.streams
