"""Changes to the schedule of lessons."""

from xptui.common.refusal import Refused
from xptui.common.text import listed
from xptui.core.event import CharacterEvent, Event, Line
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import skill_name
from xptui.systems.percentile.rules.hours import show_hours, show_time
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.lessons import Lesson, show_dates, show_days, with_lesson, without_lesson


def check_free(state: State, lesson: Lesson) -> None:
    """Nobody takes or teaches two lessons at once."""
    game = Percentile.of(state)
    for other in game.lessons:
        if both := lesson.double_booked(other):
            doing = "has" if other.student(both[0]) else "teaches"
            days = show_days(set(lesson.days) & set(other.days), state.calendar)
            raise Refused(
                f"{state.name_of(both[0])} already {doing} {game.subject(other)} from {show_time(other.start)} "
                f"to {show_time(other.end)} on {days}, and cannot be in two lessons at once. Start at another time.",
                "start",
            )


def _in_words(state: State, lesson: Lesson, name: str) -> str:
    first = lesson.students[0]
    students = listed(state.name_of(each.character) for each in lesson.students)
    teacher = f" with {state.name_of(lesson.teacher.character)}" if lesson.teacher else ""
    danger = f", type {lesson.type}" if lesson.type else ""
    when = f"{show_hours(lesson.minutes)} from {show_time(lesson.start)}, {show_days(lesson.days, state.calendar)}"
    dates = f", {dates}" if (dates := show_dates(lesson, state.calendar)) else ""
    return f"{skill_name(state, first.character, first.skill, name)} for {students}{teacher}, {when}{danger}{dates}"


class LessonPlanned(Event, tag="percentile.LessonPlanned", frozen=True):
    public = True
    lesson: Lesson
    name: str

    def apply(self, state: State) -> None:
        game = Percentile.of(state)
        for each in (*self.lesson.students, self.lesson.teacher):
            if each:
                game.sheet(state.character(each.character).id).skill(each.skill)
        check_free(state, self.lesson)
        game.lessons = with_lesson(game.lessons, self.lesson)

    def describe(self, state: State) -> Line:
        return Line(f"Planned: {_in_words(state, self.lesson, self.name)}")

    def involves(self) -> tuple[str, ...]:
        return self.lesson.people


class LessonDropped(Event, tag="percentile.LessonDropped", frozen=True):
    public = True
    lesson: Lesson
    name: str

    def apply(self, state: State) -> None:
        game = Percentile.of(state)
        game.lessons = without_lesson(game.lessons, self.lesson)

    def describe(self, state: State) -> Line:
        return Line(f"Dropped: {_in_words(state, self.lesson, self.name)}")

    def involves(self) -> tuple[str, ...]:
        return self.lesson.people


class LessonEnded(LessonDropped, tag="percentile.LessonEnded", frozen=True):
    """Its last day has passed, or all its students have reached its rank."""

    def describe(self, state: State) -> Line:
        return Line(f"Ended: {_in_words(state, self.lesson, self.name)}")


class LessonLeft(CharacterEvent, tag="percentile.LessonLeft", frozen=True):
    public = True
    lesson: Lesson
    """As it was, on the days that they leave it."""
    name: str

    def apply(self, state: State) -> None:
        game, rest = Percentile.of(state), self.lesson.without(self.character)
        game.lessons = without_lesson(game.lessons, self.lesson)
        if rest.students:
            game.lessons = with_lesson(game.lessons, rest)

    def describe(self, state: State) -> Line:
        student = self.lesson.student(self.character)
        name = skill_name(state, self.character, student.skill if student else "", self.name)
        return Line(f"left the {name} lesson on {show_days(self.lesson.days, state.calendar)}", (), self.character)

    def involves(self) -> tuple[str, ...]:
        return self.lesson.people


class PassiveChosen(CharacterEvent, tag="percentile.PassiveChosen", frozen=True):
    public = True
    skill: str | None = None
    name: str = ""

    def apply(self, state: State) -> None:
        sheet = Percentile.open(state, self.character)
        sheet.passive = self.skill and sheet.skill(self.skill).id

    def describe(self, state: State) -> Line:
        name = skill_name(state, self.character, self.skill, self.name) if self.skill else "nothing"
        return Line(f"trains {name} passively", (), self.character)
