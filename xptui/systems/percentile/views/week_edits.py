"""What can be done to a day of the week, and the command or the choices for each."""

from collections.abc import Iterable

from msgspec import structs

from xptui.common.numbers import show_tenths, whole
from xptui.common.refusal import require
from xptui.core.command import Command
from xptui.core.seat import Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.dialogs import FormView, PickView
from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.condition import LogExhaustion
from xptui.systems.percentile.commands.schedule import Leaving, PlanWeek
from xptui.systems.percentile.rules.skills import MAX_STAT
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.lessons import Lesson, Student, show_days
from xptui.systems.percentile.views.training_day import booked


def new_booking(state: State, id: str, day: int) -> Booking:
    """Someone's first lesson is offered for six days, and any other for one."""
    span = 1 if Percentile.of(state).studies(id) else 6
    return Booking("", (id,), tuple(sorted((day + step) % 7 for step in range(span))), None)


def booking_to_change(seat: Seat, id: str, lesson: Lesson) -> Booking:
    own = not lesson.veiled and [each.character for each in lesson.students] == [id]
    require(own or seat.actor.is_gm, "The GM arranged that lesson. Ask the GM to change it.")
    return Booking.like(lesson, seat.state)


def copied(state: State, lessons: Iterable[Lesson], to: str, days: tuple[int, ...], classes: bool = True) -> PlanWeek:
    """A lesson of their own is copied with its class, unless `classes` is off. Someone else's, they join or take."""
    game, add, drop = Percentile.of(state), [], []
    for lesson in lessons:
        require(not lesson.veiled, "The GM arranged that lesson. Ask the GM to copy it.")
        booking = structs.replace(Booking.like(lesson, state), days=days)
        theirs = to in lesson.people
        running = [each for each in game.lessons if set(days) <= set(each.days) and _same_class(each, lesson)]
        if running and not theirs:
            drop.append(running[0].on(days))
            joined = Booking.like(drop[-1], state)
            add.append(structs.replace(joined, students=(*joined.students, to)))
            continue
        students = booking.students if theirs and classes else (to,)
        wanted = structs.replace(lesson.on(days), students=tuple(Student(id, "") for id in students))
        clash = any(
            each.start < lesson.end and lesson.start < each.end and each.in_both(wanted) for each in game.lessons
        )
        add.append(structs.replace(booking, students=students, start=None if clash else lesson.start))
    # Those that keep their hour go in first, so that the others find what is left.
    return PlanWeek(tuple(sorted(add, key=lambda each: each.start is None)), tuple(drop), push=None)


def _same_class(one: Lesson, other: Lesson) -> bool:
    return one.teacher is not None and (one.teacher, one.start, one.span) == (other.teacher, other.start, other.span)


def repeated(seat: Seat, id: str, day: int) -> PlanWeek:
    """A day's lessons on every empty day of the week but one."""
    state = seat.state
    empty = [state.calendar.weekday(each) for each in range(day + 1, day + 7) if not booked(state, id, each)][:-1]
    require(empty, "The only empty day left is the day off.")
    return copied(state, booked(state, id, day), id, tuple(empty), seat.actor.is_gm)


def removals(seat: Seat, id: str, day: int) -> PickView[PlanWeek]:
    state, options = seat.state, {}
    weekday = state.calendar.weekday(day)
    for lesson in booked(state, id, day):
        subject = Percentile.of(state).subject(lesson)
        for part in dict.fromkeys((lesson.on((weekday,)), lesson)):
            when = f"{subject} on {show_days(part.days, state.calendar)}"
            if lesson.student(id):
                options[PlanWeek(leave=(Leaving.of(id, part),))] = [f"{when}, for {state.name_of(id)}"]
            if seat.actor.is_gm and (len(lesson.students) > 1 or not lesson.student(id)):
                options[PlanWeek(drop=(part,))] = [f"{when}, for the whole class"]
    return PickView(f"Remove from {state.calendar.week[weekday]}", options)


def passive_skills(state: State, id: str) -> PickView[str]:
    sheet = Percentile.of(state).sheet(id)
    options: dict[str, list[look.Text]] = {"": [look.muted("none")]}
    options |= {each.id: [each.name, show_tenths(each.rank)] for each in sheet.skills.values()}
    title = f"{state.name_of(id)}'s one passive skill"
    return PickView(title, options, (Column(grow=1), Column(width=5, right=True)), sheet.passive)


def exhaustion_form(state: State, id: str) -> FormView[Command]:
    def order(values: Values) -> LogExhaustion:
        physical, mental = (whole(values[key] or "0", "Exhaustion", 0, MAX_STAT, key) for key in ("physical", "mental"))
        return LogExhaustion(id, physical, mental, values["note"])

    fields = [
        Field("physical", "Physical"),
        Field("mental", "Mental"),
        Field("note", "What for", placeholder="optional"),
    ]
    intro = ["It counts against today's limits, and a tenth of it is Meta-Exhaustion."]
    return FormView(f"Exhaustion from play: {state.name_of(id)}", fields, order, intro)
