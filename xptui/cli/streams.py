"""Standard input and output that are closed, full or in an old encoding."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from xptui.common.files import cause


class _Output(io.FileIO):
    """Keeps its failure, which tells that from any other OSError, and takes nothing after it."""

    failure: OSError | None = None

    def write(self, data: Any) -> int:
        if self.failure:
            return len(data)
        try:
            return super().write(data)
        except OSError as error:
            self.failure = error
            raise


@contextmanager
def checked_streams() -> Iterator[None]:
    """Output that does not arrive whole ends the program with one message."""
    if sys.stdout is None:
        sys.exit("Error: Standard output is closed. Nothing was done.")
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    sys.stderr = sys.stderr or io.StringIO()
    # An old locale cannot take every letter of a name, and that must not stop a command halfway.
    if sys.stdout.isatty() and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
        yield
        return
    # It has a buffer even under PYTHONUNBUFFERED, since only that notices a write which is cut short.
    output = _Output(sys.stdout.fileno(), "w", closefd=False)
    encoding = "utf-8" if sys.platform == "win32" else sys.stdout.encoding
    sys.stdout = text = io.TextIOWrapper(io.BufferedWriter(output), encoding, "replace")
    try:
        yield
    finally:
        with suppress(OSError):
            text.flush()
        if failure := output.failure:
            reader_left = isinstance(failure, BrokenPipeError)
            sys.exit(1 if reader_left else f"Error: The output was cut short: {cause(failure)}.")
