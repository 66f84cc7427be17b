"""A small value that everyone with the campaign open can see, whichever process they are in.

It is kept beside the save, never in it, so it is not part of the ledger and does not travel with a shared save.
"""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import AbstractContextManager, suppress
from threading import Lock
from typing import Generic, Protocol, TypeVar

import msgspec

from xptui.core.journal.codec import from_json, to_json
from xptui.core.ports import NotSaved, Store

T = TypeVar("T")


class OpenCampaign(Protocol):
    store: Store

    @property
    def worker(self) -> Executor: ...

    def exclusive(self) -> AbstractContextManager[None]: ...

    def poll(self, look: Callable[[], object]) -> None: ...

    def stop_polling(self, look: Callable[[], object]) -> None: ...


class SharedValue(Generic[T]):
    def __init__(self, campaign: OpenCampaign, key: str, type: type[T]) -> None:
        self._campaign = campaign
        self._key = key
        self._type = type
        self._data: bytes | None = None
        self._value = type()
        self._lock = Lock()
        self._listeners: list[Callable[[], object]] = []

    def read(self) -> T:
        """The value as it is now: the same object until it changes, and a blank one if it cannot be made out."""
        with self._lock:
            data = self._campaign.store.read_note(self._key)
            changed = data != self._data
            if changed:
                self._data, self._value = data, self._type()
                with suppress(msgspec.MsgspecError):
                    self._value = from_json(data or b"{}", self._type)
            value = self._value
        if changed:
            for listener in self._listeners:
                listener()
        return value

    def post(self, value: T) -> bool:
        """Replace the value, and say whether that worked."""
        data = to_json(value)
        with self._lock:
            self._campaign.store.write_note(self._key, data)
        self.read()
        return self._data == data

    def change(self, change: Callable[[T], T]) -> T:
        """Work a new value out from the present one, with every other writer kept out."""
        with self._campaign.exclusive():
            value = change(self.read())
            if not self.post(value):
                raise NotSaved("Not saved: the folder of campaigns cannot be written to.")
            return value

    def watch(self, listener: Callable[[], object]) -> None:
        """Call a listener, on any thread, after every change."""
        if not self._listeners:
            self.read()
            self._campaign.poll(self.read)
        self._listeners = [*self._listeners, listener]

    def unwatch(self, listener: Callable[[], object]) -> None:
        self._listeners = [each for each in self._listeners if each != listener]
        if not self._listeners:
            self._campaign.stop_polling(self.read)
