"""What a campaign keeps for the percentile system."""

from collections import Counter
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from itertools import chain, groupby
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from xptui.common.numbers import Exact, Tenths, spell
from xptui.common.refusal import Refused
from xptui.common.text import find
from xptui.core.actor import Actor
from xptui.core.spans import ALWAYS, NEVER, Span
from xptui.core.state import SystemState
from xptui.systems.percentile.rules import exhaustion, roll
from xptui.systems.percentile.rules.exhaustion import Limits, Strain
from xptui.systems.percentile.rules.house_rules import HouseRules
from xptui.systems.percentile.rules.skills import KINDS, Kind
from xptui.systems.percentile.state.lessons import Lesson, Teacher


class Earned(Struct, frozen=True, gc=False, array_like=True):
    """Training rolls that wait to be rolled, with the bonus under which they were earned."""

    rolls: Annotated[int, Meta(ge=1, le=1_000_000)]
    bonus: Fraction


def with_earned(earned: Iterable[Earned], more: Iterable[Earned]) -> tuple[Earned, ...]:
    """Rolls under the same bonus wait together, in the place of the oldest."""
    rolls: dict[Fraction, int] = {}
    for each in (*earned, *more):
        rolls[each.bonus] = rolls.get(each.bonus, 0) + each.rolls
    return tuple(Earned(count, bonus) for bonus, count in rolls.items())


class Numbering:
    """Gives a skill's training rolls their numbers, as they are earned from some day on.

    Days that are corrected under later training have `kept` their count of numbers for each bonus, so that no later
    roll's changes. Any further roll is numbered by the day.
    """

    def __init__(self, ever_earned: Mapping[str, int], day: int = 0, kept: Mapping[str, int] | None = None) -> None:
        self._had, self._day, self._kept = Counter(ever_earned), day, None if kept is None else Counter(kept)
        self._given = Counter[str]()

    def next(self, bonus: str) -> str:
        self._given[bonus] += 1
        nth = self._given[bonus]
        if self._kept is not None and nth > self._kept[bonus]:
            return f"{self._day}+{nth}@{bonus}"
        return f"{self._had[bonus] + nth}@{bonus}"

    @property
    def ever_earned(self) -> dict[str, int]:
        return dict(self._had + (self._given if self._kept is None else self._kept))


class Mishap(Struct, frozen=True, gc=False):
    day: int
    effect: str
    teacher: str | None = None
    last: int | None = None
    """The last day out. None until the GM says."""

    @property
    def span(self) -> Span:
        return Span(self.day, self.last or NEVER)


class Skill(Struct, omit_defaults=True):
    id: str
    name: str
    kind: Kind
    share: int
    """How much of an hour's 10 exhaustion is physical."""
    rank: Tenths = 0
    failures: int = 0
    lvf: int | None = None
    """Its own LVF, in place of the sheet's."""
    used: bool = False
    """In the run that is being played."""
    banked: Fraction = Fraction(0)
    """The part of a roll that training has earned so far."""
    earned: tuple[Earned, ...] = ()
    """Oldest first."""
    numbers: tuple[str, ...] = ()
    """Of each roll in `earned`. `3@22` is the third that the skill ever earned under a bonus of 22.

    Counting each bonus apart gives the same numbers whether the days pass singly or at once.
    """
    ever_earned: dict[str, int] = {}
    """By bonus."""

    @property
    def standing(self) -> roll.Standing:
        return roll.Standing(self.rank, self.failures)

    @property
    def training_rolls(self) -> int:
        return sum(each.rolls for each in self.earned)

    def waiting(self) -> dict[str, Fraction]:
        """The bonus of each training roll, by its number, in the order in which they are rolled."""
        bonuses = (each.bonus for each in self.earned for _ in range(each.rolls))
        return dict(zip(self.numbers, bonuses, strict=True))

    def earn(self, earned: Iterable[Earned], day: int = 0, kept: Mapping[str, int] | None = None) -> None:
        rolls, numbering = self.waiting(), Numbering(self.ever_earned, day, kept)
        for each in earned:
            bonus = spell(each.bonus)
            rolls |= {numbering.next(bonus): each.bonus for _ in range(each.rolls)}
        self.ever_earned = numbering.ever_earned
        self.keep_waiting(rolls)

    def keep_waiting(self, rolls: dict[str, Fraction]) -> None:
        """Rolls under the same bonus wait together, in the place of the oldest."""
        groups: dict[Fraction, list[str]] = {}
        for bonus, numbers in groupby(rolls, rolls.__getitem__):
            groups.setdefault(bonus, []).extend(numbers)
        self.earned = tuple(Earned(len(numbers), bonus) for bonus, numbers in groups.items())
        self.numbers = tuple(chain.from_iterable(groups.values()))


class Pool(Struct):
    """The rolls of one run that are still to be placed, and what that run's limits need to know.

    Until that run has ended it has no block, and holds only what the GM has granted.
    """

    run: int
    block: int
    experience: int
    character: int
    scenario: int
    used: tuple[str, ...] = ()
    placed: dict[str, int] = {}
    """Experience rolls made so far, by skill."""
    in_unused: int = 0
    made: dict[str, tuple[int | str, ...]] = {}
    """The places of the rolls made so far, by pool and skill: `"character 12.3"`."""

    @property
    def left(self) -> int:
        return self.experience + self.character + self.scenario

    @property
    def left_over(self) -> bool:
        """Whether it has been rolled, all but some experience rolls."""
        return not (self.character or self.scenario) and self.experience < self.block


class Sheet(Struct):
    intelligence: int | None = None
    drive: int | None = None
    pex: int | None = None
    mex: int | None = None
    meta_limit: int | None = None
    xpm: int = 0
    lvf: int = 0
    teaching_physical: Tenths = 0
    teaching_mental: Tenths = 0
    teaching_internal: Tenths = 0
    learning_physical: Tenths = 0
    learning_mental: Tenths = 0
    learning_internal: Tenths = 0
    skills: dict[str, Skill] = {}
    pools: dict[int, Pool] = {}
    """By run."""
    emptied: Pool | None = None
    """Granted rolls that are all gone. Further rolls of that run go on from its places, so no die counts twice."""
    strain: Strain = Strain()
    passive: str | None = None
    """The id of the skill that is trained beside the lessons."""
    mishap: Mishap | None = None
    """Their last, which may be over: see `injury`."""
    public_limits: Limits | None = None
    """Stands in for the stats on a sheet as others see it."""

    @property
    def limits(self) -> Limits:
        stats = (self.intelligence, self.drive, self.pex, self.mex, self.meta_limit)
        return self.public_limits or exhaustion.limits(*stats)

    @property
    def gauges(self) -> tuple[exhaustion.Gauge, ...]:
        """Today's physical, mental and Meta-Exhaustion, each against its limit."""
        return exhaustion.gauges(self.strain, self.limits)

    def injury(self, day: int) -> Mishap | None:
        """The mishap that keeps them out on a day."""
        return self.mishap if self.mishap and day <= self.mishap.span.last else None

    def teaching(self, kind: Kind) -> Tenths:
        return int(getattr(self, f"teaching_{kind}"))

    def learning(self, kind: Kind) -> Tenths:
        return int(getattr(self, f"learning_{kind}"))

    def skill(self, id: str) -> Skill:
        if id not in self.skills:
            raise Refused("That skill is not on the sheet.", "skill")
        return self.skills[id]

    def open_pool(self, run: int) -> Pool:
        """The pool of a run, to add rolls to."""
        emptied, self.emptied = self.emptied, None
        return self.pools.setdefault(run, emptied if emptied and emptied.run == run else Pool(run, 0, 0, 0, 0))

    def close_pool(self, run: int) -> None:
        if not (pool := self.pools.pop(run)).block:
            self.emptied = pool

    def skill_named(self, name: str) -> Skill | None:
        return find(name, self.skills.values(), lambda each: each.name)

    def modifier(self, skill: Skill, bonus: Exact) -> Fraction:
        return roll.modifier(self.xpm, self.lvf if skill.lvf is None else skill.lvf, bonus)

    def play_modifier(self, skill: Skill, rules: HouseRules) -> Fraction:
        return self.modifier(skill, roll.play_bonus(self.learning(skill.kind), rules))

    @property
    def rolls_waiting(self) -> int:
        training = sum(skill.training_rolls for skill in self.skills.values() if skill.earned)
        return training + sum(pool.left for pool in self.pools.values())


class Percentile(SystemState[Sheet]):
    key = "percentile"
    title = "Percentile"
    sheet_type = Sheet
    rules: HouseRules = HouseRules()
    lessons: tuple[Lesson, ...] = ()
    """In order of their hour."""

    def renumber_run(self, before: int, after: int) -> None:
        for sheet in self.sheets.values():
            if pool := sheet.pools.pop(before, None):
                sheet.pools[after] = structs.replace(pool, run=after)

    def lessons_of(self, character: str, weekday: int | None = None, days: Span = ALWAYS) -> list[Lesson]:
        """Those that they take or teach."""
        return [
            each
            for each in self.lessons
            if character in each.people and weekday in (None, *each.days) and each.span.meets(days)
        ]

    def studies(self, character: str) -> list[Skill]:
        """The skills of their lessons."""
        ids = [each.skill for lesson in self.lessons for each in lesson.students if each.character == character]
        return [self.sheets[character].skills[id] for id in dict.fromkeys(ids)]

    def subject(self, lesson: Lesson) -> str:
        first = lesson.students[0]
        skill = self.sheet(first.character).skills.get(first.skill)
        return skill.name if skill else "a skill"

    def class_of(self, lesson: Lesson) -> tuple[int, Teacher | str]:
        """Lessons that have this in common are given together, on the days that they share."""
        return lesson.start, lesson.teacher or self.subject(lesson).casefold()

    def seen_by(self, actor: Actor, visible: Set[str]) -> Self:
        sheets = self.sheets_seen_by(actor, visible, _in_public)
        sheets |= {id: _own(sheets[id], visible) for id in actor.characters if id in sheets}
        secret = [each for each in self.lessons if each.veiled or not visible >= set(each.people)]
        lessons = [_veiled(each, visible) if self._shares_a_class(each, secret) else each for each in self.lessons]
        lessons = [each for each in lessons if each.students]
        for lesson in lessons:
            if (teacher := lesson.teacher) and any(map(lesson.student, actor.characters)) and not lesson.veiled:
                # A student knows what their teacher is worth to them.
                real, shown = self.sheets[teacher.character], sheets[teacher.character]
                shown.skills[teacher.skill].rank = real.skills[teacher.skill].rank
                for kind in KINDS:
                    setattr(shown, f"teaching_{kind}", real.teaching(kind))
        return type(self)(sheets, self.rules, tuple(lessons))

    def _shares_a_class(self, lesson: Lesson, others: list[Lesson]) -> bool:
        return any(self.class_of(each) == self.class_of(lesson) and each.span.meets(lesson.span) for each in others)


def _veiled(lesson: Lesson, visible: Set[str]) -> Lesson:
    students = tuple(each for each in lesson.students if each.character in visible)
    return structs.replace(lesson, students=students, teacher=None, pupils=0, any_kind=False, against=None, veiled=True)


def _own(sheet: Sheet, visible: Set[str]) -> Sheet:
    """The GM's words for a mishap may well name the teacher."""
    mishap = sheet.mishap
    if mishap and mishap.teacher and mishap.teacher not in visible:
        return structs.replace(sheet, mishap=Mishap(mishap.day, "", None, mishap.last))
    return sheet


def _in_public(sheet: Sheet) -> Sheet:
    """What the room can tell of someone else's sheet: the skills' names, the rolls that wait, how tired they are."""
    skills = {
        id: Skill(
            id,
            each.name,
            each.kind,
            each.share,
            earned=tuple(Earned(e.rolls, Fraction(0)) for e in each.earned),
        )
        for id, each in sheet.skills.items()
    }
    pools = {
        run: Pool(run, each.block, each.experience, each.character, each.scenario) for run, each in sheet.pools.items()
    }
    mishap = sheet.mishap and Mishap(sheet.mishap.day, "", None, sheet.mishap.last)
    return Sheet(
        skills=skills,
        pools=pools,
        strain=sheet.strain,
        passive=sheet.passive,
        mishap=mishap,
        public_limits=sheet.limits,
    )
