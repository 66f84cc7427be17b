"""What an advance that is being corrected keeps from when it was played."""

from copy import deepcopy

from xptui.core.calendar import DaysPassed
from xptui.core.command import Decision
from xptui.core.corrector import of_kind
from xptui.core.event import Event
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import RollsMade
from xptui.systems.percentile.events.schedule import LessonDropped, LessonEnded, LessonLeft, LessonPlanned
from xptui.systems.percentile.events.training import NumbersKept, Trained
from xptui.systems.percentile.rules.roll import Standing
from xptui.systems.percentile.state import Percentile, Skill
from xptui.systems.percentile.state.lessons import Lesson


def as_on_the_day(decision: Decision) -> State:
    """With the figures that the days began with, whatever has since been corrected before them."""
    played = decision.as_played(Event)[::-1]
    if not played:
        return decision.state
    state = deepcopy(decision.state)
    game = Percentile.of(state)
    for trained in of_kind(played, Trained):
        _begin_as(game, trained)
    for made in of_kind(played, RollsMade):
        for rolled in made.skills:
            _stand(game.sheet(made.character).skill(rolled.skill), rolled.before)
    # The days may pass in several stretches, and each goes on from the last.
    for trained in of_kind(decision.events, Trained):
        game.sheet(trained.character).strain = trained.after
        for studied in trained.skills:
            game.sheet(trained.character).skill(studied.skill).banked = studied.banked
    for made in of_kind(decision.events, RollsMade):
        for rolled in made.skills:
            _stand(game.sheet(made.character).skill(rolled.skill), rolled.after)
    return state


def _stand(skill: Skill, standing: Standing) -> None:
    skill.rank, skill.failures = standing


def _begin_as(game: Percentile, trained: Trained) -> None:
    sheet = game.sheet(trained.character)
    sheet.strain = trained.before
    for studied in trained.skills:
        skill = sheet.skill(studied.skill)
        skill.banked = studied.banked_before
        teachers = {
            each.teacher.character: each.teacher.skill
            for each in game.lessons
            if each.teacher and (student := each.student(trained.character)) and student.skill == skill.id
        }
        for stint in reversed(studied.stints):
            if stint.pace:
                skill.rank = stint.pace.student
                if stint.teacher in teachers and stint.pace.teacher is not None:
                    game.sheet(stint.teacher).skill(teachers[stint.teacher]).rank = stint.pace.teacher


def numbers_kept(decision: Decision) -> dict[str, NumbersKept]:
    """For each character whose later training has numbered its rolls on from those of these days."""
    played = decision.as_played(Trained)
    followed = {each.character for each in decision.played_later(Trained)}
    followed |= {each.character for each in played if each.numbers_kept is not None}
    today = {each.character: each.numbers() for each in reversed(played) if each.day == decision.state.day}
    return {id: today.get(id, {}) for id in followed}


def lessons_to_end(decision: Decision, over: list[Lesson], today: int) -> list[Lesson]:
    """Later play was on the schedule that these days left, so the same lessons end by their last day."""
    kinds = (Trained, LessonPlanned, LessonDropped, LessonLeft)
    if not any(isinstance(each, kinds) for each in decision.played_later(Event)):
        return over
    ended = [each.lesson for each in decision.as_played(LessonEnded)]
    last = max(each.day + each.days for each in decision.as_played(DaysPassed))
    due = Percentile.of(decision.state).lessons if today == last else over
    return [each for each in due if each in ended]
