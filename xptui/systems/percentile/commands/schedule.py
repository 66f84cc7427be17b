"""Entering the week's lessons."""

from msgspec import Struct, structs

from xptui.common import text
from xptui.common.refusal import Refused, require
from xptui.core.command import Command, Decision
from xptui.core.question import Question
from xptui.core.state import State
from xptui.systems.percentile.commands.booking import Booking, lesson_for
from xptui.systems.percentile.events.schedule import LessonDropped, LessonLeft, LessonPlanned
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.hours import show_hours
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.days import project
from xptui.systems.percentile.state.lessons import Lesson, show_days

MAX_LESSONS = 200
STOP = "Stop at the limit"
PUSH = "Go over it (override)"


class Leaving(Struct, frozen=True):
    """A student leaves their lesson at this hour on these days, and the rest of the class goes on."""

    character: str
    start: int
    days: tuple[int, ...]


class PlanWeek(Command, frozen=True):
    """Take lessons out of the week and put others in, as one entry."""

    title = "Training week"
    kind = "training"
    add: tuple[Booking, ...] = ()
    drop: tuple[Lesson, ...] = ()
    """As they stand in the week, on some or all of their days."""
    leave: tuple[Leaving, ...] = ()
    push: bool | None = False
    """Whether students go over their limits, by an override, or stop at them. None asks the GM if it matters."""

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
        require(len(game.lessons) + len(self.add) <= MAX_LESSONS, f"A week holds at most {MAX_LESSONS} lessons.")
        # The lessons are tried in the week first, since who must go over a limit is part of each.
        week, added = game.lessons, []
        for booking in self.add:
            added.append(lesson_for(decision, booking))
            LessonPlanned(added[-1], "").apply(decision.state)
        pushed = self._meet_limits(decision, added)
        game.lessons = week
        added = [_pushing(lesson, pushed) for lesson in added]
        for lesson in added:
            decision.emit(LessonPlanned(lesson, game.subject(lesson)))
        if pushed:
            _limits_met(decision.state, added)
        for id in dict.fromkeys(each.character for lesson in added for each in lesson.students):
            if skipped := game.sheet(id).limits.skipped:
                decision.remark(
                    f"{decision.state.name_of(id)} has blank stats, so no {text.listed(skipped, 'or')} limit."
                )

    def _meet_limits(self, decision: Decision, added: list[Lesson]) -> set[str]:
        """Who is to go over their limits."""
        met = _limits_met(decision.state, added) if added else {}
        lines, push = tuple(met.values()), self.push
        if met and push is None and decision.actor.is_gm:
            question = Question(f"limits {lines}", "That is more than the day allows.", lines, (STOP, PUSH))
            push = decision.ask(question, str, STOP) == PUSH
        for line in lines:
            (decision.object if push else decision.remark)(line)
        return {id for id, _ in met} if push else set()


def _leave(decision: Decision, leaving: Leaving) -> None:
    game, id = Percentile.of(decision.state), leaving.character
    found = [each for each in game.lessons if each.start == leaving.start and set(each.days) & set(leaving.days)]
    found = [each for each in found if each.student(id)]
    require(found, "That lesson is no longer in the week as it was.")
    for lesson in found:
        decision.emit(LessonLeft(id, lesson.on(set(lesson.days) & set(leaving.days)), game.subject(lesson)))


def _pushing(lesson: Lesson, who: set[str]) -> Lesson:
    students = tuple(structs.replace(each, push=each.character in who) for each in lesson.students)
    return structs.replace(lesson, students=students)


def _limits_met(state: State, added: list[Lesson]) -> dict[tuple[str, str], str]:
    """Each limit that a student meets in the new lessons, in words. Two weeks are enough to meet every one."""
    new = {(lesson.on(()), day) for lesson in added for day in lesson.days}
    met: dict[tuple[str, str], dict[int, int]] = {}
    for id, days in project(state, 14, halts=False).items():
        for day in days:
            for visit in day.visits:
                if visit.limit and (visit.place.lesson.on(()), state.calendar.weekday(day.day)) in new:
                    met.setdefault((id, visit.limit), {}).setdefault(state.calendar.weekday(day.day), visit.minutes)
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
