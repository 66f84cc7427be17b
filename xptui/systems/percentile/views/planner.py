"""Plan: the available teachers and danger types for one character and skill, side by side."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from msgspec import structs

from xptui.common.numbers import Tenths, show_tenths, within
from xptui.common.refusal import require
from xptui.core.calendar import MAX_DAYS
from xptui.core.state import State
from xptui.systems.percentile.commands.booking import Booking, busy, skill_like
from xptui.systems.percentile.commands.schedule import Leaving, PlanWeek
from xptui.systems.percentile.rules import forecast, hours
from xptui.systems.percentile.rules import lesson as rule
from xptui.systems.percentile.rules.forecast import ONE
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.state import Percentile, Skill
from xptui.systems.percentile.state.days import pace_of
from xptui.systems.percentile.state.lessons import Lesson, Teacher, with_lesson

MAX_CLIMB: Tenths = 200
"""How far above the present rank a goal may be."""


class Option(NamedTuple):
    teacher: str | None
    pace: Pace
    week: PlanWeek
    """Writes it into the schedule, in place of the student's lessons."""
    weekly: int
    """Minutes."""
    days: int | None
    """None if the goal is out of reach."""
    rolls: int
    rank: Fraction
    """Expected with no mishap, in tenths. For a goal, the goal, or the rank at which the teacher is outgrown."""
    exact: bool
    """Whether that rank is."""
    mishap: Fraction
    """The chance of any."""
    halted: Fraction | None = None
    """The expected rank if the first mishap ends the training: an estimate."""


def for_days(state: State, character: str, skill: str, days: int) -> list[Option]:
    """Safe ones first, then the best. The rolls are kept until the last day, so the time for a roll does not change."""
    within(days, "The number of days", 1, MAX_DAYS, "days")
    options = [each.for_days(pace, days) for each in _courses(state, character, skill) for pace in each.paces()]
    return sorted(
        options, key=lambda each: (each.mishap > 0, -(each.halted or each.rank), each.mishap, each.pace.minutes)
    )


def to_rank(state: State, character: str, skill: str, goal: Tenths) -> list[Option]:
    """Safest first, then quickest. Rolls are made as they are earned, so the time for a roll rises with the rank."""
    courses = _courses(state, character, skill)
    now = courses[0].skill.rank
    accepted = f"{show_tenths(now + 1)} to {show_tenths(now + MAX_CLIMB)}"
    require(now < goal <= now + MAX_CLIMB, f"The rank is {show_tenths(now)} now. Aim for {accepted}.", "rank")
    options = [each.to_rank(pace, goal) for each in courses for pace in each.paces()]
    return sorted(options, key=lambda each: (each.days is None, each.mishap > 0, each.days, each.mishap))


def _courses(state: State, character: str, name: str) -> list["_Course"]:
    game = Percentile.of(state)
    skill = game.sheet(character).skill_named(name) or skill_like(state, name)
    theirs = [each for each in game.lessons if each.student(character)]
    rest = tuple(each for each in game.lessons if each not in theirs)
    for lesson in theirs:
        if (others := lesson.without(character)).students:
            rest = with_lesson(rest, others)
    freed = structs.replace(state, system_states={game.key: structs.replace(game, lessons=rest)})
    leave = tuple(Leaving(character, each.start, each.days) for each in theirs)
    teachers = [
        each.id
        for each in state.characters.values()
        if each.id != character and not each.retired
        if (known := game.sheet(each.id).skill_named(skill.name)) and known.rank and 2 * known.rank >= skill.rank
    ]
    return [_Course(freed, character, skill, teacher, leave) for teacher in (None, *teachers)]


class _Course:
    """The fullest week with one teacher, as their sole student, whatever its danger."""

    def __init__(self, state: State, id: str, skill: Skill, teacher: str | None, leave: tuple[Leaving, ...]) -> None:
        game = Percentile.of(state)
        self.state, self.id, self.skill, self.teacher, self.leave = state, id, skill, teacher, leave
        self.rules, self.sheet = game.rules, game.sheet(id)
        known = teacher and game.sheet(teacher).skill_named(skill.name)
        lesson = Lesson((), 0, 0, (), Teacher(teacher, known.id) if teacher and known else None)
        self.pace = pace_of(game, lesson, self.sheet, skill)
        modifier = self.sheet.modifier(skill, self.pace.bonus(1, self.rules))
        self.growth = forecast.Growth(skill.standing, modifier, self.rules)
        self._busy = [
            busy(state, (id, teacher or id), (state.calendar.weekday(state.day + step),)) for step in range(7)
        ]
        free = [max((end - start for start, end in hours.gaps(each)), default=0) for each in self._busy]
        self.week = forecast.fullest_week(free, self.sheet.strain, self.sheet.limits, skill.share, self.rules)

    def paces(self) -> Iterator[Pace]:
        """An ordinary lesson, and each danger type that is quicker than all the safer ones."""
        quickest = None
        for danger in range(rule.MAX_DANGER + 1):
            pace = self.pace._replace(danger=danger, base=rule.base_minutes(danger, self.rules))
            if quickest is None or pace.minutes < quickest:
                quickest = pace.minutes
                yield pace

    def for_days(self, pace: Pace, days: int) -> Option:
        minutes = [each for each in islice(self._days(), days) if each]
        a_roll = pace.minutes
        rolls = rule.bank(self.skill.banked, sum(minutes), a_roll)[0]
        by_lesson = (rule.bank(self.skill.banked, spent, a_roll)[0] for spent in accumulate(minutes))
        by_die = by_lesson if self.rules.mishaps == "per lesson" else iter(range(1, rolls + 1))
        chance = rule.mishap_chance(pace.danger, self.rules)
        halted = forecast.until_a_mishap(self.growth, chance, by_die, rolls) if chance else None
        rank, mishap = self.growth.after(rolls), self._mishap(pace, len(minutes), rolls)
        return Option(*self._terms(pace), days, rolls, rank, rolls <= forecast.EXACT_ROLLS, mishap, halted)

    def to_rank(self, pace: Pace, goal: Tenths) -> Option:
        reach = goal if pace.teacher is None else min(goal, 2 * pace.teacher + 1)
        made = self.growth.rolls_to_gain(reach - self.skill.rank)
        needed = sum(rolls * pace._replace(student=rank).minutes for rank, rolls in enumerate(made, self.skill.rank))
        days = bisect_left(self._spent, Fraction(needed, ONE) - self.skill.banked * pace.minutes) + 1
        lessons, rolls = len(set(self._spent[:days]) - {0}), round(Fraction(sum(made), ONE))
        found = days if reach == goal and days <= MAX_DAYS else None
        return Option(*self._terms(pace), found, rolls, Fraction(reach), False, self._mishap(pace, lessons, rolls))

    def _days(self) -> Iterator[int]:
        return forecast.days_of(self.week, self.sheet.strain, self.sheet.limits, self.skill.share, self.rules)

    @cached_property
    def _spent(self) -> list[int]:
        return list(accumulate(islice(self._days(), MAX_DAYS)))

    def _mishap(self, pace: Pace, lessons: int, rolls: int) -> Fraction:
        dice = lessons if self.rules.mishaps == "per lesson" else rolls
        return forecast.any_mishap(rule.mishap_chance(pace.danger, self.rules), dice)

    def _terms(self, pace: Pace) -> tuple[str | None, Pace, PlanWeek, int]:
        alike: dict[tuple[int, int | None], list[int]] = {}
        for step, minutes in enumerate(self.week):
            if minutes:
                start = hours.first_free(self._busy[step], minutes)
                alike.setdefault((minutes, start), []).append(self.state.calendar.weekday(self.state.day + step))
        name = self.skill.name if self.skill.id else f"{self.skill.name} ({self.skill.kind})"
        add = tuple(
            Booking(name, (self.id,), tuple(sorted(days)), minutes, self.teacher, start, danger=pace.danger)
            for (minutes, start), days in alike.items()
        )
        return self.teacher, pace, PlanWeek(add, (), self.leave), sum(self.week)
