"""The schedule played out, day by day. A projection and a real advance both come from here."""

from collections.abc import Iterator, Set
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from xptui.common.abandon import stop_if_abandoned
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.systems.percentile.rules import exhaustion, forecast
from xptui.systems.percentile.rules import lesson as rule
from xptui.systems.percentile.rules.roll import Standing
from xptui.systems.percentile.state import Mishap, Percentile
from xptui.systems.percentile.state.trainees import Bonus, Place, Progress, Terms, Trainee

HURT, BUSY, TEACHER_AWAY, NO_TEACHER = "hurt", "busy", "teacher away", "no teacher"
"""Why a lesson is missed, beside the reasons for an absence."""


class Visit(NamedTuple):
    """One student at one lesson."""

    day: int
    place: Place
    terms: Terms
    minutes: int
    limit: str
    """What stopped them, or what they went over if `pushed`."""
    pushed: bool
    present: list[Place]
    """Those of the class who train, this one included."""
    class_size: int
    rolls: int
    banked: rule.Banked
    passive: int | None
    """The passive rolls that it earned, if it counted toward them."""
    dice: tuple[int, ...]

    @property
    def cut(self) -> bool:
        """Whether a limit comes into it, other than in a lesson that is meant to last until one."""
        return bool(self.limit) and not (self.place.lesson.fill and self.minutes and self.limit in exhaustion.DAILY)


class Dice:
    """These bring no mishap, and gain the average. A real advance has its own."""

    def for_mishaps(self, day: int, risks: dict[Place, int]) -> dict[Place, list[int]]:
        """So many dice for each place."""
        return {place: [100] * dice for place, dice in risks.items()}

    def mishap(self, visit: Visit) -> Mishap:
        raise NotImplementedError

    def roll(self, trainee: Trainee, progress: Progress, rolls: int, bonus: Bonus) -> None:
        rank, progress.part = forecast.on_average(
            progress.standing.rank, progress.part, rolls, bonus.shift, trainee.rules
        )
        progress.standing = Standing(rank, 0)


class Days:
    """`busy` are those whom another system keeps."""

    def __init__(self, state: State, dice: Dice | None = None, busy: Set[str] = frozenset()) -> None:
        game = Percentile.of(state)
        self.state, self.rules, self.day = state, game.rules, state.day
        self._dice, self._busy = dice or Dice(), busy
        ids = dict.fromkeys((*game.sheets, *(each.id for each in state.party)))
        self.trainees = {id: Trainee(id, game.sheet(id), game.rules, state.absences_of(id)) for id in ids}
        self.places = [
            Place(state, lesson, each, self.trainees)
            for lesson in game.lessons
            for each in lesson.students
            if not state.character(each.character).retired
        ]
        self._classes: dict[object, list[Place]] = {}
        for place in self.places:
            self._classes.setdefault(game.class_of(place.lesson), []).append(place)
            own = (each for each in self.places if each.trainee is place.trainee)
            place.waits_for = [each for each in own if place.lesson.waits_for(each.lesson)]
        self.missed: dict[Place, str] = {}
        """Today's, each with why."""
        self._earned: list[tuple[Trainee, Progress, int, Bonus]] = []

    def due(self, days: int) -> list[Place]:
        """The places that the next days may call on."""
        coming, weekday = Span(self.day, self.day + days - 1), self.state.calendar.weekday
        return [
            place
            for place in self.places
            if not place.done
            and any(
                weekday(day) in place.lesson.days and not place.trainee.out(day)
                for day in place.span.within(coming).days
            )
        ]

    def lessons(self) -> list[Visit]:
        """Give today's lessons, in order."""
        day, weekday = self.day, self.state.calendar.weekday(self.day)
        self.missed = {}
        visits: list[Visit] = []
        for places in self._classes.values():
            if there := [
                each for each in places if weekday in each.lesson.days and each.runs(day) and self._comes(each)
            ]:
                visits += self._give(there)
        return visits

    def night(self) -> None:
        stop_if_abandoned()
        if self.rules.training_rolls == "as earned":
            for earned in self._earned:
                self._dice.roll(*earned)
        self._earned = []
        for trainee in self.trainees.values():
            if any(trainee.strain):
                trainee.strain = exhaustion.overnight(trainee.strain, self.rules)
        self.day += 1

    def _comes(self, place: Place) -> bool:
        trainee, teacher = place.trainee, place.teacher
        cause = BUSY if trainee.id in self._busy else trainee.away(self.day) or (HURT if trainee.hurt(self.day) else "")
        if teacher and not cause:
            gone = teacher.id in self._busy or teacher.away(self.day)
            cause = TEACHER_AWAY if gone else "" if place.can_be_taught else NO_TEACHER
        if cause:
            self.missed[place] = cause
        return not cause

    def _give(self, places: list[Place]) -> Iterator[Visit]:
        stays = {place: place.stay() for place in places}
        present = [place for place in places if stays[place].minutes]
        pupils = max([place.lesson.pupils for place in places])
        terms = {place: place.terms(self._danger(place, present, pupils)) for place in places}
        risks = {
            place: self._risks(place, terms[place], stays[place].minutes) for place in present if terms[place].chance
        }
        thrown = self._dice.for_mishaps(self.day, risks) if any(risks.values()) else {}
        for place in places:
            yield self._attend(place, terms[place], stays[place], present, pupils, thrown.get(place, []))

    def _danger(self, place: Place, present: list[Place], pupils: int) -> int:
        """Sparring with no partner who is there and fit is an ordinary lesson."""
        lesson, teacher = place.lesson, place.teacher
        if not lesson.partner:
            return lesson.danger
        there = {
            "classmates": pupils or any(each.lesson.partner for each in present if each is not place),
            "the teacher": not (teacher and teacher.hurt(self.day)),
        }
        return lesson.type if there.get(lesson.spars_with, True) else 0

    def _risks(self, place: Place, terms: Terms, minutes: int) -> int:
        return 1 if self.rules.mishaps == "per lesson" else place.progress.banked.plus(minutes, terms.a_roll)[0]

    def _attend(
        self, place: Place, terms: Terms, stay: exhaustion.Stay, present: list[Place], pupils: int, dice: list[int]
    ) -> Visit:
        trainee, progress, hurt, class_size = place.trainee, place.progress, False, len(present) + pupils
        for nth, die in enumerate(dice, 1):
            if rule.is_mishap(die, terms.chance):
                hurt, dice = True, dice[:nth]
                if self.rules.mishaps == "per roll":
                    stay = exhaustion.Stay(ceil((nth - progress.banked.value) * terms.a_roll))
                break
        minutes, beside = stay.minutes, trainee.passive
        trainee.strain = exhaustion.train(trainee.strain, minutes, place.skill.share)
        # What a veiled lesson earns is not known.
        rolls = (
            0 if place.lesson.veiled else self._bank(trainee, progress, minutes, terms.a_roll, place.bonus(class_size))
        )
        passive = None
        if minutes and beside and beside.progress is not progress:
            passive = self._bank(trainee, beside.progress, minutes, beside.a_roll, beside.bonus)
        visit = Visit(self.day, place, terms, *stay, present, class_size, rolls, progress.banked, passive, tuple(dice))
        if hurt:
            trainee.mishap = self._dice.mishap(visit)
        return visit

    def _bank(self, trainee: Trainee, progress: Progress, minutes: int, a_roll: Fraction, bonus: Bonus) -> int:
        rolls, progress.banked = progress.banked.plus(minutes, a_roll)
        if rolls:
            progress.earned.append((rolls, bonus))
            self._earned.append((trainee, progress, rolls, bonus))
        return rolls
