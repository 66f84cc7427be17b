"""Work that need not hold up a ✓. It is done within a second, or as the program ends if that comes first."""

import atexit
from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock, Timer

_DELAY_SECONDS = 1.0

_jobs: dict[Hashable, Callable[[], object]] = {}
_listing, _working = Lock(), Lock()


def later(key: Hashable, job: Callable[[], object]) -> None:
    """It takes the place of a job with the same key that has not begun."""
    with _listing:
        if not _jobs:
            timer = Timer(_DELAY_SECONDS, finish)
            timer.daemon = True
            timer.start()
        _jobs[key] = job


@atexit.register
def finish() -> None:
    with _working:
        with _listing:
            due = list(_jobs.values())
            _jobs.clear()
        for job in due:
            with suppress(OSError):
                job()
