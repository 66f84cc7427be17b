"""Something half entered, such as a grid or a cart, that several windows work on at once."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from threading import RLock, Timer
from typing import Generic, NamedTuple, TypeVar

from xptui.common.refusal import Refused
from xptui.common.waiting import Wait
from xptui.core.command import Command
from xptui.core.sharing.shared_value import OpenCampaign, SharedValue

T = TypeVar("T")

_RETRY_SECONDS = 1


class SharedDraft(Generic[T]):
    """An edit shows here at once. In the background it is made again, under the lock, on what is then stored."""

    def __init__(self, campaign: OpenCampaign, key: str, type: type[T]) -> None:
        self._campaign = campaign
        self._stored = SharedValue(campaign, key, type)
        self.watch, self.unwatch = self._stored.watch, self._stored.unwatch
        self._lock = RLock()
        self._edits: list[Callable[[T], T]] = []
        self._base = self._value = type()

    def read(self) -> T:
        """What is stored, with the edits that are not yet."""
        with self._lock:
            if (stored := self._stored.read()) is not self._base:
                self._base = self._value = stored
                for edit in self._edits:
                    self._value = edit(self._value)
            return self._value

    def edit(self, edit: Callable[[T], T]) -> None:
        """It never waits for the save's lock. `edit` may be called more than once, on any thread."""
        self._add(edit)
        self._store_soon()

    def edit_under_lock(self, edit: Callable[[T], T]) -> None:
        """For a caller that holds the save's lock."""
        self._add(edit)
        self._store()

    def _add(self, edit: Callable[[T], T]) -> None:
        with self._lock:
            self._value = edit(self.read())
            self._edits.append(edit)

    def _store_soon(self) -> None:
        with suppress(RuntimeError):  # The program is ending.
            self._campaign.worker.submit(self._store_when_free)

    def _store_when_free(self) -> None:
        """A long wait would hold up the commands behind it, where no one could give it up."""
        wait = Wait()
        wait.cancelled = True

        def store() -> None:
            with self._campaign.exclusive():
                self._store()

        try:
            if self._edits:
                wait.around(store)
        except Refused:
            retry = Timer(_RETRY_SECONDS, self._store_soon)
            retry.daemon = True
            retry.start()

    def _store(self) -> None:
        with self._lock:
            if self._stored.post(value := self.read()):
                self._edits, self._base, self._value = [], self._stored.read(), value


class FromDraft(NamedTuple):
    """Ties a command to the draft that it was made from, so that two windows cannot both carry it out."""

    own: Command
    """The command without what the GM has put in the draft. A player needs the right to this much."""
    check: Callable[[], object]
    """Raises `Refused` unless the draft still is the command. It is called under the lock, as is `close`."""
    close: Callable[[int, str], object]
    """Is given the entry that it became, or else the request."""


def merged(base: Sequence[T], mine: Sequence[T], theirs: Sequence[T]) -> tuple[T, ...]:
    """Two people's changes to one list. All that either added is in it, and nothing that either took out."""
    if base in (mine, theirs):
        return tuple(theirs if base == mine else mine)
    (my_kept, my_added), (their_kept, their_added) = _changes(base, mine), _changes(base, theirs)
    items: list[T] = []
    for place in range(len(base) + 1):
        items += (*their_added.get(place, ()), *my_added.get(place, ()))
        if place in my_kept and place in their_kept:
            items.append(base[place])
    return tuple(items)


def _changes(base: Sequence[T], changed: Sequence[T]) -> tuple[set[int], dict[int, Sequence[T]]]:
    """The places of `base` that are kept, and what is added before each place."""
    steps = SequenceMatcher(None, list(map(repr, base)), list(map(repr, changed)), autojunk=False).get_opcodes()
    kept = {place for kind, start, end, _, _ in steps if kind == "equal" for place in range(start, end)}
    return kept, {start: changed[first:last] for kind, start, _, first, last in steps if kind != "equal"}
