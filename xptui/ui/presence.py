"""Keeps an app up with the others at its campaign: who is connected, the lock, and requests and their answers."""

from typing import TYPE_CHECKING, Any

from xptui.common.text import count
from xptui.core.views import look
from xptui.core.views.styled import Styled

if TYPE_CHECKING:
    from xptui.core.seat import Seat
    from xptui.core.sharing.approvals import Approvals
    from xptui.core.sharing.shared_value import SharedValue
    from xptui.ui.app import Xptui


class Presence:
    def __init__(self, app: "Xptui") -> None:
        self.badge = Styled()
        """For the header."""
        self._app = app
        self._seat: Seat | None = None
        self._approvals: Approvals | None = None

    def join(self, seat: "Seat") -> None:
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

    def _shared_values(self) -> "list[SharedValue[Any]]":
        if self._seat is None:
            return []
        room = self._seat.campaign.shared
        return [room.approvals, room.hosted, room.keyring] if self._seat.actor.is_gm else [room.approvals]

    def _changed(self) -> None:
        self._app.call_later(self._follow)

    def _follow(self) -> None:
        if not (self._seat and self._approvals):
            return
        seat, before, approvals = self._seat, self._approvals, self._seat.approvals
        self._approvals = approvals
        if news := _for_the_gm(before, approvals) if seat.actor.is_gm else _for_a_player(before, approvals):
            self._app.say(news)
        hosted = seat.campaign.shared.hosted.read()
        badge = look.join(
            look.warn(look.strong(f"{count(len(approvals.requests), 'request')}")) if approvals.requests else "",
            look.warn("locked") if approvals.locked else "",
            look.good(f"● {len(hosted.guests)} joined") if hosted.live and seat.actor.is_gm else "",
            gap=look.muted(" · "),
        )
        if badge != self.badge:
            self.badge = badge
            for header in self._app.page.query("Header") if self._app.page else ():
                header.refresh()
        for screen in self._app.screen_stack:
            if getattr(screen, "FOLLOWS_PRESENCE", False):
                screen.follow()  # type: ignore[attr-defined]


def _for_the_gm(before: "Approvals", approvals: "Approvals") -> Styled | None:
    for request in approvals.requests:
        if request not in before.requests:
            return look.warn(f"? {request.actor.name} asks for your word. Press H to answer.")
    return None


def _for_a_player(before: "Approvals", approvals: "Approvals") -> Styled | None:
    for verdict in approvals.verdicts:
        if verdict not in before.verdicts:
            if verdict.allowed:
                return look.good(f"✓ The GM said yes, and it is done: {verdict.title}.")
            return look.bad(f"✗ The GM said no: {verdict.title}.")
    if approvals.locked != before.locked:
        return look.warn("The GM has locked spending.") if approvals.locked else look.good("Spending is open again.")
    return None
