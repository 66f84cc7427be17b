"""Copying lessons to another day or another character."""

from collections.abc import Iterable

from msgspec import structs

from xptui.common.refusal import require
from xptui.core.state import State
from xptui.systems.percentile.commands.booking import Booking, busy
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.lessons import Lesson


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
        taken = busy(state, (*students, booking.teacher or to), days)
        clash = any(start < lesson.end and lesson.start < end for start, end in taken)
        add.append(structs.replace(booking, students=students, start=None if clash else lesson.start))
    # Those that keep their hour go in first, so that the others find what is left.
    return PlanWeek(tuple(sorted(add, key=lambda each: each.start is None)), tuple(drop), push=None)


def _same_class(one: Lesson, other: Lesson) -> bool:
    return one.teacher is not None and (one.teacher, one.start) == (other.teacher, other.start)
