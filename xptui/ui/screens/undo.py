"""Undo and redo, from any screen."""

from xptui.core.journal.undo import Redo, Undo
from xptui.ui.app import Xptui


async def undo(app: Xptui) -> None:
    await app.perform(Undo())


async def redo(app: Xptui) -> None:
    await app.perform(Redo())
