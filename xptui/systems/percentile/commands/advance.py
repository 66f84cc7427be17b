"""Days pass, and the lessons are given."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec import structs

from xptui.core.availability import engage
from xptui.core.command import Decision
from xptui.core.question import Question
from xptui.systems.percentile.commands.played_days import as_on_the_day, lessons_to_end, numbers_kept
from xptui.systems.percentile.commands.training_dice import RealDice
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.events.schedule import LessonEnded
from xptui.systems.percentile.events.training import Stint, Studied, Trained
from xptui.systems.percentile.state import Earned, Percentile, with_earned
from xptui.systems.percentile.state.days import HURT, NO_TEACHER, Days, Visit
from xptui.systems.percentile.state.trainees import Progress, Trainee

GO_ON = "Go on without those lessons"


def pass_days(decision: Decision, days: int) -> None:
    busy, today = _gather(decision, days), decision.state.day
    end = today + days
    kept = numbers_kept(decision)
    dice = RealDice(decision, end, busy, kept)
    week = Days(as_on_the_day(decision), dice, busy)
    visits: dict[str, list[Visit]] = {id: [] for id in week.trainees}
    lost = {id: Counter[str]() for id in week.trainees}
    for _ in range(days):
        given = week.lessons()
        for visit in given:
            visits[visit.place.trainee.id].append(visit)
        causes = {each.place.trainee: each.limit for each in given if not each.minutes}
        for trainee, cause in (causes | {place.trainee: cause for place, cause in week.missed.items()}).items():
            if not trainee.strain.minutes:
                lost[trainee.id][cause] += 1
        week.night()
    for id, trainee in week.trainees.items():
        skills, rolled = tuple(_studied(trainee, visits[id])), tuple(dice.rolled(trainee))
        if skills or lost[id] or trainee.strain != trainee.sheet.strain or kept.get(id):
            thrown = tuple(die for visit in visits[id] for die in visit.dice)
            risks = tuple((v.day, v.place.lesson.start, n + 1) for v in visits[id] for n in range(len(v.dice)))
            strains = trainee.sheet.strain, trainee.strain
            waited = visits[id][0].day - today if visits[id] else 0
            trained = Trained(id, today, *strains, skills, thrown, risks, tuple(lost[id].items()), waited)
            same = id not in kept or kept[id] == trained.numbers()
            decision.emit(trained if same else structs.replace(trained, numbers_kept=kept[id]))
        if rolled:
            decision.emit(RollsMade(id, rolled))
        if lost[id][HURT] and trainee.mishap and trainee.mishap.last is None:
            decision.remark(f"{decision.state.name_of(id)} is out until you say: a mishap has halted them.")
    for mishap in dice.mishaps:
        decision.emit(mishap)
    for place in week.places:
        if lost[place.trainee.id][NO_TEACHER]:
            decision.remark(place.problem)
    _end_lessons(decision, end)


def _gather(decision: Decision, days: int) -> set[str]:
    """Claim the students, then the teachers whom they need. Gives those who cannot be had."""
    due = Days(decision.state).due(days)
    students = dict.fromkeys(place.trainee.id for place in due if place.can_be_taught)
    busy = {id for id in students if not engage(decision, id, "training")}
    due = [place for place in due if place.trainee.id not in busy]
    teachers = dict.fromkeys(place.teacher.id for place in due if place.teacher and place.can_be_taught)
    busy |= {id for id in teachers if id not in students and not engage(decision, id, "training")}
    if problems := tuple(dict.fromkeys(place.problem for place in due if place.problem)):
        decision.ask(Question(f"lessons {problems}", "Not every lesson can be given.", problems, (GO_ON,)), str, GO_ON)
    return busy


def _end_lessons(decision: Decision, today: int) -> None:
    game, over = Percentile.of(decision.state), []
    for lesson in game.lessons:
        lowest = min(game.sheet(each.character).skill(each.skill).rank for each in lesson.students)
        if lesson.span.last < today or (lesson.until is not None and lowest >= lesson.until):
            over.append(lesson)
    for lesson in lessons_to_end(decision, over, today):
        decision.emit(LessonEnded(lesson, game.subject(lesson)))


def _studied(trainee: Trainee, visits: list[Visit]) -> Iterator[Studied]:
    """Sum a character's visits up by skill, and within a skill by terms."""
    alike: dict[object, list[Visit]] = {}
    for each in visits:
        if each.minutes:
            key = (each.place, each.terms.pace.danger, each.class_size, each.limit, each.pushed)
            alike.setdefault(key, []).append(each)
    stints: dict[Progress, list[Stint]] = {}
    for group in alike.values():
        stints.setdefault(group[0].place.progress, []).append(_stint(group))
    if (passive := trainee.passive) and (beside := [each.minutes for each in visits if each.passive is not None]):
        stint = Stint(len(beside), sum(beside), passive.a_roll, passive.bonus.value)
        stints.setdefault(passive.progress, []).append(stint)
    for progress, own in stints.items():
        runs = groupby(progress.earned, lambda each: each[1])
        earned = with_earned((), (Earned(sum(rolls for rolls, _ in run), bonus.value) for bonus, run in runs))
        skill = progress.skill
        yield Studied(skill.id, skill.name, skill.banked, progress.banked.value, earned, tuple(own))


def _stint(visits: list[Visit]) -> Stint:
    first, last = visits[0], visits[-1].terms.a_roll
    place, (pace, a_roll, _) = first.place, first.terms
    return Stint(
        len(visits),
        sum(each.minutes for each in visits),
        a_roll,
        place.bonus(first.class_size).value,
        pace,
        place.teacher.id if place.teacher else None,
        first.limit,
        first.pushed,
        None if last == a_roll else last,
    )
