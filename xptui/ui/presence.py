"""Keeps an app up with the others at its campaign."""

from collections.abc import Callable
from typing import Any

from textual.app import App

from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Approvals
from xptui.core.sharing.shared_value import SharedValue
from xptui.core.sharing.visit import Visit
from xptui.core.views.presence import badge, news
from xptui.core.views.styled import Styled, Text


class Presence:
    def __init__(self, app: App[Any], tell: Callable[[Text], None]) -> None:
        """`tell` is called after each change, with any news of it."""
        self.badge = Styled()
        self.visit: Visit | None = None
        """Set for someone who has joined a server."""
        self._app, self._tell = app, tell
        self._seat: Seat | None = None
        self._approvals: Approvals | None = None

    def join(self, seat: Seat) -> None:
        self.leave()
        if seat.actor.role != "table":
            self._seat, self._approvals = seat, seat.approvals
            for shared in self._shared_values():
                shared.watch(self._changed)
            self._follow()

    def leave(self) -> None:
        for shared in self._shared_values():
            shared.unwatch(self._changed)
        self._seat, self.badge = None, Styled()

    def _shared_values(self) -> list[SharedValue[Any]]:
        if self._seat is None:
            return []
        shared = self._seat.campaign.shared
        return [shared.approvals, shared.hosted, shared.keyring] if self._seat.actor.is_gm else [shared.approvals]

    def _changed(self) -> None:
        self._app.call_later(self._follow)

    def _follow(self) -> None:
        if self._seat and (before := self._approvals):
            self._approvals, self.badge = self._seat.approvals, badge(self._seat)
            self._tell(news(self._seat.actor, before, self._approvals))
