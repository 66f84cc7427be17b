"""Restoring and deleting a save. Neither ever destroys an entry."""

import json
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import Raw, structs

from xptui.common import files
from xptui.common.refusal import Refused
from xptui.common.text import fold
from xptui.core.journal.migrations import migrated
from xptui.core.journal.pages import Log
from xptui.core.ports import DELETED, REPLACED, SEEN, Backup
from xptui.storage import afterwards
from xptui.storage.backups import DAMAGED, Backups, in_order
from xptui.storage.database import Database, Label
from xptui.storage.identity import identity_from_entries, identity_of_copy
from xptui.storage.keeping import Keeping
from xptui.storage.last_seen import LastSeen, continues
from xptui.storage.save_file import SaveFile
from xptui.storage.side_folders import SideFolder, SideFolders
from xptui.storage.tinydb_storage import MAX_BYTES, Tables


class SaveArchive:
    def __init__(self, path: Path) -> None:
        self.name = path.stem
        self._path = path

    def backups(self) -> list[Backup]:
        afterwards.finish()
        folders = SideFolders(self._path.parent)
        own = self._keeping(folders)
        found = self._backups_in(own.shared, own.local)
        earlier: dict[str, list[SideFolder]] = {}
        for each in self._left_behind(folders):
            if each.path not in (own.shared.path, own.local.path):
                earlier.setdefault(each.owner.campaign, []).append(each)
        return found + [structs.replace(each, own=False) for one in earlier.values() for each in self._backups_in(*one)]

    def read(self, backup: Backup | None) -> Sequence[Raw]:
        if backup and backup.why == SEEN:
            return LastSeen(Path(backup.id).parent).read() or ()
        return (Backups.read(backup) if backup else Database(self._path).read()).in_present_format(self.name)

    def exists(self) -> bool:
        return self._path.exists()

    def remains(self) -> list[Raw]:
        entries: list[Raw] = []
        with suppress(OSError, ValueError, RecursionError, MemoryError):
            if self._path.stat().st_size <= MAX_BYTES:
                text, decoder = files.read(self._path).decode("latin-1"), json.JSONDecoder()
                for start in re.finditer(r'\{\s*"n"\s*:\s*(\d{1,9})\s*,(?!\s*"id"\s*:\s*"\w*"\s*\})', text):
                    if int(start[1]) != len(entries) + 1:
                        break
                    end = decoder.raw_decode(text, start.start())[1]
                    entries.append(Raw(text[start.start() : end].encode("latin-1")))
        return entries if not entries or b'"id"' in bytes(entries[0]) else _migrated_start(entries)

    def put_back(self, pages: Sequence[Raw], source: Backup | None, damaged: bool) -> str | None:
        save, aside = SaveFile(self._path), None
        with save.locked(), save.saving():
            folders = SideFolders(self._path.parent)
            own = self._keeping(folders)
            restored = self._earlier(folders, _folder_of(source)) if source and not source.own else own
            others = _other_tables(source)
            if restored is own:
                self._link_again(own)
                others |= _other_tables(own.shared.backups.latest())
            if self.exists():
                with suppress(Refused):
                    # Entries in a damaged file do not count as kept.
                    save.file.read() if damaged else save.read()
                    others |= save.file.other_tables if restored is own else {}
                own.claim()
                aside = own.keep(DAMAGED if damaged else REPLACED, files.read(self._path))
                if restored is not own:
                    own.mark_deleted()
            try:
                restored.label = Label(restored.label.campaign or identity_from_entries(pages), self.name)
                save.write_as(restored, pages, others)
            except OSError:
                if aside:
                    own.claim()
                    own.withdraw(aside)
                raise
        return str(aside) if aside else None

    def delete(self) -> None:
        save = SaveFile(self._path)
        with save.locked(), save.saving():
            afterwards.finish()
            with suppress(Refused):
                save.read()
            own = save.keeping
            own.claim()
            self._part_from_copies(own.label.campaign)
            own.keep_what_is_not_in([save.pages], save.file.other_tables)
            own.keep(DELETED, files.read(self._path))
            link = str(self._path.readlink()) if self._path.is_symlink() else ""
            files.remove(self._path)
            own.mark_deleted(link)
            own.shared.backups.drop_latest()

    def undelete(self) -> bool:
        save = SaveFile(self._path)
        with save.locked(), save.saving():
            backups = self.backups()
            if self.exists() or not backups or backups[0].why != DELETED:
                return False
            own, deleted = self._keeping(SideFolders(self._path.parent)), Path(backups[0].id)
            self._link_again(own)
            # What a link points to may have been played on since.
            if not self.exists():
                files.replace(self._path, files.read(deleted), locked=True)
            own.claim()
            if files.read(self._path) == files.read(deleted):
                own.shared.backups.set_latest([files.read(deleted)])
                own.withdraw(deleted)
            return True

    def _part_from_copies(self, campaign: str) -> None:
        """A copy that was never opened would otherwise take over the keys, once it was given this name."""
        folders = SideFolders(self._path.parent)
        for name in folders.names - {self.name}:
            if (copy := folders.campaign_of(name)) == identity_of_copy(campaign, name):
                keeping = Keeping(SideFolders(self._path.parent), copy, name)
                keeping.claim(keeping.shared)

    def _keeping(self, folders: SideFolders) -> Keeping:
        """That of the campaign in the save or, if that does not tell, of the last to have had its name."""
        if not self.exists() and (left := self._left_behind(folders)):
            return self._earlier(folders, left[0])
        return Keeping(folders, folders.campaign_of(self.name), self.name)

    def _earlier(self, folders: SideFolders, folder: SideFolder) -> Keeping:
        campaign = folder.owner.campaign
        alike = [each for each in self._left_behind(folders) if each.owner.campaign == campaign]
        return Keeping(folders, campaign, self.name, [folder, *alike])

    def _left_behind(self, folders: SideFolders) -> list[SideFolder]:
        def named(found: Callable[[Path], list[SideFolder]]) -> list[SideFolder]:
            everywhere = (*found(folders.shared), *found(folders.local))
            return [each for each in everywhere if fold(each.name) == fold(self.name) and each.newest()]

        # A save that is missing, beside a copy of it that was never opened, looks as if it had been renamed.
        return named(folders.left_behind) or ([] if self.exists() else named(folders.all))

    def _backups_in(self, *folders: SideFolder) -> list[Backup]:
        """Those of one campaign. This computer's record is among them only if the newest backup lacks some of it."""
        by_name = {Path(each.id).name: each for folder in reversed(folders) for each in folder.backups.numbered()}
        found = [*filter(None, (folder.backups.latest() for folder in folders)), *in_order(by_name.values())]
        for seen in (LastSeen(folder.path) for folder in folders):
            if (pages := seen.read()) and (backup := seen.as_backup()):
                newest = Backups.readable(found[0] if found else None)
                if not (newest and continues(newest, pages)):
                    found.insert(1 if found and found[0].why == DELETED else 0, backup)
        return found

    def _link_again(self, own: Keeping) -> None:
        link = own.local.owner.link
        if link and not self._path.is_symlink() and not self.exists() and (self._path.parent / link).parent.is_dir():
            self._path.symlink_to(link)


def _migrated_start(entries: list[Raw]) -> list[Raw]:
    """As many of these entries of format 1 as can be migrated, found by halving."""
    found: list[Raw] = []
    step = len(entries)
    while step and len(found) < len(entries):
        try:
            pages = migrated([page.raw for page in Log.of_parts(entries[: len(found) + step]).pages], 1)
            found = [part for page in Log().reread(pages).pages for part in page.parts]
        except Refused:
            step //= 2
    return found


def _folder_of(backup: Backup) -> SideFolder:
    return SideFolder(Path(backup.id).parents[0 if backup.why == SEEN else 1])


def _other_tables(backup: Backup | None) -> Tables:
    file = Database(Path(backup.id)) if backup and backup.why != SEEN else None
    return file.other_tables if file and file.readable() else {}
