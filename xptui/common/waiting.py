"""Waiting for another program to let go of a save: saying so, and giving up."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 0.5
"""Programs take turns all the time, so a shorter wait is not worth a word."""

_current: ContextVar["Wait | None"] = ContextVar("wait", default=None)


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
