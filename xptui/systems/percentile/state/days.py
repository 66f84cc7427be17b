"""The week played out, day by day. The scheduler's projection and a real advance both come from here."""

from collections.abc import Callable, Iterable, Set
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from xptui.core.state import State
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules import lesson as rule
from xptui.systems.percentile.rules.exhaustion import Strain
from xptui.systems.percentile.rules.lesson import Pace
from xptui.systems.percentile.rules.skills import KINDS
from xptui.systems.percentile.state import Percentile, Sheet, Skill
from xptui.systems.percentile.state.lessons import Lesson, Student


def pace_of(game: Percentile, lesson: Lesson, sheet: Sheet, skill: Skill) -> Pace:
    kinds = KINDS if lesson.any_kind else (skill.kind,)
    pace = Pace(skill.rank, max(map(sheet.learning, kinds)), None, 0, lesson.type)
    if lesson.teacher:
        teacher = game.sheet(lesson.teacher.character)
        rank = teacher.skill(lesson.teacher.skill).rank
        pace = pace._replace(teacher=rank, teaching=max(map(teacher.teaching, kinds)))
    return pace._replace(base=rule.base_minutes(lesson.type, game.rules))


class Trainee:
    """One character, as the days leave them."""

    def __init__(self, id: str, sheet: Sheet) -> None:
        self.id = id
        self.sheet = sheet
        self.limits = sheet.limits
        self.strain = sheet.strain
        self.halted = sheet.mishap is not None
        self.banked = {skill.id: skill.banked for skill in sheet.skills.values()}

    def bank(self, skill: str, minutes: int, a_roll: Fraction) -> int:
        rolls, self.banked[skill] = rule.bank(self.banked[skill], minutes, a_roll)
        return rolls


class Place:
    """A student's place in a lesson. Rolls are made afterwards, so its terms hold for all the days played at once."""

    def __init__(self, state: State, lesson: Lesson, student: Student, trainee: Trainee) -> None:
        game = Percentile.of(state)
        self.lesson = lesson
        self.trainee = trainee
        self.push = student.push
        self.skill = trainee.sheet.skill(student.skill)
        self.pace = pace_of(game, lesson, trainee.sheet, self.skill)
        self.a_roll = self.pace.minutes
        self.chance = rule.mishap_chance(lesson.type, game.rules)
        self.teacher = lesson.teacher.character if lesson.teacher else None
        self.problem = ""
        """Why the lesson cannot be given to them."""
        if self.teacher and state.character(self.teacher).retired:
            self.problem = f"{state.name_of(self.teacher)} has retired."
        elif not self.pace.can_be_taught:
            who = f"{state.name_of(self.teacher or '')} cannot teach {state.name_of(trainee.id)} {self.skill.name}."
            self.problem = f"{who} {rule.too_weak(self.pace.teacher or 0, self.pace.student)}"

    def minutes(self) -> tuple[int, str]:
        """How long they stay, and the limit that stops them or that they go over, if one does."""
        trainee, wanted = self.trainee, self.lesson.minutes
        limit, room = exhaustion.first_limit(trainee.strain, trainee.limits, self.skill.share)
        if wanted <= room:
            return wanted, ""
        if not self.push:
            return room, limit
        pool, most = exhaustion.before_collapse(trainee.strain, trainee.limits, self.skill.share)
        return (wanted, limit) if wanted <= most else (most, pool)


class Visit(NamedTuple):
    """One student at one lesson."""

    place: Place
    minutes: int
    limit: str
    class_size: int
    rolls: int
    banked: Fraction
    passive: int | None
    """The passive rolls that it earned, if it counted toward them."""
    dice: tuple[int, ...]
    mishap: bool

    @property
    def pushed(self) -> bool:
        return bool(self.limit) and self.minutes == self.place.lesson.minutes


MishapDice = Callable[[int, list[Place]], list[int]]
"""Given the day and whom each die is for, gives the dice."""


class Days:
    def __init__(self, state: State, away: Set[str] = frozenset()) -> None:
        game = Percentile.of(state)
        self.rules = game.rules
        self.day, self._calendar = state.day, state.calendar
        ids = dict.fromkeys((*game.sheets, *(each.id for each in state.party)))
        self.trainees = {id: Trainee(id, game.sheet(id)) for id in ids}
        self.places = [
            [
                Place(state, lesson, each, self.trainees[each.character])
                for each in lesson.students
                if each.character not in away and not state.character(each.character).retired
            ]
            for lesson in game.lessons
            if not (lesson.teacher and lesson.teacher.character in away)
        ]
        self._passive = Fraction(rule.passive_minutes(game.rules))

    def due(self, days: int) -> list[Place]:
        """The places that the next days will call on."""
        weekdays = {self._calendar.weekday(self.day + step) for step in range(min(days, 7))}
        return [
            place
            for places in self.places
            for place in places
            if weekdays & set(place.lesson.days) and not place.trainee.halted
        ]

    def lessons(self, dice: MishapDice | None = None) -> list[Visit]:
        """Give today's lessons, in order. Without dice, there is no mishap."""
        today = self._calendar.weekday(self.day)
        visits: list[Visit] = []
        for places in self.places:
            if places and today in places[0].lesson.days:
                visits += self._give([each for each in places if not (each.trainee.halted or each.problem)], dice)
        return visits

    def night(self) -> None:
        for trainee in self.trainees.values():
            if any(trainee.strain):
                trainee.strain = exhaustion.overnight(trainee.strain, self.rules)
        self.day += 1

    def _give(self, places: list[Place], dice: MishapDice | None) -> Iterable[Visit]:
        stays = [(place, *place.minutes()) for place in places]
        present = sum(minutes > 0 for _, minutes, _ in stays)
        risks = [place for place, minutes, _ in stays if dice for _ in range(self._risks(place, minutes))]
        thrown: dict[Place, list[int]] = {}
        for place, die in zip(risks, dice(self.day, risks) if dice and risks else (), strict=True):
            thrown.setdefault(place, []).append(die)
        for place, minutes, limit in stays:
            yield self._attend(place, minutes, limit, present + place.lesson.pupils, thrown.get(place, []))

    def _risks(self, place: Place, minutes: int) -> int:
        if not (place.chance and minutes):
            return 0
        if self.rules.mishaps == "per lesson":
            return 1
        return rule.bank(place.trainee.banked[place.skill.id], minutes, place.a_roll)[0]

    def _attend(self, place: Place, minutes: int, limit: str, class_size: int, dice: list[int]) -> Visit:
        trainee, skill = place.trainee, place.skill
        for nth, die in enumerate(dice, 1):
            if rule.is_mishap(die, place.chance):
                trainee.halted, dice = True, dice[:nth]
                if self.rules.mishaps == "per roll":
                    minutes, limit = ceil((nth - trainee.banked[skill.id]) * place.a_roll), ""
                break
        trainee.strain = exhaustion.train(trainee.strain, minutes, skill.share)
        rolls = trainee.bank(skill.id, minutes, place.a_roll)
        beside = trainee.sheet.passive
        passive = trainee.bank(beside, minutes, self._passive) if minutes and beside and beside != skill.id else None
        banked = trainee.banked[skill.id]
        return Visit(place, minutes, limit, class_size, rolls, banked, passive, tuple(dice), trainee.halted)


class Day(NamedTuple):
    """One character's day as it is planned."""

    day: int
    visits: list[Visit]
    strain: Strain
    """In the evening; on a day off, with its rest taken."""
    missed: dict[int, str]
    """Why a lesson cannot be given, by its hour."""


def project(state: State, days: int = 7, halts: bool = True) -> dict[str, list[Day]]:
    """The days to come for the party, if there is no mishap. Without `halts`, past ones are over."""
    week = Days(state)
    ahead: dict[str, list[Day]] = {id: [] for id in week.trainees}
    for trainee in week.trainees.values():
        trainee.halted &= halts
    for _ in range(days):
        missed = [place for place in week.due(1) if place.problem]
        visits = week.lessons()
        for id, trainee in week.trainees.items():
            own = [each for each in visits if each.place.trainee is trainee]
            causes = {each.lesson.start: each.problem for each in missed if each.trainee is trainee}
            spent = trainee.strain.physical or trainee.strain.mental
            strain = trainee.strain if spent else exhaustion.overnight(trainee.strain, week.rules)
            ahead[id].append(Day(week.day, own, strain, causes))
        week.night()
    return ahead
