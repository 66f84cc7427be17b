"""An open campaign: its history, kept in step with its store."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cached_property
from random import Random, SystemRandom
from threading import Event as Flag
from threading import RLock, Thread
from time import gmtime, strftime
from typing import TYPE_CHECKING

from xptui.common.refusal import Refused
from xptui.common.waiting import in_turn
from xptui.core.command import Decision
from xptui.core.event import Entry, Event
from xptui.core.house_rules import ChooseSystems
from xptui.core.journal import checkpoint_cache
from xptui.core.journal.codec import blank_state
from xptui.core.journal.pages import PAGE, Log
from xptui.core.journal.replay import History
from xptui.core.journal.revisions import CORRECTION, UNDO
from xptui.core.ports import Damaged, Library, Store
from xptui.core.set_calendar import SetCalendar, StartCampaign

if TYPE_CHECKING:
    from xptui.core.copies import Comparer, Keep, OtherCopy
    from xptui.core.sharing.shared_state import SharedState

POLL_SECONDS = 0.1
_POLLS_TO_A_COMPARISON = 4


def now() -> str:
    return strftime("%Y-%m-%dT%H:%M:%SZ", gmtime())


class Campaign:
    """Shared by everyone at one table. Each of them works through a `Seat`."""

    def __init__(self, store: Store, dice: Random | None = None, clock: Callable[[], str] = now) -> None:
        self.store = store
        self.name = store.name
        self.dice = dice or SystemRandom()
        self.clock = clock
        self.read_error: str | None = None
        """Why the save can no longer be read, while that lasts. Nothing is written over it."""
        self.history = History.blank()
        self.other_copies: tuple[OtherCopy, ...] = ()
        """Those that hold entries which the save lacks, as `compare_copies` last found them."""
        self.poll_seconds = POLL_SECONDS
        self._polls = 0
        self._kept = 0
        self._lock = RLock()
        self._listeners: list[Callable[[], object]] = []
        self._polled: list[Callable[[], object]] = []
        self._stop_polling = Flag()
        self._read()

    @classmethod
    def begin(
        cls,
        library: Library,
        name: str,
        systems: Iterable[str],
        clock: Callable[[], str] = now,
        at: SetCalendar | None = None,
    ) -> "Campaign":
        decision = Decision(blank_state(), 1, SystemRandom().getrandbits(128))
        entry = decision.carry_out(StartCampaign(ChooseSystems(tuple(systems)), at or SetCalendar()), clock())
        assert entry is not None
        return cls(library.create(name, [page.raw for page in Log.of([entry]).pages]), clock=clock)

    @cached_property
    def worker(self) -> ThreadPoolExecutor:
        """The one thread on which a screen's writes are made, in the order in which they were asked for."""
        return ThreadPoolExecutor(1, "xptui-writer")

    @cached_property
    def shared(self) -> "SharedState":
        from xptui.core.sharing.shared_state import SharedState

        return SharedState(self)

    @cached_property
    def _comparer(self) -> "Comparer":
        from xptui.core.copies import Comparer

        return Comparer(self.store)

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keeps out every other writer, in this process and in others."""
        with in_turn(self._lock, self.name), self.store.locked():
            yield

    def commit(
        self, decide: Callable[[History], Entry[Event] | None], saved: Callable[[History], object] = lambda _: None
    ) -> tuple[History, History]:
        """Decide against the very latest history and save the entry. Returns the history before and after.

        `saved` is called once it is on disk, while other writers are still kept out.
        """
        with in_turn(self._lock, self.name):
            with self.store.locked():
                self.refresh()
                if self.read_error:
                    raise Damaged(self.read_error)
                before = self.history
                entry = decide(before)
                if entry is None:
                    saved(before)
                    return before, before
                # Replaying the entry from its bytes first proves that the save will open again.
                after = before.continued(before.log.plus(entry))
                self.store.write(len(after.log.pages) - 1, after.log.pages[-1].raw, after.state.run)
                saved(after)
            self._publish(after)
            return before, after

    def refresh(self) -> None:
        """Take in what other processes have written."""
        with self._lock:
            if self.store.changed():
                try:
                    self._read()
                except Refused as refusal:
                    self.read_error = str(refusal)
                    self.announce()

    def compare_copies(self) -> "tuple[OtherCopy, ...]":
        """Find out whether the save is behind what this computer saw, has parted from it, or has a conflict copy."""
        with self._lock:
            self.refresh()
            found = () if self.read_error else self._comparer.other_copies(self.history)
            if found != self.other_copies:
                self.other_copies = found
                self.announce()
            return found

    def settle(self, shown: "OtherCopy", keep: "Keep") -> "OtherCopy":
        """Keep one side, or both; the rest becomes a backup. Returns the two sides as they then stood."""
        with self.exclusive():
            copy = next((each for each in self.compare_copies() if each.files[0] in shown.files), None)
            if copy is None:
                raise Refused(self.read_error or "That copy has changed, or has been settled elsewhere.")
            self.store.settle(copy.files, copy.pages_to_keep(keep))
            self._read()
            self.compare_copies()
            return copy

    def check(self) -> History:
        """Replay the whole save, without checkpoints."""
        try:
            return History.blank().continued(self.history.log)
        except Damaged as damage:
            raise Damaged.campaign(self.name, damage) from None

    def watch(self, listener: Callable[[], object]) -> None:
        """Call a listener, on any thread, after every change, whichever process made it."""
        if not self._listeners:
            self.poll(self._look)
        self._listeners = [*self._listeners, listener]

    def unwatch(self, listener: Callable[[], object]) -> None:
        self._listeners = [each for each in self._listeners if each != listener]
        if not self._listeners:
            self.stop_polling(self._look)

    def poll(self, look: Callable[[], object]) -> None:
        """Have a background thread look for other processes' changes, again and again."""
        if not self._polled:
            self._stop_polling = Flag()
            Thread(target=self._poll, args=(self._stop_polling,), name="xptui-watcher", daemon=True).start()
        self._polled = [*self._polled, look]

    def stop_polling(self, look: Callable[[], object]) -> None:
        self._polled = [each for each in self._polled if each != look]
        if not self._polled:
            self._stop_polling.set()

    def announce(self) -> None:
        for listener in self._listeners:
            listener()

    def _look(self) -> None:
        self._polls += 1
        if self._polls % _POLLS_TO_A_COMPARISON:
            self.refresh()
        else:
            with suppress(Refused):
                self.compare_copies()

    def _poll(self, stop: Flag) -> None:
        while not stop.wait(self.poll_seconds):
            for look in self._polled:
                look()

    def _read(self) -> None:
        known = self.history
        raws = self.store.read()
        try:
            log = known.log.reread(raws)
            if not log:
                raise Damaged("it has no entries")
            if not known.log or not log.continues(known.log):
                known = checkpoint_cache.recall(self.store, log)
                self._kept = len(known.log)
            history = known.continued(log)
        except Damaged as damage:
            raise Damaged.campaign(self.name, damage) from None
        self.read_error = None
        self._publish(history)

    def _publish(self, history: History) -> None:
        self.history = history
        self.announce()
        count = len(history.log)
        revised = history.log.pages[-1].headings[-1].kind in (UNDO, CORRECTION)
        if count > PAGE and (count - self._kept >= PAGE or (revised and count > self._kept)):
            self._kept = count
            checkpoint_cache.keep(self.store, history)
