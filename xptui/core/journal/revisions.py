"""What undos and corrections have made of a log: which entries count, and with which events."""

from collections.abc import Iterable, Set
from functools import cached_property

from msgspec import Struct, structs

from xptui.core.event import Corrected, Dice, Entry, Event, Revised, Version, dice_of
from xptui.core.journal.pages import PAGE, Log
from xptui.core.ports import Damaged

UNDO = "undo"
"""The kind of the entries that undo and redo others."""
CORRECTION = "correction"


class Correction(Struct, frozen=True, array_like=True):
    """A correction's links, as numbers."""

    original: int
    replaced: frozenset[int]
    kept: frozenset[int]
    overridden: frozenset[int]


class Revisions(Struct, frozen=True, dict=True):
    undone: frozenset[int] = frozenset()
    corrections: dict[int, Correction] = {}
    """By their own numbers, oldest first, whether or not they are undone."""
    fallen: Dice = {}
    """The dice of all that has been undone or replaced."""

    @cached_property
    def standing(self) -> dict[int, Correction]:
        return {number: each for number, each in self.corrections.items() if number not in self.undone}

    @cached_property
    def corrected_by(self) -> dict[int, int]:
        """For each entry that is replaced, the correction that counts: the newest."""
        return {replaced: number for number, each in self.standing.items() for replaced in each.replaced}

    @cached_property
    def overridden(self) -> frozenset[int]:
        return frozenset().union(*(each.overridden for each in self.standing.values()))

    @cached_property
    def kept(self) -> frozenset[int]:
        """The overridden ones among them."""
        return self.overridden.union(*(each.kept for each in self.standing.values()))

    def version(self, log: Log, entry: Entry[Event]) -> Version[Event]:
        if entry.n not in self.corrected_by:
            return Version(entry.link, entry.events)
        return next(each for each in log[self.corrected_by[entry.n]].replaces if each.entry.n == entry.n)

    def replaced_by(self, log: Log, correction: int, number: int) -> Version[Event]:
        """An entry as it stood before one of its corrections."""
        earlier = {at: each for at, each in self.standing.items() if at < correction and number in each.replaced}
        return Revisions(corrections=earlier).version(log, log[number])

    def revised(self, undo: Set[int], redo: Set[int] = frozenset()) -> "Revisions":
        return structs.replace(self, undone=(self.undone - redo) | undo)

    def resting_on(self, undone: Iterable[int]) -> dict[int, str]:
        """The standing corrections that go with these entries, each with the cause."""
        gone, found = set(undone), {}
        for number, each in self.standing.items():
            earlier = (n for n in gone if n < number and n in self.corrections)
            if each.original in gone or any(each.replaced & self.corrections[n].replaced for n in earlier):
                found[number] = f"It corrects entry #{each.original}."
                gone.add(number)
        return found

    def first_difference(self, other: "Revisions") -> int | None:
        """The earliest entry that the two replay differently."""
        if other is self:
            return None
        replaced = {number for number, _ in self.corrected_by.items() ^ other.corrected_by.items()}
        tolerated = (self.kept ^ other.kept) | (self.overridden ^ other.overridden)
        return min((self.undone ^ other.undone) | replaced | tolerated, default=None)

    def continued(self, log: Log, after: int) -> "Revisions":
        """With the undos and corrections among the entries that follow a number."""
        entries = (
            log[min(heading.n, len(log))]
            for page in log.pages[after // PAGE :]
            for heading in page.headings
            if heading.kind in (UNDO, CORRECTION) and heading.n > after
        )
        revisions, fallen = self, Dice()
        for entry in entries:
            first = entry.events[0]
            if isinstance(first, Revised):
                set_aside = list(map(log.number_of, first.undoes))
                following = revisions.revised(set(set_aside), set(map(log.number_of, first.redoes)))
            elif isinstance(first, Corrected):
                correction = _correction(log, entry, first)
                set_aside = sorted(correction.replaced)
                following = structs.replace(revisions, corrections=revisions.corrections | {entry.n: correction})
            else:
                continue
            for each in map(log.__getitem__, set_aside):
                for version in (revisions.version(log, each), *each.replaces):
                    fallen |= dice_of(version.events)
            revisions = following
        return structs.replace(revisions, fallen=self.fallen | fallen) if fallen else revisions


def _correction(log: Log, entry: Entry[Event], event: Corrected) -> Correction:
    replaced = frozenset(log.number_of(each.entry) for each in entry.replaces)
    if not replaced or max(replaced) >= entry.n:
        raise Damaged(f"entry {entry.n:,} corrects no earlier entry")
    kept, overridden = (frozenset(link.n for link in links) for links in (event.kept, event.overridden))
    return Correction(log.number_of(event.original), replaced, kept, overridden)
