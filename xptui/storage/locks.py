"""Keeping other programs from writing a save."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic

from xptui.common.waiting import TRY_SECONDS, GaveUp, done_waiting, still_waiting
from xptui.core.ports import NotSaved

LOCK_SECONDS = 30


@contextmanager
def holding(name: str, *paths: Path, seconds: float | None = None) -> Iterator[None]:
    """Take each lock in turn. Given `seconds`, it waits no longer than that, and in silence."""
    from filelock import FileLock, Timeout  # Slow to import, and not needed to show a campaign.

    started = monotonic()
    with ExitStack() as held:
        for lock in map(FileLock, paths):
            while not lock.is_locked:
                try:
                    held.enter_context(lock.acquire(TRY_SECONDS, poll_interval=0.005))
                except Timeout:
                    waited = monotonic() - started
                    if waited > (seconds or LOCK_SECONDS):
                        raise NotSaved(f"Not saved: another program has held “{name}” for too long.") from None
                    if not (seconds or still_waiting(name, waited)):
                        raise GaveUp(name) from None
        done_waiting()
        yield
