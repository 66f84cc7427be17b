"""The lessons in the schedule. Each repeats week after week, within its dates."""

import re
from collections.abc import Iterable

from msgspec import Struct, structs

from xptui.common.numbers import Tenths, show_tenths
from xptui.common.refusal import Refused, require
from xptui.common.text import fold, quoted
from xptui.core.dates import Calendar
from xptui.core.spans import NEVER, Span
from xptui.core.typed_dates import read_weekday
from xptui.systems.percentile.rules.exhaustion import DAILY, SEVENTH_DAY
from xptui.systems.percentile.rules.lesson import Opponent, Partner, danger_of


class Student(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    character: str
    skill: str
    """Its id on their sheet."""
    push: bool = False
    """The GM lets them go over a limit. Otherwise they stop at the first."""
    over: tuple[str, ...] = ()
    """Which limits. A lesson of 0.1.0 does not say."""

    @property
    def overridden(self) -> tuple[str, ...]:
        return self.over or ((SEVENTH_DAY, *DAILY) if self.push else ())


class Teacher(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    character: str
    skill: str


class Lesson(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """It is known by what it holds: nobody is in two lessons at once, so no two are alike."""

    days: tuple[int, ...]
    """Weekdays, in order. Monday is 0."""
    start: int
    minutes: int
    students: tuple[Student, ...]
    teacher: Teacher | None = None
    pupils: int = 0
    """NPCs in the class."""
    danger: int = 0
    partner: Partner = ""
    any_kind: bool = False
    """The GM counts Teaching and Learning of other kinds than the skill's."""
    veiled: bool = False
    """Only in a player's or the table's view: its terms are not theirs to know, and are left out."""
    first: int = 0
    last: int | None = None
    until: Tenths | None = None
    """The rank at which each student stops."""
    turn: int = 0
    """A student begins it only when their lessons of an earlier turn have reached their rank, or are over."""
    against: Opponent | None = None
    """Who the partner is. A lesson of 0.1.0 does not say."""
    fill: bool = False
    """It is meant to last as long as each student's limits allow."""

    @property
    def span(self) -> Span:
        return Span(self.first, self.last or NEVER)

    @property
    def spars_with(self) -> Opponent:
        return self.against or ("classmates" if len(self.students) > 1 else "an outsider")

    @property
    def end(self) -> int:
        return self.start + self.minutes

    @property
    def type(self) -> int:
        """The danger type that counts."""
        return danger_of(self.danger, self.partner)

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(each.character for each in (*self.students, self.teacher) if each)

    def student(self, character: str) -> Student | None:
        return next((each for each in self.students if each.character == character), None)

    def on(self, days: Iterable[int]) -> "Lesson":
        return structs.replace(self, days=tuple(sorted(set(days))))

    def without(self, character: str) -> "Lesson":
        return structs.replace(self, students=tuple(each for each in self.students if each.character != character))

    def for_only(self, character: str) -> "Lesson":
        """One student's part, which stays in the class."""
        students = tuple(each for each in self.students if each.character == character)
        return structs.replace(self, students=students, against=self.spars_with if self.partner else None)

    def during(self, span: Span) -> "Lesson":
        return structs.replace(self, first=span.first, last=span.end)

    def waits_for(self, other: "Lesson") -> bool:
        return other.until is not None and other.turn < self.turn and other.span.meets(self.span)

    def in_both(self, other: "Lesson") -> list[str]:
        """Those whom the two may need on the same day."""
        if set(self.days).isdisjoint(other.days) or not self.span.meets(other.span):
            return []
        both = [id for id in self.people if id in other.people]
        if not (self.waits_for(other) or other.waits_for(self)):
            return both
        taking_turns = [id for id in both if self.student(id) and other.student(id)]
        only_one = len(taking_turns) == len(self.students) == len(other.students) == 1
        return [] if only_one else [id for id in both if id not in taking_turns]

    def double_booked(self, other: "Lesson") -> list[str]:
        """Lessons that one teacher gives in one skill from the same hour are one class."""
        if not (self.start < other.end and other.start < self.end):
            return []
        shared = self.teacher if (self.teacher, self.start) == (other.teacher, other.start) else None
        return [id for id in self.in_both(other) if not (shared and id == shared.character)]


def with_lesson(lessons: Iterable[Lesson], lesson: Lesson) -> tuple[Lesson, ...]:
    """Lessons that differ only in their days are kept as one."""
    alike = [each for each in lessons if each.on(()) == lesson.on(())]
    joined = lesson.on(day for each in (lesson, *alike) for day in each.days)
    return _in_order([joined, *(each for each in lessons if each not in alike)])


def without_lesson(lessons: Iterable[Lesson], lesson: Lesson) -> tuple[Lesson, ...]:
    whole = holding(lessons, lesson)
    rest = whole.on(set(whole.days) - set(lesson.days))
    return _in_order([*([rest] if rest.days else []), *(each for each in lessons if each is not whole)])


def holding(lessons: Iterable[Lesson], lesson: Lesson) -> Lesson:
    """The lesson in the schedule that this is some days of."""
    for each in lessons:
        if each.on(()) == lesson.on(()) and set(lesson.days) <= set(each.days):
            return each
    raise Refused("That lesson is no longer in the schedule as it was.")


def _in_order(lessons: list[Lesson]) -> tuple[Lesson, ...]:
    return tuple(sorted(lessons, key=lambda each: (each.start, each.days, each.people, each.span, each.turn)))


def read_days(text: str, calendar: Calendar) -> tuple[int, ...]:
    """Read `Mon Wed`, `Mon-Sat`, `Sat-Tue` or `all`."""
    # The world's own names may hold spaces and hyphens, so each is taken whole.
    names = sorted({*calendar.week, *calendar.weekdays}, key=len, reverse=True)
    name = "|".join(rf"{re.escape(fold(each))}(?!\w)" for each in names) + r"|[^\s,;–-]+"
    days: set[int] = set()
    for run in re.finditer(rf"({name})(?:\s*(?:[-–]|\bto\b)\s*({name})?)?|[-–]", fold(text)):
        if run[0] in ("all", "daily") and run[0] not in map(fold, names):
            return tuple(range(7))
        require(run[2] or run[0] == run[1], f"{quoted(text)} is not a run of days, such as {_six(calendar)}.", "days")
        ends = [read_weekday(each, calendar, "days") for each in run.groups() if each]
        days.update((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))
    require(days, f"Type the days, such as {show_days((0, 2), calendar)} or {_six(calendar)}.", "days")
    return tuple(sorted(days))


def show_dates(lesson: Lesson, calendar: Calendar) -> str:
    """Nothing, for one that repeats for ever."""
    goal = "" if lesson.until is None else f"to rank {show_tenths(lesson.until)}"
    return ", ".join(filter(None, (lesson.span.show(calendar), goal)))


def _six(calendar: Calendar) -> str:
    return show_days(range(6), calendar)


def show_days(days: Iterable[int], calendar: Calendar) -> str:
    runs: list[list[int]] = []
    for day in sorted(days):
        if runs and runs[-1][-1] == day - 1:
            runs[-1].append(day)
        else:
            runs.append([day])
    names = [[calendar.week[day] for day in run] for run in runs]
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else " ".join(run) for run in names)
