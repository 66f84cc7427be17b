"""Takes a player to a screen when something new waits for them there, such as the rolls of a run that has ended."""

from collections.abc import Hashable
from time import monotonic

from textual.widgets import Input

from xptui.core.views import look
from xptui.ui.app import Xptui
from xptui.ui.tab import Tab

QUIET_SECONDS = 2.0
"""Someone who has pressed a key this lately may be about to press another."""


class Summons:
    def __init__(self, app: Xptui) -> None:
        self._app = app
        self._known = self._waiting()

    def follow(self) -> None:
        """Call it when the campaign has changed."""
        known, self._known = self._known, self._waiting()
        if new := self._known - known:
            tab, _ = next(iter(new))
            self._go(tab, first_try=True)

    def _waiting(self) -> set[tuple[Tab, Hashable]]:
        seat = self._app.seat
        return {(tab, each) for tab in self._app.tabs.values() if tab.waiting for each in tab.waiting(seat)}

    def _go(self, tab: Tab, first_try: bool = False) -> None:
        app = self._app
        if app.tab == tab.name or all(each is not tab for each, _ in self._known):
            return
        lately = app.key_queue.last_key is not None and monotonic() - app.key_queue.last_key < QUIET_SECONDS
        if lately or len(app.screen_stack) > 1 or (isinstance(app.focused, Input) and app.focused.value):
            if first_try:
                app.say(look.info(f"It is your turn on the {tab.title} screen."))
            app.set_timer(QUIET_SECONDS / 4, lambda: self._go(tab))
        else:
            app.action_go(tab.name)
