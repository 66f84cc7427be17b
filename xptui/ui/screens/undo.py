"""`u`, from any screen."""

from xptui.core.journal.undo import Undo
from xptui.core.views.undo import newest
from xptui.ui.app import Xptui


async def undo(app: Xptui) -> None:
    """The entry is named by its number, so that one which arrives meanwhile is not taken in its place."""
    choices, question = newest(app.seat)
    if (choice := await app.answer(question) if question else "") is not None:
        await app.perform(Undo(choices.get(choice)))
