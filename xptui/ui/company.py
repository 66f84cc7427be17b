"""Keeps an app up with the others at its campaign: who is connected, the lock, and requests and their answers."""

from typing import TYPE_CHECKING, Any

from textual.content import Content

from xptui.rules.text import count
from xptui.ui import look

if TYPE_CHECKING:
    from xptui.campaign.desk import Desk
    from xptui.campaign.notice import Notice
    from xptui.campaign.seat import Seat
    from xptui.ui.app import Xptui


class Company:
    def __init__(self, app: "Xptui") -> None:
        self.badge = Content()
        """For the header."""
        self._app = app
        self._seat: Seat | None = None
        self._desk: Desk | None = None

    def join(self, seat: "Seat") -> None:
        self.leave()
        if seat.actor.role != "table":
            self._seat, self._desk = seat, seat.desk
            for notice in self._notices():
                notice.watch(self._changed)
            self._follow()

    def leave(self) -> None:
        for notice in self._notices():
            notice.unwatch(self._changed)
        self._seat, self.badge = None, Content()

    def _notices(self) -> "list[Notice[Any]]":
        if self._seat is None:
            return []
        room = self._seat.campaign.room
        return [room.desk, room.hosted, room.keyring] if self._seat.actor.is_gm else [room.desk]

    def _changed(self) -> None:
        self._app.call_later(self._follow)

    def _follow(self) -> None:
        if not (self._seat and self._desk):
            return
        seat, before, desk = self._seat, self._desk, self._seat.desk
        self._desk = desk
        if news := _for_the_gm(before, desk) if seat.actor.is_gm else _for_a_player(before, desk):
            self._app.say(news)
        hosted = seat.campaign.room.hosted.read()
        badge = look.join(
            look.warn(look.strong(f"{count(len(desk.requests), 'request')}")) if desk.requests else "",
            look.warn("locked") if desk.locked else "",
            look.good(f"● {len(hosted.guests)} joined") if hosted.live and seat.actor.is_gm else "",
            gap=look.muted(" · "),
        )
        if badge != self.badge:
            self.badge = badge
            for header in self._app.page.query("Header") if self._app.page else ():
                header.refresh()
        for screen in self._app.screen_stack:
            if getattr(screen, "FOLLOWS_COMPANY", False):
                screen.follow()  # type: ignore[attr-defined]


def _for_the_gm(before: "Desk", desk: "Desk") -> Content | None:
    for request in desk.requests:
        if request not in before.requests:
            return look.warn(f"? {request.actor.name} asks for your word. Press H to answer.")
    return None


def _for_a_player(before: "Desk", desk: "Desk") -> Content | None:
    for verdict in desk.verdicts:
        if verdict not in before.verdicts:
            if verdict.allowed:
                return look.good(f"✓ The GM said yes, and it is done: {verdict.title}.")
            return look.bad(f"✗ The GM said no: {verdict.title}.")
    if desk.locked != before.locked:
        return look.warn("The GM has locked spending.") if desk.locked else look.good("Spending is open again.")
    return None
