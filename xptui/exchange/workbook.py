"""The sheets of an .xlsx, .xls or .ods file.

calamine ends its whole process if it cannot allocate, and a damaged file, or one cell in a far corner, makes it ask
for gigabytes. So it runs in a process of its own, which has limits on its memory and time.
"""

import subprocess
import sys
from collections.abc import Generator
from contextlib import closing, suppress

import msgspec

from xptui.common.refusal import Refused
from xptui.common.text import clean
from xptui.exchange.grid import Row

_DAMAGED = "The workbook is damaged, or is not one that can be read. Open it, and save it anew as .xlsx or CSV."
_SHEET_DAMAGED = "It is damaged, or has a cell very far from the others. Copy the party to a new workbook."


class Workbook:
    """Sheets are read as they are asked for, most quickly in their order."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._read: dict[int, list[Row] | str] = {}
        self._next = 0
        self._lines = _answers(data, 0)
        names = msgspec.json.decode(next(self._lines, b"[]"), type=list[str] | str)
        if isinstance(names, str) or not names:
            self.close()
            raise Refused(names if isinstance(names, str) else _DAMAGED)
        self.names: list[str] = list(map(clean, names))
        """Hidden sheets come last."""

    def rows(self, index: int) -> list[Row]:
        if index not in self._read:
            if index != self._next:
                self.close()
                self._lines = _answers(self._data, index)
                next(self._lines, None)
            line = next(self._lines, None)
            self._read[index] = msgspec.json.decode(line, type=list[Row] | str) if line else _SHEET_DAMAGED
            self._next = index + 1 if line else -1
        if isinstance(rows := self._read[index], str):
            raise Refused(rows)
        return rows

    def close(self) -> None:
        """End the process. Asking for another sheet starts one again."""
        self._lines.close()
        self._next = -1


def _answers(data: bytes, first: int) -> Generator[bytes, None, None]:
    command = [sys.executable, "-P", "-m", "xptui.exchange.workbook_process", str(first)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        assert child.stdin and child.stdout
        try:
            # If the child has ended, Windows says EINVAL where others say EPIPE.
            with suppress(OSError), closing(child.stdin) as pipe:
                pipe.write(data)
            yield from (line for line in child.stdout if line.endswith(b"\n"))
        finally:
            child.kill()
