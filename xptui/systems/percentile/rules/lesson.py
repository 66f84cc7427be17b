"""How long a lesson takes to earn a roll, and what that roll is worth."""

from fractions import Fraction
from math import gcd
from typing import Literal, NamedTuple, get_args

from xptui.common.numbers import Exact, Tenths, show
from xptui.systems.percentile.rules.house_rules import HouseRules

Partner = Literal["", "sparring", "real weapons"]
LEAST_DANGER: dict[Partner, int] = {"": 0, "sparring": 4, "real weapons": 6}
Opponent = Literal["classmates", "the teacher", "an outsider"]
OPPONENTS: tuple[Opponent, ...] = get_args(Opponent)
MAX_DANGER = 10
MAX_CLASS = 1000

ORDINARY_BASE = 300
MAX_BRACKET: Tenths = 190
FASTEST = 15


class Pace(NamedTuple):
    """All that sets one student's time for a roll."""

    student: Tenths
    learning: Tenths = 0
    teacher: Tenths | None = None
    """The teacher's rank in the skill. None for a student who works alone."""
    teaching: Tenths = 0
    danger: int = 0
    """0 for an ordinary lesson."""
    base: int = ORDINARY_BASE

    @property
    def taken_off(self) -> Tenths:
        """What Learning takes off the student's rank, which cannot go below 0."""
        return min(self.learning, self.student)

    @property
    def bracket(self) -> Tenths:
        """Before the cap."""
        return self._bracket_at(self.student)

    def _bracket_at(self, rank: Tenths) -> Tenths:
        taken_off = min(self.learning, rank)
        return taken_off if self.teacher is None else self.teaching + self.teacher - (rank - taken_off) - 10

    @property
    def minutes(self) -> Fraction:
        return Fraction(self.time_at(self.student), 10)

    def time_at(self, rank: Tenths) -> int:
        """For a roll at some rank, in tenths of a minute."""
        bracket = self._bracket_at(rank)
        time = 10 * self.base - 15 * (bracket if bracket < MAX_BRACKET else MAX_BRACKET)
        return time if time > 10 * FASTEST else 10 * FASTEST

    def at_danger(self, danger: int, rules: HouseRules) -> "Pace":
        return Pace(*self[:4], danger, base_minutes(danger, rules))

    @property
    def can_be_taught(self) -> bool:
        return self.teacher is None or may_teach(self.teacher, self.student)

    def bonus(self, class_size: int, rules: HouseRules) -> Fraction:
        for_class = 0 if self.teacher is None else class_bonus(class_size, rules)
        return Fraction(3 * (self.teaching + self.learning), 10) + for_class

    def working(self) -> list[str]:
        """The base if it is not the ordinary one, the bracket, and the time."""
        lines = []
        if self.danger:
            lines.append(
                f"Base for type {self.danger}: {self.base + 30 * self.danger} − 30 × {self.danger} = {self.base}"
            )
        capped = min(self.bracket, MAX_BRACKET)
        cap = f", capped at {_rank(capped)}" if capped < self.bracket else ""
        if self.teacher is not None:
            student = _rank(self.student)
            student = f"({student} − Learning {_rank(self.taken_off)})" if self.taken_off else student
            terms = f"Teaching {_rank(self.teaching)} + teacher {_rank(self.teacher)} − student {student} − 1"
            lines.append(f"Bracket: {terms} = {_rank(self.bracket)}{cap}")
        elif self.bracket:
            lines.append(f"Alone, Learning takes off {_rank(self.bracket)}{cap}")
        time = self.base - Fraction(15 * capped, 10)
        floor = f", so the least: {FASTEST}" if time < FASTEST else ""
        sum = f"{self.base} {'+' if capped < 0 else '−'} 15 × {_rank(abs(capped))} = {_signed(time)}"
        return [*lines, f"{sum}{floor} min a roll"]

    def bonus_working(self, class_size: int, rules: HouseRules) -> str:
        total = _signed(self.bonus(class_size, rules))
        learning = f"3 × Learning {_rank(self.learning)}"
        if self.teacher is None:
            return f"Bonus: {learning} = {total}"
        for_class = class_bonus(class_size, rules)
        who = "sole student" if class_size == 1 else f"class of {class_size}"
        terms = [f"3 × Teaching {_rank(self.teaching)}", *([learning] if self.learning else [])]
        return f"Bonus: {' + '.join(terms)} {'−' if for_class < 0 else '+'} {abs(for_class)} ({who}) = {total}"


def may_teach(teacher: Tenths, student: Tenths) -> bool:
    return 2 * teacher >= student


def danger_of(chosen: int, partner: Partner = "") -> int:
    return max(chosen, LEAST_DANGER[partner])


def base_minutes(danger: int, rules: HouseRules) -> int:
    ordinary = 4 if rules.five_hour_danger == "type 4" else 1
    return ORDINARY_BASE - 30 * (danger - ordinary) if danger else ORDINARY_BASE


def saves_no_time(danger: int, rules: HouseRules) -> str | None:
    """A remark on a danger type that is no quicker than an ordinary lesson."""
    if not danger or base_minutes(danger, rules) < ORDINARY_BASE:
        return None
    least = next(each for each in range(1, MAX_DANGER) if base_minutes(each, rules) < ORDINARY_BASE)
    risk = f"risks a mishap ({chance}%) and " if (chance := mishap_chance(danger, rules)) else ""
    return f"Type {danger} {risk}saves no time. Only type {least} and up are quicker."


def class_bonus(size: int, rules: HouseRules) -> int:
    if size <= 1:
        return 10
    return max(-30, (10 if rules.class_bonus == "sliding" else 0) - 5 * (size - 1))


def mishap_chance(danger: int, rules: HouseRules) -> int:
    """In percent: a d100 at or under it is a mishap."""
    return 0 if rules.mishaps == "off" else 6 * danger


def mishap_working(danger: int, rules: HouseRules) -> str:
    chance = mishap_chance(danger, rules)
    return f"Mishap: 6 × type {danger} = {chance}% {rules.mishaps}" if chance else "No mishap check"


def is_mishap(die: int, chance: int) -> bool:
    return die <= chance


def passive_minutes(rules: HouseRules) -> int:
    return 60 * rules.passive_hours


class Banked(NamedTuple):
    """The part of a roll that is earned so far. It is left unreduced, which makes a year of lessons quick."""

    parts: int
    whole: int

    @property
    def value(self) -> Fraction:
        return Fraction(*self)

    def plus(self, minutes: int, a_roll: Exact) -> tuple[int, "Banked"]:
        """The rolls that a lesson earns, and what is left over."""
        (parts, whole), (time, per) = self, a_roll.as_integer_ratio()
        if whole % time:
            finer = time // gcd(whole, time)
            parts, whole = parts * finer, whole * finer
        rolls, parts = divmod(parts + minutes * per * (whole // time), whole)
        return rolls, Banked(parts, whole)


def too_weak(teacher: Tenths, student: Tenths) -> str:
    return f"A teacher needs at least half the student's rank: {show(Fraction(student, 20))}, not {_rank(teacher)}."


def _rank(value: Tenths) -> str:
    return _signed(Fraction(value, 10))


def _signed(value: Exact) -> str:
    return show(value).replace("-", "−")
