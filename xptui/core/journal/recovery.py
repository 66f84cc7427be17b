"""Checking a save, and bringing one back from its backups."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import localtime, strftime

from msgspec import Raw, Struct

from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.actor import GM
from xptui.core.journal.checking import check_sense
from xptui.core.journal.merging import missing_from
from xptui.core.journal.pages import PAGE, Log
from xptui.core.journal.replay import History
from xptui.core.journal.wording import Ledger
from xptui.core.ports import CONFLICT, DELETED, LATEST, REPLACED, SEEN, UPGRADED, Archive, Backup, Damaged, NeedsNewer

Progress = Callable[[int, int], object]
"""Is given how much is done, and of how much."""

_STRETCH = 20 * PAGE
_NAMED = 8
_WHY = {
    LATEST: "the last save that xptui made",
    SEEN: "as this computer last saw it",
    CONFLICT: "a sync tool's conflict copy",
    REPLACED: "as it was before another copy replaced it",
    DELETED: "as it was when it was deleted",
    UPGRADED: "as an earlier xptui left it",
}


def replay_all(pages: Sequence[Raw], progress: Progress | None = None) -> History:
    """Replay every entry without checkpoints, or raise `Damaged`."""
    log, history = Log().reread(pages), History.blank()
    if not log:
        raise Damaged("it has no entries")
    while (done := len(history.log)) < len(log):
        history = history.continued(log.first(min(len(log), done + _STRETCH)))
        if progress:
            progress(len(history.log), len(log))
    check_sense(history)
    return history


def show_backup(backup: Backup) -> str:
    why = _WHY.get(backup.why, f"kept for {backup.why}")
    other = "" if backup.own else " (an earlier campaign of this name)"
    return f"{strftime('%Y-%m-%d %H:%M', localtime(backup.taken))}, {why}{other}"


def entry_lines(history: History, numbers: Sequence[int], most: int = _NAMED) -> list[str]:
    ledger = Ledger(history, history.state, GM)
    named = [f"  #{n} {record.summary[:200]}" for n in numbers[:most] if (record := ledger.record(n))]
    return [*named, f"  and {len(numbers) - most:,} more"] if len(numbers) > most else named


class Restoration(Struct, frozen=True):
    """A history that has been checked, and what putting it back would mean."""

    history: History
    source: str
    lacks: tuple[str, ...]
    backup: Backup | None = None

    @property
    def lines(self) -> tuple[str, ...]:
        state, entries = self.history.state, count(len(self.history.log), "entry", "entries")
        return (
            f"{self.source}.",
            f"It holds {entries}, up to run {state.run:,}, {state.calendar.plain(state.day)}.",
            *self.lacks,
        )


class Recovery:
    def __init__(self, archive: Archive, progress: Progress | None = None) -> None:
        self._archive = archive
        self._progress = progress
        self.name = archive.name
        self.backups = archive.backups()
        self.present: History | None = None
        """The save's own history, if it is OK."""
        self.unreadable: Refused | None = None
        """Why a save that may well be OK, such as one of a newer format, cannot be judged."""
        try:
            self.present = self._replay_all(None)
        except Damaged:
            pass
        except Refused as refusal:
            self.unreadable = refusal if archive.exists() else None
        self._remains = None if self.present else _readable_start(archive.remains())

    def best(self) -> Restoration:
        """The newest backup that is OK, unless more than that can be read from the damaged save."""
        remains = self._remains
        for backup in (each for each in self.backups if each.own):
            try:
                found = self.of(backup)
            except Refused:
                continue
            if not remains or len(remains.log) <= len(found.history.log):
                return found
            break
        if not remains:
            raise Refused(f"“{self.name}” has no backup that is OK, and none of its entries can be read.")
        unknown = f"It lacks whatever followed entry #{len(remains.log)}: no backup holds more."
        return Restoration(remains, "The part of the damaged save that can be read", (unknown,))

    def of(self, backup: Backup) -> Restoration:
        try:
            history = self._replay_all(backup)
        except NeedsNewer:
            raise
        except Refused:
            raise Refused(f"The backup of {show_backup(backup)}, is damaged. Choose another.") from None
        return Restoration(history, f"The backup of {show_backup(backup)}", self._lacks(history, backup), backup)

    def restore(self, restoration: Restoration) -> str | None:
        """Returns where the save that it replaced is kept."""
        pages = [page.raw for page in restoration.history.log.pages]
        return self._archive.put_back(pages, restoration.backup, damaged=not (self.present or self.unreadable))

    def _replay_all(self, backup: Backup | None) -> History:
        return replay_all(self._archive.read(backup), self._progress)

    def _lacks(self, history: History, backup: Backup) -> tuple[str, ...]:
        newest = self.present or self._newest_known(history, backup)
        if missing := missing_from(history.log, newest.log):
            return (f"It lacks {count(len(missing), 'entry', 'entries')}:", *entry_lines(newest, missing))
        if self.present or backup.why in (LATEST, SEEN):
            return (f"It lacks nothing that {'the save holds' if self.present else 'xptui saved in this folder'}.",)
        return (f"It lacks whatever followed entry #{len(history.log)}, of {history.log[len(history.log)].at}.",)

    def _newest_known(self, history: History, backup: Backup) -> History:
        known = [history, self._remains]
        if backup != self.backups[0]:
            with suppress(Refused):
                known.insert(0, self._replay_all(self.backups[0]))
        return max(filter(None, known), key=lambda each: len(each.log))


def _readable_start(entries: list[Raw]) -> History | None:
    """The history of the longest run of these entries that holds, found by halving."""
    history, step = History.blank(), len(entries)
    while step and (done := len(history.log)) < len(entries):
        try:
            history = history.continued(Log.of_parts(entries[: done + step]))
        except Refused:
            step //= 2
    return history if history.log else None
