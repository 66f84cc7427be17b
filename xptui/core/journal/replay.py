"""Replay: the state is what the entries that are not undone add up to, each as its newest correction leaves it."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import cached_property

from msgspec import structs

from xptui.common.refusal import Refused, require
from xptui.common.text import listed
from xptui.core.event import Event, Heading, Version
from xptui.core.journal.codec import blank_state, pack, unpack
from xptui.core.journal.pages import PAGE, Log
from xptui.core.journal.revisions import UNDO, Revisions
from xptui.core.ports import Damaged, NeedsNewer
from xptui.core.state import Mismatch, State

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

    def __init__(self, log: Log, revisions: Revisions, checkpoints: Checkpoints, state: State | None = None) -> None:
        self.log = log
        self.revisions = revisions
        self.undone = revisions.undone
        self.checkpoints = checkpoints
        """Always holds the present state."""
        self._state = state
        self._trial: Replay | None = None
        self._looked_at: Checkpoints = {}

    @classmethod
    def blank(cls) -> "History":
        return cls(Log(), Revisions(), {0: pack(blank_state())})

    @cached_property
    def state(self) -> State:
        return self._state or self.copy_of_state()

    def copy_of_state(self) -> State:
        return unpack(self.checkpoints[len(self.log)])

    def version(self, number: int) -> Version[Event]:
        return self.revisions.version(self.log, self.log[number])

    def events(self, number: int) -> tuple[Event, ...]:
        """An entry's events as corrected. Whatever adds up the ledger reads these, and leaves out what is `undone`."""
        return self.version(number).events

    def newest_first(self, *marks: str) -> Iterator[Heading]:
        """As the log's, but a corrected entry is also `about` those whom its correction brought in."""
        corrected_by = self.revisions.corrected_by
        for heading in self.log.newest_first(*marks, also=corrected_by):
            if heading.n in corrected_by:
                names = self.log[corrected_by[heading.n]].about
                ids = (id for event in self.events(heading.n) for id in event.involves())
                yield structs.replace(heading, about={id: names.get(id, "") for id in ids} | heading.about)
            else:
                yield heading

    def state_after(self, number: int) -> State:
        """A copy of the state as an earlier entry left it, with what has been undone or corrected since."""
        earlier = {at: packed for at, packed in {**self.checkpoints, **self._looked_at}.items() if at <= number}
        replay = Replay(History(self.log, self.revisions, earlier), self.log, self.revisions)
        if replay.at < number:
            replay.run(until=number)
            self._looked_at = {number: pack(replay.state)}
        return replay.state

    def continued(self, log: Log) -> "History":
        """The history of a log that adds entries to this one's."""
        revisions = self.revisions.continued(log, len(self.log))
        replay = self._trial
        revised = len(log) == len(self.log) + 1 and log[len(log)].kind == UNDO
        if not (replay and revised and replay.revisions.undone == revisions.undone):
            replay = Replay(self, log, revisions)
            if failure := replay.run():
                raise DoesNotFollow(*failure)
        return History(log, revisions, _thinned(replay.checkpoints, len(log), pack(replay.state)), replay.state)

    def broken_by(self, undo: Set[int], redo: Set[int]) -> dict[int, str]:
        """The entries that would no longer hold if these were undone and those redone, each with the cause."""
        asked = self.revisions.revised(undo, redo)
        if self._trial is None or self._trial.asked != asked.undone:
            trial = Replay(self, self.log, asked)
            trial.drop(asked.resting_on(undo) | _without_originals(asked))
            while failure := trial.run():
                check_dependents(trial.dropped)
                trial.drop({failure[0]: failure[1]} | trial.revisions.resting_on([failure[0]]))
            debts = trial.state.debts() if trial.revisions.overridden else []
            require(not debts, f"That would leave a balance below 0: {listed(debts)}.")
            self._trial = trial
        return dict(sorted(self._trial.dropped.items()))


def check_dependents(found: Mapping[int, str]) -> None:
    require(len(found) < MAX_DEPENDENTS, f"More than {MAX_DEPENDENTS:,} later entries depend on that one.")


def play(events: Iterable[Event], state: State) -> list[Mismatch]:
    """Apply an entry's events. If that raises `Refused`, the state is half changed."""
    try:
        for event in events:
            event.apply(state)
    except (LookupError, ValueError, TypeError, ArithmeticError) as error:
        raise Refused(f"it refers to something that is not there: {error}") from None
    mismatches, state.mismatches = state.mismatches, []
    return mismatches


class Replay:
    """Plays a log from the last checkpoint that a change in what is undone or corrected leaves standing."""

    state: State
    at: int

    def __init__(self, history: History, log: Log, revisions: Revisions) -> None:
        self.log = log
        self.asked = revisions.undone
        self.dropped: dict[int, str] = {}
        self.revisions, self.checkpoints = history.revisions, dict(history.checkpoints)
        self._rewind(revisions)

    def run(self, until: int | None = None) -> tuple[int, str] | None:
        """Play on, and stop at the first entry that does not hold: give its number, and the cause."""
        state, revisions, last = self.state, self.revisions, len(self.log)
        undone, corrected = revisions.undone, revisions.corrected_by
        for entry in self.log.between(self.at, last if until is None else until):
            number = entry.n
            if number not in undone:
                try:
                    events = revisions.version(self.log, entry).events if number in corrected else entry.events
                    for each in play(events, state):
                        if number not in (revisions.overridden if each.kind == "falls short" else revisions.kept):
                            return number, each.cause
                except NeedsNewer:
                    raise
                except Refused as refusal:
                    return number, str(refusal)
            self.at = number
            if number % PAGE == 0 and _worth_keeping(number, last):
                self.checkpoints[number] = pack(state)
        return None

    def drop(self, causes: dict[int, str]) -> None:
        """Go on without some entries. One may be half applied, so the state before it is built again."""
        if not causes:
            return
        self.dropped |= causes
        reached = self.at
        self._rewind(self.revisions.revised(causes.keys()))
        if self.run(until=reached):
            self._rewind(self.revisions)
        else:
            self.checkpoints[self.at] = pack(self.state)

    def _rewind(self, revisions: Revisions) -> None:
        if changed := revisions.first_difference(self.revisions):
            self.checkpoints = {at: packed for at, packed in self.checkpoints.items() if at < changed}
        self.revisions = revisions
        self.at = max(self.checkpoints)
        self.state = unpack(self.checkpoints[self.at])


def _without_originals(revisions: Revisions) -> dict[int, str]:
    standing = revisions.standing.items()
    return {n: f"It corrects entry #{each.original}." for n, each in standing if each.original in revisions.undone}


def _worth_keeping(at: int, last: int) -> bool:
    """Checkpoints thin out with age, so that going back N entries replays a small multiple of N."""
    age = last - at
    return age <= 4 or at % (PAGE << max(0, (age // PAGE).bit_length() - 1)) == 0


def _thinned(checkpoints: Checkpoints, last: int, present: bytes) -> Checkpoints:
    return {at: packed for at, packed in checkpoints.items() if _worth_keeping(at, last)} | {last: present}
