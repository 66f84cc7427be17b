"""What some days of one skill would bring a character, with each teacher on hand and at each danger."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate, islice
from typing import NamedTuple

from xptui.common.abandon import stop_if_abandoned
from xptui.common.numbers import Tenths, show_tenths, within
from xptui.common.refusal import require
from xptui.core.calendar import MAX_DAYS
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.systems.percentile.commands.booking import Booking, skill_like
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.rules import forecast, hours
from xptui.systems.percentile.rules import lesson as rule
from xptui.systems.percentile.rules.forecast import EXACT_ROLLS, ONE, Climb, Expected
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.state import Percentile, Skill
from xptui.systems.percentile.state.days import Days
from xptui.systems.percentile.state.trainees import Bonus, Progress

MAX_CLIMB: Tenths = 200
"""How far above the present rank a goal may be."""

_Busy = tuple[tuple[hours.Span, ...], ...]
"""For each of seven days, the hours that are taken."""


class Week(NamedTuple):
    """The fullest one with some teacher. Each list starts on the plan's first day."""

    minutes: list[int]
    busy: _Busy
    spent: list[int]
    """The minutes in all by the end of each day of the plan, less the days on which either is away or hurt."""
    by_lesson: list[int]
    """The same, for the days that have a lesson."""


class Option(NamedTuple):
    course: "Course"
    pace: Pace
    days: int | None
    """None if the goal is out of reach."""
    rolls: int
    rank: Fraction
    """Expected with no mishap, in tenths. For a goal, the goal, or the rank at which the teacher is outgrown."""
    exact: bool
    """Whether that rank is."""
    counted: bool
    """Whether the rolls are, rather than estimated."""
    mishap: Fraction
    """The chance of any."""
    halted: Fraction | None = None
    """The expected rank if the first mishap ends the training: an estimate."""
    goal: Tenths | None = None

    @property
    def teacher(self) -> str | None:
        return self.course.teacher

    @property
    def gain(self) -> Fraction:
        """In tenths."""
        return self.rank - self.pace.student

    @property
    def worth(self) -> Fraction:
        """The gain, with the risk taken off."""
        return self.gain if self.halted is None else self.halted - self.pace.student

    @property
    def week(self) -> PlanWeek:
        """Adds it to the schedule."""
        return PlanWeek(self.course.bookings(self.pace.danger, self.goal))


def for_days(state: State, character: str, skill: str, days: int, first: int = 0) -> list[Option]:
    """Safe ones first, then the best."""
    within(days, "The number of days", 1, MAX_DAYS, "days")
    first = max(first, state.day)
    planner = Planner(state, character, Span(first, first + days - 1))
    courses = planner.courses([planner.skill(skill)])
    options = [each.for_days(pace) for each in courses for pace in each.paces()]
    return sorted(
        options, key=lambda each: (not each.course.known, each.mishap > 0, -each.worth, each.mishap, each.pace.minutes)
    )


def to_rank(state: State, character: str, skill: str, goal: Tenths, first: int = 0) -> list[Option]:
    """Safest first, then quickest. Rolls are made as they are earned, so the time for a roll rises with the rank."""
    planner = Planner(state, character, Span(max(first, state.day)))
    courses = planner.courses([planner.skill(skill)])
    now = courses[0].pace.student
    accepted = f"{show_tenths(now + 1)} to {show_tenths(now + MAX_CLIMB)}"
    require(now < goal <= now + MAX_CLIMB, f"The rank is {show_tenths(now)} now. Aim for {accepted}.", "rank")
    options = [each.to_rank(pace, goal) for each in courses for pace in each.paces()]
    return sorted(
        options, key=lambda each: (not each.course.known, each.days is None, each.mishap > 0, each.days, each.mishap)
    )


class Planner:
    """One character's days, with their own lessons giving way."""

    def __init__(self, state: State, character: str, span: Span) -> None:
        self.state, self.id, self.span, self.game = state, character, span, Percentile.of(state)
        self.rules, self.sheet = self.game.rules, self.game.sheet(character)
        within(span.first - state.day, "The days until it starts", 0, MAX_DAYS, "from")
        before = Days(state)
        while before.day < span.first:
            before.lessons()
            before.night()
        self.trainee = before.trainees[character]
        self.certain = span.first == state.day or self.rules.training_rolls == "kept"
        """Whether no die is rolled before it starts."""
        self.expected = Expected(100, self.rules)
        self._lessons = [
            rest for each in self.game.lessons if each.span.meets(span) and (rest := each.without(character)).students
        ]
        self._times: dict[str | None, tuple[_Busy, tuple[Span, ...]]] = {}
        self._weeks: dict[object, Week] = {}
        self._shifts: dict[object, int] = {}

    def skill(self, name: str) -> Skill:
        return self.sheet.skill_named(name) or skill_like(self.state, name)

    def courses(self, skills: Iterable[Skill]) -> list["Course"]:
        """Alone, and with each teacher who is on hand."""
        teachers: dict[str, list[tuple[str, Skill]]] = {}
        for id, sheet in self.game.sheets.items():
            if id != self.id and not self.state.character(id).retired:
                for known in sheet.skills.values():
                    teachers.setdefault(known.name.casefold(), []).append((id, known))
        courses = []
        for skill in skills:
            stop_if_abandoned()
            progress = self.trainee.progress(skill.id) if skill.id else Progress(skill)
            pace = Pace(progress.standing.rank, self.sheet.learning(skill.kind))
            courses.append(Course(self, progress, None, pace))
            for id, known in teachers.get(skill.name.casefold(), ()):
                sheet = self.game.sheet(id)
                taught = Pace(*pace[:2], known.rank, sheet.teaching(skill.kind))
                # A player sees who has a skill, but a rank only once the GM has agreed to a lesson.
                unknown = not known.rank and sheet.public_limits is not None
                if (unknown or (known.rank and taught.can_be_taught)) and self.week(id, skill.share).by_lesson:
                    courses.append(Course(self, progress, id, pace if unknown else taught, not unknown))
        self.expected = Expected(min((each.target for each in courses), default=100), self.rules)
        return courses

    def shift(self, skill: Skill, pace: Pace, class_size: int) -> int:
        key = skill.lvf, pace.learning, pace.teaching, 0 if pace.teacher is None else class_size
        if key not in self._shifts:
            self._shifts[key] = Bonus.of(self.sheet, skill, pace.bonus(class_size, self.rules)).shift
        return self._shifts[key]

    def week(self, teacher: str | None, share: int) -> Week:
        if teacher not in self._times:
            self._times[teacher] = self._taken(teacher)
        key = busy, away, _ = (*self._times[teacher], share)
        if key not in self._weeks:
            stop_if_abandoned()
            trainee, first = self.trainee, self.span.first
            terms = trainee.strain, trainee.limits, share, self.rules
            free = [max((end - start for start, end in hours.gaps(each)), default=0) for each in busy]
            minutes = forecast.fullest_week(free, *terms)

            def out(step: int) -> bool:
                return trainee.out(first + step) or any(each.holds(first + step) for each in away)

            days = list(islice(forecast.days_of(minutes, *terms, out), min(MAX_DAYS, len(self.span.days))))
            self._weeks[key] = Week(minutes, busy, list(accumulate(days)), list(accumulate(filter(None, days))))
        return self._weeks[key]

    def _taken(self, teacher: str | None) -> tuple[_Busy, tuple[Span, ...]]:
        """The hours of each weekday at which either is booked, and the teacher's absences."""
        lessons = [each for each in self._lessons if self.id in each.people or teacher in each.people]
        weekdays = (self.state.calendar.weekday(self.span.first + step) for step in range(7))
        busy = tuple(tuple((each.start, each.end) for each in lessons if day in each.days) for day in weekdays)
        return busy, tuple(each.span for each in self.state.absences_of(teacher or ""))


class Course:
    """The fullest week of one skill with one teacher, whatever its danger. Unless `known`, it has no figures."""

    def __init__(
        self, planner: Planner, progress: Progress, teacher: str | None, pace: Pace, known: bool = True, size: int = 1
    ) -> None:
        self.planner, self.progress, self.skill, self.rules = planner, progress, progress.skill, planner.rules
        self.teacher, self.pace, self.known, self.size = teacher, pace, known, size
        self.week = planner.week(teacher, self.skill.share)
        self._shift = planner.shift(self.skill, pace, size)
        self.target = pace.student + self._shift

    def in_a_class(self, size: int) -> "Course":
        return Course(self.planner, self.progress, self.teacher, self.pace, self.known, size)

    def paces(self) -> Iterator[Pace]:
        """An ordinary lesson, and each danger type that is quicker than all the safer ones."""
        quickest = None
        for danger in range(rule.MAX_DANGER + 1 if self.known else 1):
            pace = self.pace.at_danger(danger, self.rules)
            if quickest is None or pace.minutes < quickest:
                quickest = pace.minutes
                yield pace

    def for_days(self, pace: Pace, exactly: bool = True) -> Option:
        stop_if_abandoned()
        planner, lessons, banked, a_roll = self.planner, self.week.by_lesson, self.progress.banked, pace.minutes
        climb, start = self._climb(pace), banked.value * a_roll if banked.parts else 0
        # Alone, a rank makes no difference to the time once it is past Learning.
        steady = self.rules.training_rolls == "kept" or (pace.teacher is None and pace.learning <= pace.student)

        def earned(minutes: int) -> int:
            return banked.plus(minutes, a_roll)[0] if steady else climb.rolls_in(start + minutes)

        rolls = earned(self.week.spent[-1])
        counted = steady and planner.certain and self.size == 1
        exact = min(rolls, EXACT_ROLLS) if counted and exactly else 0
        gain = Fraction(climb.gain(rolls) - climb.gain(exact), ONE) if exact < rolls else Fraction(0)
        if exact:
            gain += planner.expected.gain(self.target, self.progress.standing.failures, exact)
        chance, halted = rule.mishap_chance(pace.danger, self.rules), None
        if chance:
            by_die = map(earned, lessons) if self.rules.mishaps == "per lesson" else range(1, rolls + 1)
            halted = pace.student + min(gain, forecast.until_a_mishap(climb, chance, by_die, rolls))
        mishap = self._mishap(pace, len(lessons), rolls)
        return Option(
            self,
            pace,
            len(self.week.spent),
            rolls,
            pace.student + gain,
            counted and exact == rolls,
            counted,
            mishap,
            halted,
        )

    def to_rank(self, pace: Pace, goal: Tenths) -> Option:
        stop_if_abandoned()
        climb, wanted = self._climb(pace), goal - pace.student
        reach = wanted if climb.most is None else min(wanted, climb.most)
        made, minutes = climb.to_gain(reach)
        needed, rolls = minutes - self.progress.banked.value * pace.minutes, round(made)
        days, lessons = (bisect_left(each, needed) + 1 for each in (self.week.spent, self.week.by_lesson))
        found = days if reach == wanted and days <= MAX_DAYS else None
        mishap = self._mishap(pace, lessons, rolls)
        return Option(self, pace, found, rolls, Fraction(pace.student + reach), False, False, mishap, None, goal)

    def bookings(self, danger: int, goal: Tenths | None) -> tuple[Booking, ...]:
        planner, skill = self.planner, self.skill
        alike: dict[tuple[int, int | None], list[int]] = {}
        for step, minutes in enumerate(self.week.minutes[: len(self.week.spent)]):
            if minutes:
                start = hours.first_free(self.week.busy[step], minutes)
                alike.setdefault((minutes, start), []).append(planner.state.calendar.weekday(planner.span.first + step))
        name = skill.name if skill.id else f"{skill.name} ({skill.kind})"
        return tuple(
            Booking(
                name,
                (planner.id,),
                tuple(sorted(days)),
                minutes,
                self.teacher,
                start,
                danger=danger,
                span=planner.span,
                until=goal,
                displaces=True,
            )
            for (minutes, start), days in alike.items()
        )

    def _climb(self, pace: Pace) -> Climb:
        return Climb(self.progress.standing, self._shift, pace, max(self.week.minutes), self.rules)

    def _mishap(self, pace: Pace, lessons: int, rolls: int) -> Fraction:
        chance = rule.mishap_chance(pace.danger, self.rules)
        return forecast.any_mishap(chance, lessons if self.rules.mishaps == "per lesson" else rolls)
