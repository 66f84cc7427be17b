"""Courses on the timeline, and in the report after an advance."""

from collections.abc import Iterator, Sequence

from xptui.core.actor import Actor
from xptui.core.event import Event
from xptui.core.journal.wording import describe
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.bars import Bar, Mark
from xptui.core.views.ledger_lines import styled_lines
from xptui.systems.spacemaster.events.courses import CourseFinished, CourseLeft, XpEarned
from xptui.systems.spacemaster.state import SpaceMaster
from xptui.systems.spacemaster.views.sheet import course_line


def bars(state: State, shown: Span) -> Iterator[Bar]:
    game = SpaceMaster.of(state)
    for id, course in game.courses().items():
        sheet, span = game.sheet(id), Span(course.start, course.last_day)
        marks: dict[int, Mark] = {
            day: "course" if course.studied(day + 1) > course.studied(day) else "off" for day in span.within(shown).days
        }
        kind = "Course" if course.holds_life else "General training"
        details = [
            look.join(look.strong(kind), f", {span.show(state.calendar)}"),
            course_line(sheet, course, state.day),
        ]
        if course.holds_life and any(each.span.meets(span) for each in state.absences_of(id)):
            details.append(look.warn("! An absence falls in it. When that starts, the GM is asked which gives way."))
        yield Bar(id, span, sheet.aim(course), marks, details, course)


def report(state: State, actor: Actor, events: Sequence[Event]) -> Iterator[look.Text]:
    endings = [each for each in events if isinstance(each, CourseFinished | CourseLeft | XpEarned)]
    return styled_lines(describe(endings, state, actor), working=False)
