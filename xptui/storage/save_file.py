"""One campaign's save, with its lock, its notes and its backups."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from functools import cached_property
from pathlib import Path

from msgspec import Raw

from xptui.common import files
from xptui.core.journal import migrations
from xptui.core.ports import CONFLICT, FORMAT, REPLACED, UPGRADED, Backup, NotSaved
from xptui.storage.backups import Backups
from xptui.storage.conflict_copies import ConflictCopies
from xptui.storage.database import Database, Label
from xptui.storage.identity import label_at, label_of, new_identity
from xptui.storage.keeping import Keeping
from xptui.storage.locks import holding
from xptui.storage.side_folders import SHARED, SideFolders, local_root
from xptui.storage.tinydb_storage import Tables


class SaveFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem
        self.file = Database(path)
        self.pages: Sequence[Raw] = ()
        """As they were last read or written, in the present format."""
        self._label: Label | None = None
        self._keeping: Keeping | None = None
        self._recorded: files.Stamp | None = None
        """The stamp of this computer's record, when it was last known to hold just these pages."""
        self._locked = False
        self._conflicts = ConflictCopies(path)

    @property
    def keeping(self) -> Keeping:
        """That of the campaign which the file held when it was last read."""
        keeping = self._keeping
        if keeping is None:
            folders = SideFolders(self.path.parent)
            campaign = folders.campaign_of(self.name, self._label or label_at(self.path))
            keeping = self._keeping = Keeping(folders, campaign, self.name)
        return keeping

    def read(self) -> Sequence[Raw]:
        stored = self.file.read()
        self._label, self._keeping, self._recorded = label_of(self.file), None, None
        self.pages = stored.in_present_format(self.name, self)
        return self.pages

    def changed(self) -> bool:
        return self.file.changed()

    @contextmanager
    def locked(self) -> Iterator[None]:
        # A save that is linked into a second folder still has only one lock.
        real = self.path.resolve() if self.path.is_symlink() else self.path
        with ExitStack() as held:
            with self.saving():
                held.enter_context(holding(self.name, real.parent / SHARED / real.stem / "lock", self._record_lock))
            self._locked = True
            try:
                yield
            finally:
                self._locked = False

    def write(self, index: int, page: Raw, run: int = 1) -> None:
        before, after = self.pages, [*self.pages[:index], page]
        with self.saving():
            self.file.require_writable()
            keeping = self._before_a_write()
            if self.file.stored.version == FORMAT:
                with suppress(OSError):  # A backup that cannot be made does not stop the save.
                    keeping.keep_for_run(run, self.path)
                self.file.write_page(index, page, keeping.label)
            else:
                keeping.keep(UPGRADED, files.read(self.path))
                self.file.write_new(after, keeping.label, self.file.other_tables)
                self.write_note(migrations.NOTE, None)
        recorded, self._recorded, self.pages = self._recorded, None, after
        with suppress(OSError):
            if recorded:
                keeping.seen.follow(before, after)
                self._recorded = keeping.seen.stamp()
                keeping.renew_latest(self.file.other_tables)

    def write_as(self, keeping: Keeping, pages: Sequence[Raw], others: Tables) -> None:
        """Make the file hold these, whatever it held. The caller holds the lock, and has kept the old file."""
        keeping.claim()
        keeping.keep_what_is_not_in([pages, self.pages], others)
        self.file.write_new(pages, keeping.label, others)
        self.pages, self._label, self._keeping, self._recorded = pages, keeping.label, keeping, None
        keeping.start_from(pages, others)

    def begin(self, pages: Sequence[Raw]) -> None:
        """A new campaign takes over nothing from an earlier one of its name."""
        keeping = Keeping(SideFolders(self.path.parent), new_identity(), self.name)
        for left in keeping.shared.path.glob("*"):
            if left.name != "lock" and left.is_file():
                files.remove(left)
        self.write_as(keeping, pages, {})

    def other_copies(self) -> list[Backup]:
        keeping, stamp = self.keeping, self.keeping.seen.stamp()
        if not stamp or stamp != self._recorded:
            with suppress(OSError, NotSaved):
                if keeping.seen.is_just(self.pages):
                    self._recorded = stamp
                else:
                    # Reading a save does not take its lock, which is a file in the folder of saves.
                    with nullcontext() if self._locked else holding(self.name, self._record_lock, seconds=0.5):
                        if not self.changed():
                            self._record()
        return [*keeping.unsettled(), *self._conflicts.of(keeping.label.campaign)]

    def read_copy(self, copy: Backup) -> Sequence[Raw]:
        return Backups.read(copy).in_present_format(self.name)

    def pass_over(self, copy: Backup) -> None:
        self.keeping.settle(copy)

    def settle(self, copies: Sequence[Backup], pages: Sequence[Raw] | None) -> None:
        with self.saving():
            keeping = self._before_a_write()
            left = [Path(copy.id) for copy in copies if copy.why == CONFLICT]
            for path in left:
                keeping.keep(CONFLICT, files.read(path))
            if pages is not None:
                self.file.require_writable()
                keeping.keep(REPLACED, files.read(self.path))
                self.write_as(keeping, pages, self.file.other_tables)
        for path in left:
            files.discard(path)
        for copy in copies:
            keeping.settle(copy)

    def read_note(self, key: str) -> bytes | None:
        for path in self.keeping.note_paths(key):
            with suppress(OSError):
                return files.read(path)
        return None

    def write_note(self, key: str, data: bytes | None) -> None:
        keeping = self.keeping
        path, unmarked = keeping.note_paths(key)
        with suppress(OSError):
            if data is None:
                files.remove(path)
            else:
                # A campaign that was deleted while it was open stays deleted.
                if not self.changed():
                    keeping.claim(keeping.shared)
                files.replace(path, data, durable=False)
            files.discard(unmarked)

    @contextmanager
    def saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NotSaved(f"Not saved: {files.cause(error)}. “{self.name}” is as it was.") from None

    @cached_property
    def _record_lock(self) -> Path:
        return local_root(self.path.parent) / f".{self.name}.lock"

    def _before_a_write(self) -> Keeping:
        keeping = self.keeping
        if not self._recorded or self._recorded != keeping.seen.stamp():
            self._record()
        keeping.claim()
        with suppress(OSError):
            keeping.share_unsettled()
        return keeping

    def _record(self) -> None:
        self.keeping.see(self.pages, self.file.other_tables)
        self._recorded = self.keeping.seen.stamp()
