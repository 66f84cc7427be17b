"""Runs a program in a real pty, and tells when something came onto its screen."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
from collections import deque
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import pyte

KEYS = {
    "enter": "\r",
    "tab": "\t",
    # The unambiguous form, as a modern terminal sends it. A bare escape byte has to wait for what might follow.
    "escape": "\x1b[27u",
    "space": " ",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "end": "\x1b[F",
    "home": "\x1b[H",
    "pagedown": "\x1b[6~",
    "delete": "\x1b[3~",
    "ctrl+g": "\x07",
    "ctrl+p": "\x10",
    "ctrl+s": "\x13",
    "ctrl+u": "\x15",
}

QUIET = 0.06
"""Output is stamped as it arrives and read only after a pause this long, so that reading it costs the clock nothing."""


class Terminal:
    def __init__(self, command, env, size=(120, 40), cwd=None):
        self._screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self._screen)
        self._arrived = deque()
        self._fd, child = pty.openpty()
        fcntl.ioctl(child, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.started = perf_counter()
        self.process = subprocess.Popen(
            list(map(str, command)), stdin=child, stdout=child, stderr=child, env=env, cwd=cwd, start_new_session=True
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # Its children too: a Textual app that has lost its terminal spins, and would slow all later figures.
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self._fd)

    def fileno(self):
        return self._fd

    @property
    def text(self):
        return "\n".join(self._screen.display).replace("\xa0", " ")

    @property
    def megabytes(self):
        return resident_megabytes(self.process.pid)

    def send(self, *keys):
        """Each is the name of a key, or text. Returns the moment of sending."""
        data = "".join(KEYS.get(key, key) for key in keys).encode()
        sent = perf_counter()
        os.write(self._fd, data)
        return sent

    def shows(self, wanted, timeout=60):
        """The moment of the bytes with which a text came on screen, or a function of the screen's text came true."""
        holds = wanted if callable(wanted) else lambda text: wanted in text
        deadline = perf_counter() + timeout
        while perf_counter() < deadline:
            self._listen(QUIET)
            while self._arrived:
                moment, data = self._arrived.popleft()
                self._stream.feed(data)
                if holds(self.text):
                    return moment
            if self.process.poll() is not None:
                break
        raise TimeoutError(f"{wanted!r} never showed:\n{self.text}")

    def settle(self, quiet=0.15):
        """Wait until the program has stopped drawing."""
        self._listen(quiet)
        while self._arrived:
            self._stream.feed(self._arrived.popleft()[1])

    def time(self, key, wanted=None):
        """Milliseconds from a key to a text on screen or, without one, to the last change that the key makes."""
        self.settle()
        before = self.text
        if isinstance(wanted, str) and wanted in before:
            raise ValueError(f"{wanted!r} is there before the key:\n{before}")
        sent = self.send(key)
        moment = self.shows(wanted or (lambda text: text != before))
        return ((moment if wanted else self._last_change(moment)) - sent) * 1000

    def last_byte(self, key, quiet=2 * QUIET):
        """Milliseconds from a key to the last byte that it causes, or None if it causes none. `text` falls behind."""
        self._arrived.clear()
        sent = self.send(key)
        if select.select([self._fd], [], [], 0.4)[0]:
            self._listen(quiet)
        return (self._arrived[-1][0] - sent) * 1000 if self._arrived else None

    def _last_change(self, last):
        self._listen(QUIET)
        while self._arrived:
            before, (moment, data) = self.text, self._arrived.popleft()
            self._stream.feed(data)
            last = moment if self.text != before else last
        return last

    def _listen(self, quiet):
        until = perf_counter() + 5
        while perf_counter() < until and select.select([self._fd], [], [], quiet)[0]:
            try:
                data = os.read(self._fd, 1 << 16)
            except OSError:
                return
            self._arrived.append((perf_counter(), data))


def resident_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024
