"""Restoring and deleting a save. Neither ever destroys a file."""

import json
import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress

from msgspec import Raw

from xptui.common.refusal import Refused
from xptui.core.ports import Backup
from xptui.storage.backups import DAMAGED, DELETED, REPLACED
from xptui.storage.save_file import SaveFile
from xptui.storage.tinydb_storage import MAX_BYTES


class SaveArchive:
    def __init__(self, save: SaveFile) -> None:
        self.name = save.name
        self._save = save
        self._backups = save.backups

    def backups(self) -> list[Backup]:
        return self._backups.all()

    def read(self, backup: Backup | None) -> Sequence[Raw]:
        return self._backups.read(backup.id) if backup else self._save.read()

    def exists(self) -> bool:
        return self._save.path.exists()

    def remains(self) -> list[Raw]:
        entries: list[Raw] = []
        with suppress(OSError, ValueError, RecursionError, MemoryError):
            if self._save.path.stat().st_size <= MAX_BYTES:
                text, decoder = self._save.path.read_text("latin-1"), json.JSONDecoder()
                for start in re.finditer(r'\{\s*"n"\s*:\s*(\d{1,9})\s*,', text):
                    if int(start[1]) != len(entries) + 1:
                        break
                    end = decoder.raw_decode(text, start.start())[1]
                    entries.append(Raw(text[start.start() : end].encode("latin-1")))
        return entries

    def put_back(self, pages: Sequence[Raw], damaged: bool) -> str | None:
        with self._save.locked(), self._save.saving():
            self._backups.spare_latest(pages if damaged else self._pages_now())
            keeping = self._backups.setting_aside(DAMAGED if damaged else REPLACED)
            with keeping if self.exists() else nullcontext() as aside:
                self._save.write_new(pages)
            self._backups.start_afresh()
        return str(aside) if aside else None

    def delete(self) -> None:
        with self._save.locked(), self._save.saving():
            self._backups.spare_latest(self._pages_now())
            with self._backups.setting_aside(DELETED):
                self._save.path.unlink()
            self._backups.start_afresh()

    def undelete(self) -> bool:
        with self._save.locked(), self._save.saving():
            backups = self.backups()
            if self.exists() or not backups or backups[0].why != DELETED:
                return False
            self._backups.path_of(backups[0].id).rename(self._save.path)
            self._backups.start_afresh()
            return True

    def _pages_now(self) -> Sequence[Raw]:
        try:
            return self._save.read()
        except Refused:
            return ()
