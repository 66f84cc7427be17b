"""A line on the terminal that shows long work going on. Quick work, and a pipe, see nothing of it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from threading import Event, Thread

PATIENCE_SECONDS = 0.5
_WIDTH = 20


@contextmanager
def progress(label: str, shown: bool = True) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes how much is done, and of how much. Until that is called, the line only spins."""
    gauge, finished = "", Event()

    def report(done: int, total: int) -> None:
        nonlocal gauge
        gauge = f" [{'#' * (_WIDTH * done // total):{_WIDTH}}] {done:,} of {total:,}"

    def draw() -> None:
        if finished.wait(PATIENCE_SECONDS):
            return
        for spinner in cycle("|/-\\"):
            print(line := f"\r{spinner} {label}{gauge}", end="", file=sys.stderr, flush=True)
            if finished.wait(0.1):
                break
        # With spaces, since the Windows console takes no escape codes unless it is told to.
        print(f"\r{'':{len(line)}}\r", end="", file=sys.stderr, flush=True)

    drawing = Thread(target=draw, daemon=True) if shown and sys.stderr.isatty() else None
    if drawing:
        drawing.start()
    try:
        yield report
    finally:
        finished.set()
        if drawing:
            drawing.join()
