"""Other copies of an open campaign that hold entries which its save lacks, and the GM's choice between them."""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, get_args

from msgspec import Raw

from xptui.common.refusal import Refused
from xptui.core.journal.merging import Merged, missing_from, played_on_top
from xptui.core.journal.pages import Log
from xptui.core.journal.recovery import replay_all
from xptui.core.journal.replay import History
from xptui.core.ports import Backup, Store

Keep = Literal["this", "other", "both"]
KEEP: tuple[Keep, ...] = get_args(Keep)


class OtherCopy:
    def __init__(self, this: History, other: History, files: Sequence[Backup]) -> None:
        self.this, self.other = this, other
        self.files = list(files)
        """This computer's record and a sync tool's conflict copy are often one and the same side."""
        self.only_here, self.only_there = missing_from(other.log, this.log), missing_from(this.log, other.log)
        """Entry numbers, each as its own side has them."""

    @cached_property
    def merged(self) -> Merged:
        return played_on_top(self.this, self.other.log)

    def pages_to_keep(self, keep: Keep) -> list[Raw] | None:
        """None if the save stays as it is."""
        kept = self.this if keep == "this" else self.other if keep == "other" else self.merged.history
        return None if kept is self.this else [page.raw for page in kept.log.pages]


class Comparer:
    """Replays a copy once, however often it is asked."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._asked: tuple[History, list[Backup]] | None = None
        self._found: tuple[OtherCopy, ...] = ()
        self._replayed: dict[Backup, History | None] = {}

    def other_copies(self, this: History) -> tuple[OtherCopy, ...]:
        """The one with the most that the save lacks comes first. It is the same tuple until something changes."""
        files = self._store.other_copies()
        if self._asked != (this, files):
            self._asked = this, files
            self._replayed = {file: self._replayed[file] for file in files if file in self._replayed}
            self._found = self._compare(this, files)
        return self._found

    def _compare(self, this: History, files: list[Backup]) -> tuple[OtherCopy, ...]:
        copies = [OtherCopy(this, other, [file]) for file in files if (other := self._history(file, this))]
        found: dict[frozenset[str], OtherCopy] = {}
        for copy in sorted(copies, key=lambda each: -len(each.only_there)):
            ids = frozenset(copy.other.log[number].id for number in copy.only_there)
            if not ids:
                self._store.pass_over(copy.files[0])
            elif larger := next((each for known, each in found.items() if ids <= known), None):
                larger.files += copy.files
            else:
                found[ids] = copy
        return tuple(found.values())

    def _history(self, file: Backup, this: History) -> History | None:
        if file not in self._replayed:
            try:
                pages = self._store.read_copy(file)
                # One that has nothing to offer is not worth replaying.
                self._replayed[file] = replay_all(pages) if missing_from(this.log, Log().reread(pages)) else this
            except Refused:
                self._replayed[file] = None
        return self._replayed[file]
