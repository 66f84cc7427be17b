"""Entering lessons in the schedule."""

from typing import Self

from msgspec import Struct, structs

from xptui.common import text
from xptui.common.numbers import show_tenths
from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision
from xptui.core.question import Question
from xptui.core.spans import ALWAYS, Span
from xptui.core.state import State
from xptui.systems.percentile.commands.booking import Booking, lesson_for
from xptui.systems.percentile.events.schedule import LessonDropped, LessonLeft, LessonPlanned
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.lessons import Lesson, show_days
from xptui.systems.percentile.state.projection import trial

MAX_LESSONS = 200
STOP = "Stop at the limit"
PUSH = "Go over it (override)"

_Limit = tuple[str, str]
"""A student, and one of their limits."""


class Leaving(Struct, frozen=True):
    """A student leaves their lesson at this hour on these weekdays, and the rest of the class goes on."""

    character: str
    start: int
    days: tuple[int, ...]
    span: Span = ALWAYS
    turn: int = 0

    @classmethod
    def of(cls, character: str, lesson: Lesson) -> Self:
        return cls(character, lesson.start, lesson.days, lesson.span, lesson.turn)


class PlanWeek(Command, frozen=True):
    """Take lessons out of the schedule and put others in, as one entry."""

    title = "Training week"
    kind = "training"
    add: tuple[Booking, ...] = ()
    drop: tuple[Lesson, ...] = ()
    """As they stand in the schedule, on some or all of their weekdays."""
    leave: tuple[Leaving, ...] = ()
    push: bool | None = False
    """Whether students go over the first limits that they meet, by an override, or stop. None asks the GM of each."""

    def open_to(self, character: str, state: State) -> bool:
        known = {None, *(each.id for each in state.characters.values() if not each.hidden)}
        return (
            not self.drop
            and all(each.character == character for each in self.leave)
            and all(each.students == (character,) and each.teacher in known for each in self.add)
        )

    def decide(self, decision: Decision) -> None:
        game = Percentile.of(decision.state)
        for lesson in self.drop:
            decision.emit(LessonDropped(lesson, game.subject(lesson)))
        for leaving in self.leave:
            _leave(decision, leaving)
        for id, (span, goal) in _making_room(self.add).items():
            _displace(decision, id, span, goal)
        require(len(game.lessons) + len(self.add) <= MAX_LESSONS, f"A schedule holds at most {MAX_LESSONS} lessons.")
        # The lessons are tried in the schedule first, since who must go over a limit is part of each.
        before, added = game.lessons, []
        for booking in self.add:
            added.append(lesson_for(decision, booking))
            LessonPlanned(added[-1], "").apply(decision.state)
        added = self._meet_limits(decision, before, added)
        game.lessons = before
        for lesson in added:
            decision.emit(LessonPlanned(lesson, game.subject(lesson)))
        for id in dict.fromkeys(each.character for lesson in added for each in lesson.students):
            _remark_on(decision, id, added)

    def _meet_limits(self, decision: Decision, before: tuple[Lesson, ...], added: list[Lesson]) -> list[Lesson]:
        """The lessons with their overrides. To go over one limit may be to meet the next, which is asked anew."""
        game, push, over = Percentile.of(decision.state), self.push, list[_Limit]()
        while met := _limits_met(decision.state, added):
            lines, going = tuple(met.values()), push
            if push is None and decision.actor.is_gm:
                question = Question(f"limits {lines}", "That is more than the day allows.", lines, (STOP, PUSH))
                going = decision.ask(question, str, STOP) == PUSH
            for line in lines:
                (decision.object if going else decision.remark)(line)
            if not going:
                break
            over, push, game.lessons = [*over, *met], push and False, before
            added = [_going_over(lesson, over) for lesson in added]
            for lesson in added:
                LessonPlanned(lesson, "").apply(decision.state)
        return added


def _leave(decision: Decision, leaving: Leaving) -> None:
    game, id = Percentile.of(decision.state), leaving.character
    found = [
        each.on(days)
        for each in game.lessons
        if each.student(id) and Leaving.of(id, each.on(leaving.days)) == leaving
        if (days := set(each.days) & set(leaving.days))
    ]
    require(found, "That lesson is no longer in the schedule as it was.")
    for lesson in found:
        decision.emit(LessonLeft(id, lesson, game.subject(lesson)))


def _making_room(bookings: tuple[Booking, ...]) -> dict[str, tuple[Span, bool]]:
    return {id: (each.span, each.until is not None) for each in bookings if each.displaces for id in each.students}


def displaced(state: State, id: str, span: Span, goal: bool) -> dict[Lesson, str]:
    """A student's lessons that give way to a new one on some days, each in words. They wait for one with a `goal`."""
    game, span = Percentile.of(state), span.within(Span(state.day))
    return {
        each: f"{game.subject(each)} " + ("until the rank is reached" if goal else shared.show(state.calendar))
        for each in game.lessons
        if each.student(id) and not (shared := each.span.within(span)).empty
    }


def _displace(decision: Decision, id: str, span: Span, goal: bool) -> None:
    state, game = decision.state, Percentile.of(decision.state)
    found = displaced(state, id, span, goal)
    for lesson in found:
        _leave(decision, Leaving.of(id, lesson))
    for lesson in found:
        own = lesson.for_only(id)
        rest = [own.during(part) for part in lesson.span.outside(span) if part.last >= state.day]
        for each in [structs.replace(own, turn=own.turn + 1)] if goal else rest:
            decision.emit(LessonPlanned(each, game.subject(each)))
    if found:
        decision.remark(f"It displaces {state.name_of(id)}'s {text.listed(dict.fromkeys(found.values()))}.")


def _remark_on(decision: Decision, id: str, added: list[Lesson]) -> None:
    game, name = Percentile.of(decision.state), decision.state.name_of(id)
    if skipped := game.sheet(id).limits.skipped:
        decision.remark(f"{name} has blank stats, so no {text.listed(skipped, 'or')} limit.")
    for lesson in added:
        if lesson.student(id) and lesson.until is not None:
            waiting = (game.subject(each) for each in game.lessons if each.student(id) and each.waits_for(lesson))
            if subjects := text.listed(dict.fromkeys(waiting)):
                goal = f"{game.subject(lesson)} {show_tenths(lesson.until)}"
                decision.remark(f"{name} goes on to {subjects} after {goal}.")


def _going_over(lesson: Lesson, over: list[_Limit]) -> Lesson:
    limits = {each.character: tuple(limit for id, limit in over if id == each.character) for each in lesson.students}
    students = (structs.replace(each, push=bool(own := limits[each.character]), over=own) for each in lesson.students)
    return structs.replace(lesson, students=tuple(students))


def _limits_met(state: State, added: list[Lesson]) -> dict[_Limit, str]:
    """Each limit that stops a student in the first two weeks of the new lessons, in words."""
    met: dict[_Limit, dict[int, int]] = {}
    for _, visits in trial(state, added, 14):
        for visit in visits:
            if visit.cut and not visit.pushed:
                minutes = met.setdefault((visit.place.trainee.id, visit.limit), {})
                minutes.setdefault(state.calendar.weekday(visit.day), visit.minutes)
    words = {}
    for (id, limit), minutes in met.items():
        who, when, room = state.name_of(id), show_days(minutes, state.calendar), show_hours(min(minutes.values()))
        if limit == exhaustion.SEVENTH_DAY:
            words[id, limit] = f"{who} needs a day off on {when}: a seventh day in a row overtrains."
        elif limit in exhaustion.LIMITS:
            words[id, limit] = f"{who}'s {limit} limit leaves {room} for this on {when}."
        else:
            raise Refused(f"{who} would use 100% of their {limit} on {when}. The most is {room}.", "hours")
    return words
