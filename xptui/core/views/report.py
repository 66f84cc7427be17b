"""What an advance of the calendar came to, for each character."""

from collections.abc import Sequence

from xptui.core.calendar import DaysPassed
from xptui.core.event import Event
from xptui.core.seat import Seat
from xptui.core.spans import Span
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Text


def report(seat: Seat, events: Sequence[Event], width: int = 76) -> list[Text]:
    """Nothing, unless days passed in these events and someone did something with them."""
    if not any(isinstance(each, DaysPassed) for each in events):
        return []
    state = seat.state
    return [line for key in state.systems for line in SYSTEM_VIEWS(key).report(state, seat.actor, events, width)]


def report_title(seat: Seat, events: Sequence[Event]) -> str:
    passed = [each for each in events if isinstance(each, DaysPassed)]
    span = Span(passed[0].day, passed[-1].day + passed[-1].days - 1)
    return f"Report: {span.show(seat.state.calendar).removeprefix('on ')}"
