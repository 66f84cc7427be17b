"""The ledger in words, as much of it as a reader may know."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice

from msgspec import Struct, structs

from xptui.common.text import listed
from xptui.core.actor import GM, Actor
from xptui.core.event import Entry, Event, Line, Override, Version
from xptui.core.journal.pages import mark
from xptui.core.journal.replay import History
from xptui.core.journal.revisions import CORRECTION, UNDO
from xptui.core.ports import Damaged
from xptui.core.registry import systems_of
from xptui.core.state import Character, State

_CORE_KINDS = ("award", "party", "calendar", "rules", CORRECTION, UNDO)
_NAMED = 12


class Filter(Struct, frozen=True):
    character: str | None = None
    run: int | None = None
    kind: str | None = None


class NamedLine(Struct, frozen=True):
    """One event, with the name of the character that it is about."""

    name: str
    line: Line

    def __str__(self) -> str:
        return f"{self.name} {self.line.text}" if self.name else self.line.text


class Record(Struct, frozen=True):
    """One entry, as its newest correction leaves it."""

    n: int
    run: int
    day: int
    """Its number, as people know it."""
    at: str
    by: str
    kind: str
    title: str
    lines: tuple[NamedLine, ...]
    undone: bool
    """By an undo, or by a correction that left none of it."""
    override: Override | None
    date: str
    """`day 412`, or `3 Harvest 1023`."""
    weekday: str
    corrects: int | None = None
    corrected_by: int | None = None

    @property
    def summary(self) -> str:
        parts = list(islice(_condensed(self.lines), 7))
        shown = "; ".join(parts[:6]) + ("; …" if len(parts) > 6 else "")
        return shown if len(parts) == 1 or not self.lines[0].name else f"{self.title}: {shown}"

    def summary_for(self, character: str | None) -> str:
        """Only one character's lines, without the name, if they have any."""
        own = [named.line.text for named in self.lines if character and named.line.character == character]
        return "; ".join(own) or self.summary


def _condensed(lines: Iterable[NamedLine]) -> Iterator[str]:
    """What several did alike is said once, and a name is not repeated from one line to the next."""
    last = ""
    for text, alike in groupby(lines, lambda named: named.line.text):
        names = [named.name for named in alike]
        # Only a verb in the past tense reads the same for one as for several.
        if len(set(names)) == len(names) > 1 and all(names) and text.split()[0].endswith("ed"):
            names = [listed(names) if len(names) <= 2 else f"{len(names):,} characters"]
        for name in names:
            yield f"{name} {text}" if name and name != last else text
            last = name


def kinds(state: State) -> list[str]:
    return sorted({*_CORE_KINDS, *(kind for each in systems_of(state) for kind in each.kinds)})


def describe(events: Iterable[Event], state: State, reader: Actor) -> tuple[NamedLine, ...]:
    """Describe events. `state` is the reader's own view, so no name that is hidden from them can come out."""
    lines = []
    for event in events:
        if not (reader.is_gm or event.public):
            continue
        try:
            line = event.describe(state)
        except (LookupError, ValueError, ArithmeticError) as error:
            raise Damaged(f"A {type(event).__name__} in the save makes no sense. Was the file edited?") from error
        if not reader.is_gm:
            known = [id in state.characters for id in event.involves()]
            if (line.character not in state.characters) if line.character else not all(known):
                continue
            if reader.role == "player" and not _concerns(event, reader):
                continue
            if not (all(known) and line.character in (None, *reader.characters)):
                line = Line(line.text, (), line.character)
        lines.append(NamedLine(state.name_of(line.character) if line.character else "", line))
    return tuple(lines)


def paired(old: Sequence[Event], new: Sequence[Event], state: State) -> list[tuple[Event | None, Event | None]]:
    """The events that differ between two versions of an entry, each with the one that it became or came from."""
    gone, come = list(old), []
    for event in new:
        if event in gone:
            gone.remove(event)
        else:
            come.append(event)
    pairs: list[tuple[Event | None, Event | None]] = []
    for event in come:
        whose = event.describe(state).character
        was = next(
            (each for each in gone if type(each) is type(event) and each.describe(state).character == whose), None
        )
        if was:
            gone.remove(was)
        pairs.append((was, event))
    return [*pairs, *((each, None) for each in gone)]


def describe_correction(
    history: History, number: int, versions: Iterable[Version[Event]], state: State, reader: Actor
) -> Iterator[NamedLine]:
    """What the entry of this number, saved or not, changes in earlier ones."""
    for version in versions:
        old = history.revisions.replaced_by(history.log, number, version.entry.n)
        for was, now in paired(old.events, version.events, state):
            before = describe([was] if was else [], state, reader)
            if not now:
                yield from map(_void, before)
            for each in describe([now] if now else [], state, reader):
                yield _with_what_it_was(each, before)


def _void(named: NamedLine) -> NamedLine:
    return NamedLine(named.name, structs.replace(named.line, text=f"{named.line.text} (void)"))


def _with_what_it_was(named: NamedLine, before: Iterable[NamedLine]) -> NamedLine:
    working = list(named.line.working)
    for each in before:
        working.append(f"Was: {each.line.text}")
        working += [f"    {line.strip()}" for line in each.line.working if line not in named.line.working]
    return NamedLine(named.name, structs.replace(named.line, working=tuple(working)))


def named_entries(history: History, causes: Mapping[int, str]) -> tuple[str, ...]:
    """For the GM: the first few of some entries, each with what there is to say of it."""
    ledger, numbers = Ledger(history, history.state, GM), sorted(causes)
    lines = [
        f"#{number} {record.summary}" + (f". {causes[number]}" if causes[number] else "")
        for number in numbers[:_NAMED]
        if (record := ledger.record(number))
    ]
    return (*lines, *([f"and {len(numbers) - _NAMED:,} more"] if len(numbers) > _NAMED else []))


def _concerns(event: Event, player: Actor) -> bool:
    """A player's ledger holds what they took part in, and what is about no one in particular."""
    involved = event.involves()
    return not involved or any(map(player.plays, involved))


class Ledger:
    def __init__(self, history: History, state: State, reader: Actor) -> None:
        self._history = history
        self._state = state
        self._reader = reader

    def __len__(self) -> int:
        return len(self._history.log)

    def find(self, wanted: Filter | None = None) -> Iterator[int]:
        """The numbers of the matching entries that the reader may see, newest first, found as they are needed."""
        character, run, kind = structs.astuple(wanted or Filter())
        if character and not self._reader.is_gm and character not in self._state.characters:
            return
        fields = {"about": character, "run": run, "kind": kind}
        marks = [mark(field, value) for field, value in fields.items() if value is not None]
        if self._reader.is_gm and not marks:
            yield from range(len(self), 0, -1)
            return
        for heading in self._history.newest_first(*marks):
            if (
                (character is None or character in heading.about)
                and (run is None or run == heading.run)
                and (kind is None or kind == heading.kind)
                and (self._reader.is_gm or self.record(heading.n))
            ):
                yield heading.n

    def record(self, number: int) -> Record | None:
        """An entry, or None if none of it is for this reader."""
        history, reader = self._history, self._reader
        entry, version, undone = history.log[number], history.version(number), self.is_undone(number)
        state = self._with_names(entry) if reader.is_gm else self._state
        lines = describe(version.events, state, reader)
        if entry.replaces:
            changes = tuple(describe_correction(history, number, entry.replaces, state, reader))
            lines = (*lines[:1], *changes, *lines[1:]) if changes or reader.is_gm else ()
        if reader.is_gm:
            lines += tuple(map(_void, describe(version.void, state, reader)))
        if not lines or (undone and not reader.is_gm):
            return None
        if corrected_by := history.revisions.corrected_by.get(number):
            lines += (NamedLine("", Line(f"Corrected by #{corrected_by}")),)
        correction = history.revisions.corrections.get(number)
        calendar = self._state.calendar
        heading = (number, entry.run, calendar.number(entry.day), entry.at, entry.by, entry.kind, entry.title)
        override = entry.override if reader.is_gm else None
        date = (calendar.plain(entry.day), calendar.weekday_name(entry.day))
        return Record(
            *heading, lines, undone, override, *date, correction.original if correction else None, corrected_by
        )

    def events(self, number: int) -> tuple[Event, ...]:
        """The events of an entry that the reader may know in every detail."""
        if self._reader.is_gm:
            return self._history.events(number)
        if number in self._history.undone:
            return ()
        return tuple(
            event
            for event in self._history.events(number)
            if event.public
            and all(id in self._state.characters for id in event.involves())
            and (self._reader.role != "player" or _concerns(event, self._reader))
        )

    def kind(self, number: int) -> str:
        return self._history.log[number].kind

    def holds(self, number: int, kind: type[Event]) -> bool:
        return any(isinstance(event, kind) for event in self._history.events(number))

    def is_undone(self, number: int) -> bool:
        history = self._history
        return number in history.undone or (number in history.revisions.corrected_by and not history.events(number))

    def _with_names(self, entry: Entry[Event]) -> State:
        """A character whose joining was undone is no longer in the state, but the entry knows the name."""
        gone = {id: Character(id, name) for id, name in entry.about.items() if id not in self._state.characters}
        return structs.replace(self._state, characters=self._state.characters | gone) if gone else self._state
