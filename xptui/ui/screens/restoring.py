"""Bringing a campaign back from a backup, once the GM has seen what that backup lacks."""

from typing import Any

from xptui.common.refusal import require
from xptui.common.text import clean
from xptui.core.journal.recovery import Recovery, Restoration, show_backup
from xptui.core.ports import Archive
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.progress import working
from xptui.ui.widgets.question import confirmed


async def restore(dialog: Dialog[Any], archive: Archive, choose: bool) -> bool:
    """The best backup, or with `choose` any of them. False if the GM backs out."""
    app, name, chosen = dialog.app, clean(archive.name), None
    if choose:
        require(backups := archive.backups(), f"“{name}” has no backups yet.")
        chosen = await app.ask(Pick(f"Backups of {name}", {each: [show_backup(each)] for each in backups}))
        if not chosen:
            return False

    def plan(recovery: Recovery) -> tuple[Recovery, Restoration]:
        return recovery, recovery.of(chosen) if chosen else recovery.best()

    recovery, found = await working(dialog, "Replaying", lambda tell: plan(Recovery(archive, tell)))
    damaged = archive.exists() and not (recovery.present or recovery.unreadable)
    question = f"“{name}” is damaged. Restore it?" if damaged else f"Restore “{name}”?"
    kept = ["The file that it replaces is kept."] if archive.exists() else []
    if not await confirmed(app, question, "Restore", *map(str.strip, found.lines), *kept):
        return False
    await working(dialog, "Restoring", lambda _: recovery.restore(found))
    return True
