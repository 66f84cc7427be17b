"""Replay: the state is what the entries that are not undone add up to."""

from collections.abc import Mapping, Set
from functools import cached_property

from xptui.common.refusal import Refused
from xptui.core.event import Entry, Event, Revised
from xptui.core.journal.codec import blank_state, pack, unpack
from xptui.core.journal.pages import PAGE, Log
from xptui.core.ports import Damaged, NeedsNewer
from xptui.core.state import State

UNDO = "undo"
"""The kind of the entries that undo and redo others."""

MAX_DEPENDENTS = 1000

Checkpoints = Mapping[int, bytes]
"""Packed states, by the number of the last entry in each. They spare a replay the entries before them."""


class DoesNotFollow(Damaged):
    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"entry {number:,} does not follow from those before it ({cause})")
        self.number = number
        self.cause = cause


class History:
    """A log and its state. It never changes, so any thread may read it; a new entry makes a new history."""

    def __init__(self, log: Log, undone: Set[int], checkpoints: Checkpoints, state: State | None = None) -> None:
        self.log = log
        self.undone = undone
        self.checkpoints = checkpoints
        """Always holds the present state."""
        self._state = state
        self._trial: Replay | None = None

    @classmethod
    def blank(cls) -> "History":
        return cls(Log(), frozenset(), {0: pack(blank_state())})

    @cached_property
    def state(self) -> State:
        return self._state or self.copy_of_state()

    def copy_of_state(self) -> State:
        return unpack(self.checkpoints[len(self.log)])

    def state_after(self, number: int) -> State:
        """As an earlier entry left it, without what has been undone since."""
        earlier = {at: packed for at, packed in self.checkpoints.items() if at <= number}
        replay = Replay(History(self.log, self.undone, earlier), self.log, self.undone)
        replay.run(until=number)
        return replay.state

    def continued(self, log: Log) -> "History":
        """The history of a log that adds entries to this one's."""
        undone = self._undone_in(log)
        trial = self._trial
        if trial and trial.undone == undone and len(log) == len(self.log) + 1 and log[len(log)].kind == UNDO:
            return History(log, undone, _thinned(trial.checkpoints, len(log), pack(trial.state)), trial.state)
        replay = Replay(self, log, undone)
        if failure := replay.run():
            raise DoesNotFollow(failure[0].n, failure[1])
        return History(log, undone, _thinned(replay.checkpoints, len(log), pack(replay.state)), replay.state)

    def broken_by(self, undo: Set[int], redo: Set[int]) -> dict[int, str]:
        """The entries that would no longer hold if these were undone and those redone, each with the cause."""
        asked = frozenset((self.undone | undo) - redo)
        if self._trial is None or self._trial.asked != asked:
            trial = Replay(self, self.log, asked)
            while failure := trial.run():
                if len(trial.dropped) == MAX_DEPENDENTS:
                    raise Refused(
                        f"More than {MAX_DEPENDENTS:,} later entries depend on that one. "
                        "Correct the sheet on the roster instead."
                    )
                trial.drop(*failure)
            self._trial = trial
        return self._trial.dropped

    def _undone_in(self, log: Log) -> Set[int]:
        revisions = [
            event
            for page in log.pages[len(self.log) // PAGE :]
            for heading in page.headings
            if heading.kind == UNDO and heading.n > len(self.log)
            for event in log[min(heading.n, len(log))].events
            if isinstance(event, Revised)
        ]
        if not revisions:
            return self.undone
        undone = set(self.undone)
        for revision in revisions:
            undone.difference_update(map(log.number_of, revision.redoes))
            undone.update(map(log.number_of, revision.undoes))
        return undone


class Replay:
    """Plays a log from the last checkpoint that a change in what is undone leaves standing."""

    state: State
    at: int

    def __init__(self, history: History, log: Log, undone: Set[int]) -> None:
        self.log = log
        self.asked = self.undone = undone
        self.dropped: dict[int, str] = {}
        changed = len(log) + 1 if undone is history.undone else min(undone ^ history.undone, default=len(log) + 1)
        self.checkpoints = {at: packed for at, packed in history.checkpoints.items() if at < max(changed, 1)}
        self._rewind()

    def run(self, until: int | None = None) -> tuple[Entry[Event], str] | None:
        """Play on, and stop at the first entry that does not hold."""
        state, undone, last = self.state, self.undone, len(self.log)
        for entry in self.log.between(self.at, last if until is None else until):
            if entry.n not in undone:
                try:
                    for event in entry.events:
                        event.apply(state)
                except NeedsNewer:
                    raise
                except Refused as refusal:
                    return entry, str(refusal)
                except (LookupError, ValueError, TypeError, ArithmeticError) as error:
                    return entry, f"it refers to something that is not there: {error}"
            self.at = entry.n
            if entry.n % PAGE == 0 and _worth_keeping(entry.n, last):
                self.checkpoints[entry.n] = pack(state)
        return None

    def drop(self, entry: Entry[Event], cause: str) -> None:
        """Go on without an entry. It may be half applied, so the state before it is built again."""
        self.dropped[entry.n] = cause
        self.undone = self.undone | {entry.n}
        self._rewind()
        self.run(until=entry.n)
        self.checkpoints[entry.n] = pack(self.state)

    def _rewind(self) -> None:
        self.at = max(self.checkpoints)
        self.state = unpack(self.checkpoints[self.at])


def _worth_keeping(at: int, last: int) -> bool:
    """Checkpoints thin out with age, so that going back N entries replays a small multiple of N."""
    age = last - at
    return age <= 4 or at % (PAGE << max(0, (age // PAGE).bit_length() - 1)) == 0


def _thinned(checkpoints: Checkpoints, last: int, present: bytes) -> Checkpoints:
    return {at: packed for at, packed in checkpoints.items() if _worth_keeping(at, last)} | {last: present}
