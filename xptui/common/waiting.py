"""Waiting for another program to let go of a save: saying so, and giving up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import RLock
from time import monotonic
from typing import TypeVar

from xptui.common.refusal import Refused

T = TypeVar("T")

PATIENCE_SECONDS = 0.5
"""Programs take turns all the time, so a shorter wait is not worth a word."""
TRY_SECONDS = 0.05

_current: ContextVar["Wait | None"] = ContextVar("wait", default=None)


class GaveUp(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(f"Not saved: you stopped waiting. “{name}” is as it was.")


class Wait:
    """Goes round work that may have to wait for a lock. Any thread may read `notice`, and set `cancelled`."""

    def __init__(self, tell: Callable[[str], object] | None = None) -> None:
        self.notice = ""
        self.cancelled = False
        self.tell = tell

    def around(self, work: Callable[[], T]) -> T:
        token = _current.set(self)
        try:
            return work()
        finally:
            _current.reset(token)


def still_waiting(name: str, seconds: float) -> bool:
    """Asked again and again by whatever waits for a lock. False if the user has given up."""
    wait = _current.get()
    if wait is None or seconds < PATIENCE_SECONDS:
        return True
    if not wait.notice:
        wait.notice = f"Waiting for another program to finish with “{name}”."
        if wait.tell:
            wait.tell(wait.notice)
    return not wait.cancelled


def done_waiting() -> None:
    if wait := _current.get():
        wait.notice = ""


@contextmanager
def in_turn(lock: RLock, name: str) -> Iterator[None]:
    """Take a lock of this program's own, whose holder may itself be waiting for another program."""
    started = monotonic()
    while not lock.acquire(timeout=TRY_SECONDS):
        if not still_waiting(name, monotonic() - started):
            raise GaveUp(name)
    try:
        done_waiting()
        yield
    finally:
        lock.release()
