"""“What should I train?”: all of a character's skills and teachers by what they would bring, or the whole party's."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from msgspec import structs

from xptui.common.refusal import require
from xptui.core.spans import Span
from xptui.core.state import State
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.views.planner import Course, Option, Planner

Choice = tuple[str, str | None]
"""A skill's name in lower case, and its teacher."""


def choice_of(course: Course) -> Choice:
    return course.skill.name.casefold(), course.teacher


def ranked(state: State, character: str, span: Span, danger: int = 0, exactly: bool = True) -> list[Option]:
    """The best first. Given a danger type, each is also there at that, and ranks by its gain if a mishap ends it."""
    planner = Planner(state, character, span)
    options = []
    for course in planner.courses(planner.sheet.skills.values()):
        options.append(course.for_days(course.pace, exactly))
        if danger and course.known:
            options.append(course.for_days(course.pace.at_danger(danger, planner.rules), exactly))
    return sorted(options, key=lambda each: (not each.course.known, -float(each.worth)))


class Share(NamedTuple):
    """One character's part in the party's plan."""

    option: Option
    alone: Option
    """The same as the teacher's sole student."""
    classmates: tuple[str, ...]

    @property
    def cost(self) -> Fraction:
        """The tenths that the class takes off."""
        return max(Fraction(0), self.alone.gain - self.option.gain)


class PartyPlan:
    """A safe lesson for everyone. A teacher is given one class in one skill, unless `chosen` asks for more."""

    def __init__(self, state: State, span: Span, chosen: Mapping[str, Choice]) -> None:
        ranks = {each.id: ranked(state, each.id, span, exactly=False) for each in state.party}
        self.options = {
            id: {choice_of(each.course): each for each in own if each.rolls}
            for id, own in ranks.items()
            if own and own[0].rolls
        }
        """Each one's, as a sole student, best first."""
        require(self.options, "No one has a skill and the time to train it.")
        choices = self._shared_out({id: each for id, each in chosen.items() if each in self.options.get(id, ())})
        self.shares: dict[str, Share] = {}
        for id, own in self.options.items():
            mates = tuple(
                other for other in self.options if other != id and choices[id][1] and choices[other] == choices[id]
            )
            course = own[choices[id]].course
            option = course.in_a_class(len(mates) + 1).for_days(course.pace)
            self.shares[id] = Share(option, own[choices[id]] if mates else option, mates)

    def _shared_out(self, choices: dict[str, Choice]) -> dict[str, Choice]:
        """Again and again, form the class that adds most to what its students would gain by themselves."""
        alone = {
            id: next((each for each in own if each[1] is None), next(iter(own)))
            for id, own in self.options.items()
            if id not in choices
        }
        adds: dict[Choice, dict[str, float]] = {}
        for id, least in alone.items():
            floor = float(self.options[id][least].gain)
            for choice, option in self.options[id].items():
                if choice[1] and (more := float(option.gain) - floor) > 0:
                    adds.setdefault(choice, {})[id] = more
        while True:
            engaged = Counter(each for each in choices.values() if each[1])
            teachers = {teacher for _, teacher in engaged}
            ceilings = {
                choice: sum(more for id, more in by.items() if id not in choices)
                for choice, by in adds.items()
                if choice in engaged or choice[1] not in teachers
            }
            best: tuple[float, Choice, list[str]] = (0, ("", None), [])
            for choice in sorted(ceilings, key=ceilings.__getitem__, reverse=True):
                if ceilings[choice] <= best[0]:
                    break
                free = sorted(
                    (id for id in adds[choice] if id not in choices), key=adds[choice].__getitem__, reverse=True
                )
                there = [id for id in choices if choices[id] == choice]
                for size in range(1, len(free) + 1):
                    more = self._gain(choice, there + free[:size]) - self._gain(choice, there)
                    more -= sum(float(self.options[id][alone[id]].gain) for id in free[:size])
                    best = max(best, (more, choice, free[:size]), key=lambda each: each[0])
            if not best[2]:
                return alone | choices
            choices |= dict.fromkeys(best[2], best[1])

    def _gain(self, choice: Choice, students: list[str]) -> float:
        courses = (self.options[id][choice].course.in_a_class(len(students)) for id in students)
        return sum(float(each.for_days(each.pace, exactly=False).gain) for each in courses)

    @property
    def command(self) -> PlanWeek:
        """Each lesson takes the first hour at which its people are free."""
        add: list[Booking] = []
        for id, share in sorted(self.shares.items(), key=lambda each: each[1].option.teacher is None):
            own = [structs.replace(each, start=None) for each in share.option.week.add]
            if not share.classmates:
                add += own
            elif not any(id in each.students for each in add):
                days = tuple(sorted({day for each in own for day in each.days}))
                add.append(structs.replace(own[0], students=(id, *share.classmates), days=days, minutes=None))
        return PlanWeek(tuple(add))
