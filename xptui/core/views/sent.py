"""What a player has sent to the GM, such as a cart or a grid. It is kept until the answer, even over a dropped link."""

from typing import Any, Generic, TypeVar

from xptui.core.seat import Seat
from xptui.core.sharing.approvals import Request, Verdict

T = TypeVar("T")


class Sent(Generic[T]):
    def __init__(self, seat: Seat, draft: str, kind: Any) -> None:
        self._seat, self._draft = seat, f"{draft}-sent"
        self._kept: dict[str, T] = {} if seat.actor.is_gm else seat.draft(self._draft, dict[str, kind]) or {}

    def add(self, request: str, value: T) -> None:
        self._keep(self._kept | {request: value})

    def waiting(self) -> list[tuple[T, Request]]:
        requests = self._seat.approvals.requests if self._kept else ()
        return [(self._kept[each.id], each) for each in requests if each.id in self._kept]

    def take_answered(self) -> list[tuple[T, Verdict]]:
        """Each is given once. One whose answer is no longer known may have been carried out, so it is dropped."""
        if not self._kept:
            return []
        approvals, kept = self._seat.approvals, self._kept
        self._keep({each.id: kept[each.id] for each in approvals.requests if each.id in kept})
        return [(kept[each.request], each) for each in approvals.verdicts if each.request in kept]

    def _keep(self, kept: dict[str, T]) -> None:
        if kept != self._kept:
            self._kept = kept
            self._seat.keep_draft(self._draft, kept or None)
