"""Imports the other screens and the common dialogs while no key is pressed, so that each opens at once."""

from collections.abc import Callable, Iterator
from time import monotonic

from xptui.ui.app import Xptui

_QUIET_SECONDS = 0.2
_BETWEEN_SECONDS = 0.002


def preload(app: Xptui) -> None:
    """One import at a time, since a key that comes during one has to wait for it."""
    steps = _steps(app)

    def step() -> None:
        if monotonic() - (app.key_queue.last_key or 0) < _QUIET_SECONDS:
            app.set_timer(_QUIET_SECONDS, step)
        elif load := next(steps, None):
            load()
            app.set_timer(_BETWEEN_SECONDS, step)

    app.set_timer(_BETWEEN_SECONDS, step)


def _steps(app: Xptui) -> Iterator[Callable[[], object]]:
    yield from (_forms, _dialogs)
    for tab in app.tabs.values() if app.has_campaign else ():
        yield tab.page


def _forms() -> object:
    from xptui.ui.widgets import form, pick, question

    return form, pick, question


def _dialogs() -> object:
    from xptui.ui.screens import calendar, editor, help, palette, quick_award

    return calendar, editor, help, palette, quick_award
