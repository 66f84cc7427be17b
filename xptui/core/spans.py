"""Spans of days, and the absences that the state keeps."""

from typing import Literal, NamedTuple, get_args

from msgspec import Struct

from xptui.core.dates import Calendar

NEVER = 1 << 40
"""The last day of a span that has none."""

Reason = Literal["away", "travelling", "resting"]
REASONS: tuple[Reason, ...] = get_args(Reason)


class Span(NamedTuple):
    """From one day to another, both included. A first day of 0 stands for any day up to the last."""

    first: int = 0
    last: int = NEVER

    @property
    def end(self) -> int | None:
        """The last day as it is stored."""
        return None if self.last == NEVER else self.last

    @property
    def empty(self) -> bool:
        return self.last < self.first

    @property
    def days(self) -> range:
        return range(self.first, self.last + 1)

    def holds(self, day: int) -> bool:
        return self.first <= day <= self.last

    def within(self, other: "Span") -> "Span":
        return Span(max(self.first, other.first), min(self.last, other.last))

    def meets(self, other: "Span") -> bool:
        return not self.within(other).empty

    def outside(self, other: "Span") -> list["Span"]:
        """What is left of it before and after another."""
        parts = self.within(Span(0, other.first - 1)), self.within(Span(other.last + 1))
        return [each for each in parts if not each.empty]

    def numbered(self, calendar: Calendar) -> dict[str, int | None]:
        """For the JSON export."""
        return {
            "first": calendar.number(self.first) if self.first else None,
            "last": self.end and calendar.number(self.last),
        }

    def show(self, calendar: Calendar) -> str:
        """`day 1 to day 14`, `from day 15`, `until day 14`, or nothing if it has neither end."""
        if self.end is None:
            return f"from {calendar.plain(self.first)}" if self.first else ""
        if self.first in (0, self.last):
            return f"{'on' if self.first else 'until'} {calendar.plain(self.last)}"
        return f"{calendar.plain(self.first)} to {calendar.plain(self.last)}"


ALWAYS = Span()


class Absence(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """Days on which someone neither trains nor teaches."""

    character: str
    first: int
    last: int | None = None
    reason: Reason = "away"

    @property
    def span(self) -> Span:
        return Span(self.first, self.last or NEVER)
