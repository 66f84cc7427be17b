"""Keeps an app up with the others at its campaign."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.binding import Binding

from xptui.core.campaign import Campaign
from xptui.core.seat import Seat
from xptui.core.sharing.shared_value import SharedValue
from xptui.core.sharing.visit import Visit
from xptui.core.views.presence import News, badge, oldest_request
from xptui.core.views.styled import Styled, Text

ANSWER = Binding("ctrl+g,f2", "app.anywhere('answer')", show=False, id="app.anywhere('answer')")
"""The app's key for a request, which dialogs have too. No field takes it as text."""


class Presence:
    def __init__(self, app: App[Any], tell: Callable[[Text], None]) -> None:
        """`tell` is called after each change, with any news of it."""
        self.badge = Styled()
        self.request = ""
        """What the GM is asked."""
        self.news: Text = ""
        """Of the last change."""
        self.visit: Visit | None = None
        """Set for someone who has joined a server."""
        self._app, self._tell = app, tell
        self._following: tuple[Seat, News] | None = None
        self._watched: list[SharedValue[Any] | Campaign] = []

    def join(self, seat: Seat, claim: str | None = None) -> None:
        """The table has nothing to follow, unless it waits for the answer to a claim."""
        self.leave()
        if claim or seat.actor.role != "table":
            shared = seat.campaign.shared
            self._following, self._watched = (seat, News(seat, claim)), [shared.approvals]
            if seat.actor.is_gm:
                self._watched += [shared.hosted, shared.keyring]
            elif seat.actor.role == "player":
                self._watched.append(seat.campaign)
            for each in self._watched:
                each.watch(self._changed)
            self._follow()

    def leave(self) -> None:
        for each in self._watched:
            each.unwatch(self._changed)
        self._following, self._watched, self.badge, self.request = None, [], Styled(), ""

    def _changed(self) -> None:
        self._app.call_later(self._follow)

    def _follow(self) -> None:
        if self._following:
            seat, news = self._following
            self.badge, self.request, self.news = badge(seat), oldest_request(seat), news.take() or news.of_the_ledger()
            self._tell(self.news)
