"""The local terminal on Linux and macOS. Textual's driver ends at a byte that is not UTF-8, and spins on a hang-up."""

import os
from codecs import getincrementaldecoder
from contextlib import suppress
from select import select

from textual import constants
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from xptui.ui.colours import in_256_colours

_IDLE_SECONDS = 0.1
_ESCAPE_SECONDS = 0.015
"""A terminal on the same computer sends a sequence whole. Over a network, Textual's longer wait stays."""
_SURELY_ESCAPE = b"\x1b[27u"
_HUNG_UP = 129
"""The status that a shell reports for SIGHUP."""


class LocalDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, decoder = XTermParser(), getincrementaldecoder("utf-8")(errors="replace")
        patience, nearby = _IDLE_SECONDS, not {"SSH_CONNECTION", "ESCDELAY"} & os.environ.keys()
        while not self.exit_event.is_set():
            data = self._read() if select([self.fileno], [], [], patience)[0] else b""
            if data == b"\x1b" and nearby and not select([self.fileno], [], [], _ESCAPE_SECONDS)[0]:
                data = _SURELY_ESCAPE
            # A lone Esc is told from the start of a sequence only by the silence after it.
            patience = constants.ESCAPE_DELAY if data else _IDLE_SECONDS
            try:
                # An empty string would tell the parser that the input has ended.
                found = [*(parser.feed(text) if (text := decoder.decode(data)) else ()), *parser.tick()]
            except (ValueError, ArithmeticError):
                parser, found = XTermParser(), []
            for message in found:
                self.process_message(message)

    def _read(self) -> bytes:
        with suppress(OSError):
            if data := os.read(self.fileno, 4096):
                return data
        # End as SIGHUP would. Every action is saved already, and closing in order would wait to draw for ever.
        os._exit(_HUNG_UP)


class DriverOf256Colours(LocalDriver):
    def write(self, data: str) -> None:
        super().write(in_256_colours(data))
