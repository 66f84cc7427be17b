"""A course's working, drawn the same way in a quote and while it is under way."""

from collections.abc import Iterator

from xptui.common.numbers import within
from xptui.common.text import count
from xptui.core.dates import Calendar
from xptui.core.seat import Preview
from xptui.core.state import State
from xptui.core.typed_dates import read_day
from xptui.core.views import look
from xptui.core.views.ledger_lines import notes
from xptui.core.views.styled import Styled
from xptui.systems.spacemaster.rules.courses import MAX_FREE
from xptui.systems.spacemaster.rules.weeks import weeks
from xptui.systems.spacemaster.state import Course, SpaceMaster
from xptui.systems.spacemaster.state.quotes import pace_of, study_days_in, working

_LABEL = 28


def read_free(text: str, state: State) -> int:
    """So many days, or those up to and including a date."""
    days = read_day(text, state, "free", counting=True, last=True) - state.day + 1
    within(days, "The number of days free", 1, MAX_FREE, "free")
    return days


def earned_in(state: State, character: str, free: str) -> tuple[int, int]:
    """The study days in the days that are free, and the XP that they earn."""
    days = study_days_in(state, read_free(free, state))
    return days, pace_of(state, character).xp_in(days)


def working_lines(course: Course, calendar: Calendar) -> Iterator[look.Text]:
    steps = working(course, calendar)
    width = min(_LABEL, max(len(step.label) for step in steps))
    for step in steps:
        label = Styled(step.label).truncate(width, ellipsis=True, pad=True)
        yield look.join(look.muted(label), step.sum, look.strong(step.result), gap=" ")


def quote_lines(preview: Preview, character: str, free: str) -> Iterator[look.Text]:
    """The answer first, then anything that stands in its way, then how it was reached."""
    course, calendar = SpaceMaster.of(preview.state).sheet(character).course, preview.state.calendar
    assert course
    length = f"{count(course.days, 'study day')} · {count(weeks(course.days, course.week), 'week')}"
    yield look.join(
        look.accent(f"{length} · to {calendar.show(course.last_day)}"), _fit(course, free, preview.state), gap="  "
    )
    yield from notes(preview)
    yield from working_lines(course, calendar)


def _fit(course: Course, free: str, state: State) -> look.Text:
    if not free:
        return ""
    spare = course.start + read_free(free, state) - 1 - course.last_day
    text = f"✓ {count(spare, 'day')} to spare" if spare >= 0 else f"! {count(-spare, 'day')} too long"
    return (look.good if spare >= 0 else look.warn)(look.glued(text))
