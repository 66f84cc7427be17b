"""What a campaign keeps for SpaceMaster."""

from collections.abc import Set
from fractions import Fraction
from typing import Self

from msgspec import Struct

from xptui.common.refusal import Refused
from xptui.common.text import count, find, fold, listed
from xptui.core.actor import Actor
from xptui.core.dates import Calendar
from xptui.core.state import State, SystemState
from xptui.systems.spacemaster.rules import courses, weeks
from xptui.systems.spacemaster.rules.costs import Cost
from xptui.systems.spacemaster.rules.factor import factor_of
from xptui.systems.spacemaster.rules.house_rules import HouseRules
from xptui.systems.spacemaster.rules.levels import level_of


class Skill(Struct, omit_defaults=True):
    id: str
    name: str
    ranks: int = 0
    cost: Cost | None = None
    trained_at: int | None = None
    """The level at which its last course was finished."""
    specialties: dict[str, int] = {}
    """Further ranks, which hold for one ship or one weapon alone."""

    def specialty(self, name: str) -> str:
        """A specialty as the sheet spells it, if it is there."""
        return next((each for each in self.specialties if fold(each) == fold(name)), name)

    def ranks_in(self, specialty: str) -> int:
        return self.ranks + self.specialties.get(self.specialty(specialty), 0)


class Subject(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """One skill of a course."""

    skill: str
    name: str
    ranks: int
    specialty: str = ""


class Course(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A course under way. How far it has come follows from the calendar, so passing days need not touch it."""

    id: str
    start: int
    """The first day on which it could be studied."""
    week: courses.Week
    days: courses.Positive
    """Study days, with any that the GM added or removed."""
    subjects: tuple[Subject, ...] = ()
    xp: int = 0
    """What general training will earn."""
    quote: courses.Quote | None = None
    """As it was priced. Only the GM and the student see it."""
    first_weekday: int = 0
    """The calendar's when it began, so that its length stays as quoted if the weekday is corrected."""

    @property
    def _weekday(self) -> int:
        return Calendar(first_weekday=self.first_weekday).weekday(self.start)

    @property
    def holds_life(self) -> bool:
        """A skill course leaves room for nothing else. General training does."""
        return bool(self.subjects)

    @property
    def last_day(self) -> int:
        return self.start + weeks.calendar_days(self._weekday, self.days, self.week) - 1

    def studied(self, today: int) -> int:
        """The study days that lie before today."""
        return min(self.days, weeks.study_days(self._weekday, max(0, today - self.start), self.week))

    def xp_so_far(self, today: int) -> int:
        return courses.xp_kept(self.quote, self.studied(today), self.days) if self.xp and self.quote else 0


class Sheet(Struct):
    xp: int = 0
    dp: int | None = None
    constitution: int | None = None
    agility: int | None = None
    self_discipline: int | None = None
    memory: int | None = None
    reasoning: int | None = None
    typed_factor: Fraction | None = None
    skills: dict[str, Skill] = {}
    course: Course | None = None
    gained: tuple[int, ...] = ()
    """The levels that were earned in play. Only those bring DP."""
    developed: tuple[int, ...] = ()
    last_bought: dict[str, int] = {}
    """Ranks by skill, in the last level that was developed."""
    carried: int = 0
    """DP left over from the last level that was developed."""

    @property
    def level(self) -> int:
        return level_of(self.xp)

    @property
    def to_develop(self) -> list[int]:
        """The levels whose DP are still to be spent, the next first."""
        level = self.level
        return sorted(each for each in set(self.gained).difference(self.developed) if each <= level)

    @property
    def budget(self) -> int:
        """The DP of the next level that is developed."""
        return (self.dp or 0) + self.carried

    @property
    def dp_to_spend(self) -> int:
        """What is carried counts only once there is a level to spend it in."""
        levels = len(self.to_develop)
        return levels and levels * (self.dp or 0) + self.carried

    @property
    def stats(self) -> tuple[int | None, ...]:
        return (self.constitution, self.agility, self.self_discipline, self.memory, self.reasoning)

    @property
    def factor(self) -> Fraction | None:
        """The typed one, or else the one that the five stats give."""
        known = [stat for stat in self.stats if stat is not None]
        return self.typed_factor or (factor_of(known) if len(known) == len(self.stats) else None)

    def skill(self, id: str) -> Skill:
        if id not in self.skills:
            raise Refused("That skill is not on the sheet.", "skill")
        return self.skills[id]

    def find(self, id_or_name: str) -> Skill | None:
        return self.skills.get(id_or_name) or find(id_or_name, self.skills.values(), lambda each: each.name)

    def trained(self, skill: Skill) -> bool:
        """Whether a skill has had its one course for this level."""
        return skill.trained_at is not None and skill.trained_at >= self.level

    def name_of(self, subject: Subject) -> str:
        """Today's name for a subject, or the one that it had if its skill is gone."""
        name = self.skills[subject.skill].name if subject.skill in self.skills else subject.name
        return f"{name} ({subject.specialty})" if subject.specialty else name

    def aim(self, course: Course) -> str:
        """`16 ranks of Piloting`, or `26,500 XP`."""
        ranks = listed(f"{count(each.ranks, 'rank')} of {self.name_of(each)}" for each in course.subjects)
        return ranks or f"{course.xp:,} XP"


class SpaceMaster(SystemState[Sheet]):
    key = "spacemaster"
    title = "SpaceMaster"
    sheet_type = Sheet
    rules: HouseRules = HouseRules()
    risen: dict[str, tuple[int, int]] = {}
    """The last level that each character earned, and the run that was being played or was next."""

    def courses(self) -> dict[str, Course]:
        """Those under way, by character."""
        return {id: sheet.course for id, sheet in self.sheets.items() if sheet.course}

    def has_new_level(self, character: str, run: int) -> bool:
        """A level stays news until the next run ends."""
        return self.risen.get(character) == (self.sheet(character).level, run)

    def debts(self, state: State) -> list[str]:
        found = []
        for id, sheet in self.sheets.items():
            if unearned := set(sheet.developed).difference(sheet.gained):
                found.append(f"{state.name_of(id)} has spent the DP of level {min(unearned)} without gaining it")
            if sheet.carried < 0:
                found.append(f"{state.name_of(id)} has {sheet.carried:,} DP")
        return found

    def renumber_run(self, before: int, after: int) -> None:
        self.risen |= {id: (level, after) for id, (level, run) in self.risen.items() if run == before}

    def seen_by(self, actor: Actor, visible: Set[str]) -> Self:
        sheets = self.sheets_seen_by(actor, visible, _in_public)
        return type(self)(sheets, self.rules, {id: rise for id, rise in self.risen.items() if id in visible})


def _in_public(sheet: Sheet) -> Sheet:
    """What the room can tell of someone else's sheet: the XP, the DP to spend, and what is studied for how long."""
    levels = tuple(sheet.to_develop)
    public = Sheet(sheet.xp, sheet.dp, gained=levels, carried=sheet.carried) if levels else Sheet(sheet.xp)
    if course := sheet.course:
        public.skills = {each.skill: Skill(each.skill, sheet.skill(each.skill).name) for each in course.subjects}
        public.course = Course(
            course.id, course.start, course.week, course.days, course.subjects, course.xp, None, course.first_weekday
        )
    return public
