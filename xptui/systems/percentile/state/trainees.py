"""The characters, their skills and their places in lessons, as the days leave them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from xptui.common.numbers import spell
from xptui.core.spans import Absence
from xptui.core.state import State
from xptui.systems.percentile.rules import exhaustion, odds
from xptui.systems.percentile.rules import lesson as rule
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.rules.skills import KINDS
from xptui.systems.percentile.state import Percentile, Sheet, Skill
from xptui.systems.percentile.state.lessons import Lesson, Student


def pace_of(game: Percentile, lesson: Lesson, sheet: Sheet, skill: Skill) -> Pace:
    kinds = KINDS if lesson.any_kind else (skill.kind,)
    pace = Pace(skill.rank, max(map(sheet.learning, kinds)))
    if lesson.teacher:
        teacher = game.sheet(lesson.teacher.character)
        rank = teacher.skill(lesson.teacher.skill).rank
        pace = pace._replace(teacher=rank, teaching=max(map(teacher.teaching, kinds)))
    return pace.at_danger(lesson.type, game.rules)


class Bonus(NamedTuple):
    """On a training roll."""

    value: Fraction
    spelled: str
    modifier: Fraction
    shift: int
    """Added to the rank, it gives the target's whole part."""

    @classmethod
    def of(cls, sheet: Sheet, skill: Skill, value: Fraction) -> "Bonus":
        modifier = sheet.modifier(skill, value)
        return cls(value, spell(value), modifier, odds.threshold(0, modifier))


class Terms(NamedTuple):
    """Of one day's lesson."""

    pace: Pace
    a_roll: Fraction
    chance: int
    """Of a mishap."""


class Progress:
    """Of one character in one skill."""

    def __init__(self, skill: Skill) -> None:
        self.skill = skill
        self.standing = skill.standing
        self.banked = rule.Banked(*skill.banked.as_integer_ratio())
        self.earned: list[tuple[int, Bonus]] = []
        """Rolls, in order."""
        self.part = 0
        """Of the next tenth, with average dice."""


class Passive(NamedTuple):
    progress: Progress
    a_roll: Fraction
    bonus: Bonus


class Trainee:
    def __init__(self, id: str, sheet: Sheet, rules: HouseRules, absences: Sequence[Absence]) -> None:
        self.id, self.sheet, self.rules, self.absences = id, sheet, rules, absences
        self.limits, self.strain, self.mishap = sheet.limits, sheet.strain, sheet.mishap
        self.skills: dict[str, Progress] = {}
        self.passive = None
        if sheet.passive:
            skill = sheet.skill(sheet.passive)
            bonus = Bonus.of(sheet, skill, Pace(0, sheet.learning(skill.kind)).bonus(1, rules))
            self.passive = Passive(self.progress(skill.id), Fraction(rule.passive_minutes(rules)), bonus)

    def progress(self, skill: str) -> Progress:
        if skill not in self.skills:
            self.skills[skill] = Progress(self.sheet.skill(skill))
        return self.skills[skill]

    def away(self, day: int) -> str:
        """The reason, if they are."""
        for each in self.absences:
            if each.span.holds(day):
                return each.reason
        return ""

    def hurt(self, day: int) -> bool:
        return self.mishap is not None and self.mishap.span.holds(day)

    def out(self, day: int) -> bool:
        return self.hurt(day) or bool(self.away(day))


class Place:
    """A student's place in a lesson."""

    def __init__(self, state: State, lesson: Lesson, student: Student, trainees: Mapping[str, Trainee]) -> None:
        self.lesson, self.span, self._overridden = lesson, lesson.span, student.overridden
        self.trainee = trainees[student.character]
        self.progress = self.trainee.progress(student.skill)
        self.skill = self.progress.skill
        self.teacher = trainees[lesson.teacher.character] if lesson.teacher else None
        self.waits_for: list[Place] = []
        self._state = state
        self._retired = bool(self.teacher and state.character(self.teacher.id).retired)
        self._taught = self.teacher.progress(lesson.teacher.skill) if self.teacher and lesson.teacher else None
        self._pace = pace_of(Percentile.of(state), lesson, self.trainee.sheet, self.skill)
        self._terms: dict[tuple[int, int | None, int], Terms] = {}
        self._stays: dict[exhaustion.Strain, exhaustion.Stay] = {}
        self._bonuses: dict[int, Bonus] = {}

    @property
    def done(self) -> bool:
        """Whether the rank at which it ends is reached."""
        return self.lesson.until is not None and self.progress.standing.rank >= self.lesson.until

    @property
    def can_be_taught(self) -> bool:
        taught = self._taught
        return taught is None or (
            not self._retired and rule.may_teach(taught.standing.rank, self.progress.standing.rank)
        )

    @property
    def problem(self) -> str:
        """Why the lesson cannot be given to them, if it cannot."""
        if self.can_be_taught or not (self.teacher and self._taught):
            return ""
        teacher, student = self._state.name_of(self.teacher.id), self._state.name_of(self.trainee.id)
        if self._retired:
            return f"{teacher} has retired."
        why = rule.too_weak(self._taught.standing.rank, self.progress.standing.rank)
        return f"{teacher} cannot teach {student} {self.skill.name}. {why}"

    def runs(self, day: int) -> bool:
        """Whether a day is within its dates, short of its rank, and past any lesson that it waits for."""
        if self.done or not self.span.holds(day):
            return False
        return not (self.waits_for and any(each.runs(day) and each.can_be_taught for each in self.waits_for))

    def stay(self) -> exhaustion.Stay:
        strain, limits = self.trainee.strain, self.trainee.limits
        if strain not in self._stays:
            self._stays[strain] = exhaustion.stay(
                strain, limits, self.skill.share, self.lesson.minutes, self._overridden
            )
        return self._stays[strain]

    def terms(self, danger: int) -> Terms:
        key = (self.progress.standing.rank, self._taught.standing.rank if self._taught else None, danger)
        if key not in self._terms:
            rules = self.trainee.rules
            pace = self._pace._replace(student=key[0], teacher=key[1]).at_danger(danger, rules)
            self._terms[key] = Terms(pace, pace.minutes, rule.mishap_chance(danger, rules))
        return self._terms[key]

    def bonus(self, class_size: int) -> Bonus:
        if class_size not in self._bonuses:
            value = self._pace.bonus(class_size, self.trainee.rules)
            self._bonuses[class_size] = Bonus.of(self.trainee.sheet, self.skill, value)
        return self._bonuses[class_size]
