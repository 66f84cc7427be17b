"""The ledger played again from a corrected entry up to today."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import TypeVar

from xptui.common.abandon import stop_if_abandoned
from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision, DieT
from xptui.core.corrector import Cause, Corrector, of_kind
from xptui.core.event import Event, EventT, Version, dice_of
from xptui.core.journal.codec import pack, to_json, unpack
from xptui.core.journal.decision import LedgerDecision
from xptui.core.journal.replay import History, check_dependents, play
from xptui.core.journal.wording import paired
from xptui.core.question import Asked, Question
from xptui.core.registry import SYSTEMS
from xptui.core.state import Mismatch, State

T = TypeVar("T")


def correctors() -> list[Corrector]:
    """Of every system, since one that is turned off today may have been on then."""
    return [SYSTEMS(key).corrector() for key in SYSTEMS]


class _Again(Decision):
    """An earlier entry decided again, on the state of its day, with its own dice, ids and answers."""

    def __init__(self, outer: LedgerDecision, state: State, version: Version[Event]) -> None:
        super().__init__(state, version.entry.n, previewing=outer.previewing)
        self._outer = outer
        self._played = (*version.events, *version.void)
        self._dice = dice_of(self._played)
        self._made = list(dict.fromkeys(each for event in self._played for each in event.new_ids().items()))
        self._given = {key: text for each in correctors() for key, text in each.answers(version.events, state).items()}

    def check_mismatches(self) -> None:
        """They stay in the state, and are weighed like those of any other entry."""

    def as_played(self, kind: type[EventT]) -> list[EventT]:
        return of_kind(self._played, kind)

    def played_later(self, kind: type[EventT]) -> Iterator[EventT]:
        return (each for each in _events_after(self._outer.history, self.number) if isinstance(each, kind))

    def die(self, key: str, throw: Callable[[Random], DieT], anew: bool = False) -> DieT:
        return self._outer.die(key, throw, anew) if anew or key not in self._dice else super().die(key, throw)

    def fallen(self, key: str) -> int | str | None:
        return self._dice[key]

    def is_rolled_later(self, key: str) -> bool:
        return key in self._later_dice

    def new_id(self, label: str = "") -> str:
        at = next((at for at, (made, _) in enumerate(self._made) if made == label), None)
        return self._outer.new_id() if at is None else self._made.pop(at)[1]

    def ask(self, question: Question, read: Callable[[str], T], assume: T) -> T:
        if (answer := self.new_answers.get(question.key, self._given.get(question.key))) is not None:
            return read(answer)
        return self._outer.ask(question, read, assume)

    @cached_property
    def _later_dice(self) -> Mapping[str, object]:
        about = {id for event in self._played for id in event.involves()}
        return dice_of(each for each in self.played_later(Event) if not about.isdisjoint(each.involves()))


class Rework:
    """`commands` are the GM's own: for the corrected entry, and for any later ones.

    Later entries that cannot be applied are dropped. Those that only fall short are dropped if it is `strict`.
    """

    def __init__(self, outer: LedgerDecision, commands: Mapping[int, Command], strict: bool) -> None:
        self._outer, self._history, self._strict = outer, outer.history, strict
        self.versions: list[Version[Event]] = []
        """Of the entries that change."""
        self.mismatches: dict[int, list[Mismatch]] = {}
        self.dropped: dict[int, str] = {}
        self.decided: dict[int, Decision] = {}
        """For the GM's own commands."""
        first, history, systems = min(commands), outer.history, correctors()
        self.state = history.state_after(first - 1)
        self._mark()
        cause = Cause()
        for entry in history.log.between(first - 1, len(history.log)):
            stop_if_abandoned()
            if entry.n in history.undone:
                continue
            old = history.revisions.version(history.log, entry)
            if entry.n in commands:
                self.decided[entry.n] = self._decide(old, commands[entry.n])
                events = self._replace(old, self.decided[entry.n].events)
                cause = Cause(old.events, events) if entry.n == first else cause
            elif command := next(filter(None, (each.follow(old, cause, self.state) for each in systems)), None):
                self._follow(old, command)
            else:
                self._play(old, old.events)

    @property
    def short(self) -> dict[int, str]:
        """The entries that only an override can keep, and that none has kept so far."""
        overridden = self._history.revisions.overridden
        found = ((n, each) for n, mismatches in self.mismatches.items() for each in mismatches if n not in overridden)
        return {number: each.cause for number, each in found if each.kind == "falls short"}

    def _decide(self, old: Version[Event], command: Command) -> Decision:
        self._mark()
        decision = _Again(self._outer, unpack(self._packed), old)
        command.decide(decision)
        return decision

    def _follow(self, old: Version[Event], command: Command) -> None:
        try:
            events = self._decide(old, command).events
        except Asked:
            raise
        except Refused:
            events = []
        self._replace(old, events)

    def _replace(self, old: Version[Event], events: list[Event]) -> tuple[Event, ...]:
        made = {id for event in events for id in event.new_ids().values()}
        staying = (each for each in old.events if each.stays_if_used and made.isdisjoint(each.new_ids().values()))
        new = (*(each for each in staying if self._is_used_after(old.entry.n, each)), *events)
        if self._play(old, new):
            self._record(old, new)
        return new

    def _play(self, old: Version[Event], events: tuple[Event, ...]) -> bool:
        number = old.entry.n
        try:
            mismatches = play(events, self.state)
            for each in mismatches if self._strict or number in self.decided else ():
                require(each.kind != "falls short" or number in self._history.revisions.overridden, each.cause)
        except Refused as refusal:
            if number in self.decided:
                raise
            self.dropped[number] = str(refusal)
            check_dependents(self.dropped)
            self.state = unpack(self._packed)
            play(self._since, self.state)
            self._mark()
            self._record(old, ())
            return False
        self._since += events
        if mismatches:
            self.mismatches[number] = mismatches
        return True

    def _mark(self) -> None:
        """Keep the state, to come back to if an entry is left half applied."""
        self._packed = pack(self.state)
        self._since: list[Event] = []

    def _record(self, old: Version[Event], events: tuple[Event, ...]) -> None:
        if events != old.events:
            pairs = paired((*old.events, *old.void), events, self.state)
            self.versions.append(Version(old.entry, events, tuple(was for was, now in pairs if was and not now)))

    def _is_used_after(self, number: int, event: Event) -> bool:
        ids = [to_json(id) for id in event.new_ids().values()]
        return any(id in to_json(later) for later in _events_after(self._history, number) for id in ids)


def check_unchanged(outer: LedgerDecision, version: Version[Event], command: Command) -> Decision:
    """Decide an entry's own command again. Only if that comes to the same can a change to it be trusted."""
    before = pack(outer.history.state_after(version.entry.n - 1))
    decision, played = _Again(LedgerDecision(outer.history, outer.actor), unpack(before), version), unpack(before)
    same = True
    # What was kept by override is refused as it stands, and may well be corrected to something that is not.
    with suppress(Refused):
        command.decide(decision)
        decision.state.mismatches.clear()
        play(version.events, played)
        same = decision.state == played or not version.events
    require(same, f"Entry #{version.entry.n} cannot be corrected: what it rests on has been undone or corrected.")
    return decision


def _events_after(history: History, number: int) -> Iterable[Event]:
    for entry in history.log.between(number, len(history.log)):
        if entry.n not in history.undone:
            yield from history.revisions.version(history.log, entry).events
