"""Stopping work on a thread once nobody waits for its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

_GIVEN_UP: ContextVar[Event | None] = ContextVar("given up", default=None)


class Abandoned(Exception):
    pass


@contextmanager
def wanted() -> Iterator[None]:
    """Work that `asyncio.to_thread` starts in here is abandoned when the block is left."""
    token = _GIVEN_UP.set(given_up := Event())
    try:
        yield
    finally:
        given_up.set()
        _GIVEN_UP.reset(token)


def stop_if_abandoned() -> None:
    """A long calculation calls this now and then."""
    if (given_up := _GIVEN_UP.get()) and given_up.is_set():
        raise Abandoned
