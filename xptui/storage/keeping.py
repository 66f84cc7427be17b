"""What is kept of one campaign apart from its save, so that no entry is ever only in a file that can be replaced."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec import Raw

from xptui.common import files
from xptui.core.ports import REPLACED, Backup
from xptui.storage import afterwards
from xptui.storage.database import Label, as_bytes
from xptui.storage.identity import start_of
from xptui.storage.last_seen import LastSeen, continues
from xptui.storage.side_folders import SideFolder, SideFolders
from xptui.storage.tinydb_storage import Tables


class Keeping:
    def __init__(self, folders: SideFolders, campaign: str, name: str, known: Sequence[SideFolder] = ()) -> None:
        """Its folders are looked for, unless they are among those that are `known` to be its."""
        self._folders, self._known = folders, known
        self.shared = self._find(folders.shared, campaign, name)
        self.label = Label(campaign or self.shared.owner.campaign, name)

    @cached_property
    def local(self) -> SideFolder:
        return self._find(self._folders.local, self.label.campaign, self.label.name)

    @cached_property
    def seen(self) -> LastSeen:
        return LastSeen(self.local.path)

    def claim(self, *folders: SideFolder) -> None:
        for each in folders or (self.shared, self.local):
            each.claim(self.label.campaign, self.label.name)

    def note_paths(self, key: str) -> tuple[Path, Path]:
        """Marked as this campaign's, since a sync merges the folders of two with one name; and as 0.1.0 wrote it."""
        return self.shared.path / f"{key}.{start_of(self.label.campaign)}", self.shared.path / key

    def see(self, pages: Sequence[Raw], others: Tables) -> None:
        """Record the save as it is. What was seen before and may not be in it is first kept, as a copy to settle."""
        self.claim(self.local)
        if self.seen.is_just(pages):
            return
        seen = self.seen.read()
        for before in [seen] if seen else [self._latest(), *self._overwritten()]:
            if before and not continues(pages, before):
                name = self._new_name(REPLACED)
                self.local.backups.add(name, as_bytes(before, self.label, others))
                self._unsettled.mkdir(exist_ok=True)
                (self._unsettled / name).touch()
        self.seen.replace(pages)

    def unsettled(self) -> list[Backup]:
        names = {each.name for each in self._unsettled.glob("*")}
        return [each for each in self.local.backups.numbered() if Path(each.id).name in names] if names else []

    def settle(self, copy: Backup) -> None:
        files.discard(self._unsettled / Path(copy.id).name)

    def share_unsettled(self) -> None:
        for path in (Path(each.id) for each in self.unsettled()):
            if not (self.shared.backups.folder / path.name).exists():
                self.shared.backups.add(path.name, files.read(path))

    def keep(self, why: str, data: bytes | Iterable[bytes]) -> Path:
        """For good, in both folders."""
        name = self._new_name(why)
        kept = self.shared.backups.add(name, data)
        self.local.backups.add(name, files.read(kept))
        return kept

    def withdraw(self, kept: Path) -> None:
        """A file that was kept is the save after all."""
        for each in (self.shared, self.local):
            files.discard(each.backups.folder / kept.name)

    def mark_deleted(self, link: str = "") -> None:
        self.shared.mark_deleted()
        self.local.mark_deleted(link)

    def keep_what_is_not_in(self, saves: list[Sequence[Raw]], others: Tables) -> None:
        """Before the record of what was seen, and the latest backup, give way to something else."""
        for known in (self.seen.read(), self._latest()):
            if known and not any(continues(each, known) for each in saves):
                self.keep(REPLACED, as_bytes(known, self.label, others))
                saves = [*saves, known]

    def keep_for_run(self, run: int, save: Path) -> None:
        backups = self.shared.backups
        if not backups.has_one_of_today(why := f"run {run}"):
            backups.add(self._new_name(why), files.read(save))
            backups.thin_out()

    def renew_latest(self, others: Tables) -> None:
        """From the record, which is never behind another program's write, as this program's memory may be."""

        def write() -> None:
            stamp = None
            while stamp != (stamp := self.seen.stamp()) and (pages := self.seen.read()):
                self.shared.backups.set_latest(as_bytes(pages, self.label, others))

        afterwards.later(self.shared.path, write)

    def start_from(self, pages: Sequence[Raw], others: Tables) -> None:
        """The whole save has been replaced on purpose."""
        with suppress(OSError):
            self.seen.replace(pages)
        self.renew_latest(others)
        afterwards.finish()

    @property
    def _unsettled(self) -> Path:
        return self.local.path / "unsettled"

    def _find(self, root: Path, campaign: str, name: str) -> SideFolder:
        known = (each for each in self._known if each.path.parent == root)
        return next(known, None) or self._folders.find(root, campaign, name)

    def _latest(self) -> Sequence[Raw] | None:
        return self.shared.backups.readable(self.shared.backups.latest())

    def _overwritten(self) -> list[Sequence[Raw] | None]:
        """What this computer saw of another campaign that had this name, and that no one deleted or renamed."""
        folders = self._folders

        def had_the_name(folder: SideFolder) -> bool:
            return folder.name == self.label.name and not folder.owner.deleted and folder.path != self.local.path

        if not any(map(had_the_name, folders.all(folders.local))):
            return []
        deleted = {each.owner.campaign for each in folders.all(folders.shared) if each.owner.deleted}
        left = [each for each in folders.left_behind(folders.local) if had_the_name(each)]
        return [LastSeen(each.path).read() for each in left[:1] if each.owner.campaign not in deleted]

    def _new_name(self, why: str) -> str:
        return self.shared.backups.new_name(why, self.local.backups)
