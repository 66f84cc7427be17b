"""The days to come, if there is no mishap and the dice are average."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import structs

from xptui.common.numbers import Tenths
from xptui.core.state import State
from xptui.systems.percentile.rules import exhaustion
from xptui.systems.percentile.rules.exhaustion import Strain
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.days import Days, Visit
from xptui.systems.percentile.state.lessons import Lesson
from xptui.systems.percentile.state.trainees import Place


class Day(NamedTuple):
    """One character's day as it is planned."""

    day: int
    visits: list[Visit]
    strain: Strain
    """In the evening; on a day off, with its rest taken."""
    taught: list[Visit]
    missed: dict[Place, str]
    """Each with why."""
    running: dict[Place, Tenths]
    """Their lessons that have begun and not ended, be it their weekday or not, each with the rank at night."""


def project(state: State, days: int = 7) -> dict[str, list[Day]]:
    return _played(Days(state), days)


def trial(state: State, added: Sequence[Lesson], days: int) -> Iterator[tuple[list[Day], list[Visit]]]:
    """How new lessons go once they run, with everyone there and fit: each student's days, and their visits to them."""
    game, weekday = Percentile.of(state), state.calendar.weekday
    starting: dict[tuple[int, int], set[tuple[Lesson, int]]] = {}
    for lesson in added:
        key = max(lesson.first, state.day), lesson.turn
        starting.setdefault(key, set()).update((lesson.on(()), day) for day in lesson.days)
    for (first, turn), new in starting.items():
        lessons = tuple(each for each in game.lessons if each.until is None or each.turn >= turn)
        games = {game.key: structs.replace(game, lessons=lessons)}
        week = Days(structs.replace(state, day=first, absences=(), system_states=games))
        for trainee in week.trainees.values():
            trainee.mishap, trainee.strain = None, trainee.strain if first == state.day else Strain()
        new_on = {each: {day for day in each.lesson.days if (each.lesson.on(()), day) in new} for each in week.places}
        for own in _played(week, days).values():
            visits = [each for day in own for each in day.visits if weekday(day.day) in new_on.get(each.place, ())]
            if visits:
                yield own, visits


def _played(week: Days, days: int) -> dict[str, list[Day]]:
    ahead: dict[str, list[Day]] = {id: [] for id in week.trainees}
    for _ in range(days):
        day, visits = week.day, week.lessons()
        for id, trainee in week.trainees.items():
            spent = trainee.strain.physical or trainee.strain.mental
            strain = trainee.strain if spent else exhaustion.overnight(trainee.strain, week.rules)
            ahead[id].append(Day(day, [], strain, [], {}, {}))
        for visit in visits:
            ahead[visit.place.trainee.id][-1].visits.append(visit)
            if teacher := visit.place.teacher:
                ahead[teacher.id][-1].taught.append(visit)
        for place, cause in week.missed.items():
            ahead[place.trainee.id][-1].missed[place] = cause
        running = [place for place in week.places if place.runs(day)]
        week.night()
        for place in running:
            ahead[place.trainee.id][-1].running[place] = place.progress.standing.rank
    return ahead
