"""From SpaceMaster's events back to their commands, and how the end of a course follows its start."""

from collections.abc import Set
from itertools import pairwise
from statistics import median_low

from msgspec import structs

from xptui.core.awards import Award
from xptui.core.command import Command, Decision
from xptui.core.corrector import Cause, Corrector, Events, Happen, of_kind
from xptui.core.event import Event, Version
from xptui.core.sheet_edits import SheetEdited
from xptui.core.state import State
from xptui.systems.spacemaster.commands import endings
from xptui.systems.spacemaster.commands.awards import AwardXp
from xptui.systems.spacemaster.commands.courses import AdjustCourse, Study, TrainGenerally, TrainSkills
from xptui.systems.spacemaster.commands.development import Develop, Order
from xptui.systems.spacemaster.events.courses import CourseAdjusted, CourseBegun, CourseFinished, CourseLeft, XpEarned
from xptui.systems.spacemaster.events.development import LevelDeveloped
from xptui.systems.spacemaster.state import SpaceMaster


class SpaceMasterCorrector(Corrector):
    def command(self, events: Events, state: State) -> Command | None:
        match events:
            case [CourseAdjusted() as adjusted, *_]:
                return AdjustCourse(adjusted.character, adjusted.after - adjusted.before, adjusted.note)
            case [*_, CourseBegun() as begun] if begun.course.subjects:
                return TrainSkills(begun.character, _studies(begun, events))
            case [*_, CourseBegun() as begun]:
                return TrainGenerally(begun.character, xp=begun.course.xp)
            case [*_, LevelDeveloped() as developed]:
                return Develop(developed.character, developed.level, _orders(developed, events))
        if earned := _awarded(events):
            return Award.as_given(SpaceMaster.key, {each.character: each.xp for each in earned}, earned[0].reason)
        return None

    def awards(self, events: Events) -> list[Command]:
        by_reason: dict[str, dict[str, int]] = {}
        for each in of_kind(events, XpEarned):
            xp = by_reason.setdefault(each.reason, {})
            xp[each.character] = xp.get(each.character, 0) + each.xp
        return [AwardXp(xp, reason) for reason, xp in by_reason.items()]

    def attending(self, award: Command, character: str, others: Set[str]) -> Command:
        """They get the middle one of the others' awards."""
        if isinstance(award, AwardXp) and others and character not in award.xp:
            return structs.replace(award, xp=award.xp | {character: median_low(award.xp.get(id, 0) for id in others)})
        return award

    def missing(self, award: Command, character: str) -> Command | None:
        if isinstance(award, AwardXp):
            return structs.replace(award, xp={id: xp for id, xp in award.xp.items() if id != character})
        return award

    def answers(self, events: Events, state: State) -> dict[str, str]:
        left = {each.course for each in of_kind(events, CourseLeft)}
        involved = {id for event in events for id in event.involves()}
        return {
            endings.question_key(course): endings.leaving(course) if course.id in left else endings.SKIP
            for character, course in SpaceMaster.of(state).courses().items()
            if character in involved
        }

    def follow(self, later: Version[Event], cause: Cause, state: State) -> Command | None:
        """A course ends on the day that it did, with the ranks or the XP that it now has."""
        if not any(isinstance(each, CourseFinished) for each in later.events):
            return None
        courses = {each.course.id: each.course for each in of_kind(cause.after, CourseBegun)}
        events = list(later.events)
        for place, event in enumerate(later.events):
            if isinstance(event, CourseFinished) and (course := courses.get(event.course)):
                had = endings.ranks_held(state, event.character, course)
                events[place] = structs.replace(event, subjects=course.subjects, had=had)
                if course.xp:
                    events[place + 1] = structs.replace(events[place + 1], xp=course.xp)
        return None if tuple(events) == later.events else Happen(tuple(events))

    def settle(self, decision: Decision, characters: Set[str]) -> None:
        for character, course in SpaceMaster.of(decision.state).courses().items():
            if character in characters and course.last_day < decision.state.day:
                endings.finish(decision, character, course)

    def figures(self, state: State, character: str) -> dict[str, str]:
        sheet = SpaceMaster.of(state).sheet(character)
        course = f"{sheet.aim(sheet.course)} in {sheet.course.days:,} study days" if sheet.course else ""
        return {"level": str(sheet.level), "course": course, "DP to spend": str(sheet.dp_to_spend)}


def _edited(events: Events) -> set[str]:
    return {change.id for each in of_kind(events, SheetEdited) for change in each.changes}


def _orders(developed: LevelDeveloped, events: Events) -> tuple[Order, ...]:
    edited = _edited(events)
    return tuple(
        Order(each.name, each.ranks, str(each.cost)) if each.skill in edited else Order(each.skill, each.ranks)
        for each in developed.bought
    )


def _awarded(events: Events) -> list[XpEarned]:
    """Without what general training paid as it ended."""
    ended = (pair for pair in pairwise(events) if isinstance(pair[0], CourseFinished | CourseLeft))
    trained = [paid for _, paid in ended if isinstance(paid, XpEarned) and paid.reason == "training"]
    return [each for each in of_kind(events, XpEarned) if each not in trained]


def _studies(begun: CourseBegun, events: Events) -> tuple[Study, ...]:
    """A skill whose cost was given with the course is named as it was typed."""
    edited = _edited(events)
    costs = {each.name: str(each.cost) for each in begun.course.quote.ranks} if begun.course.quote else {}
    return tuple(
        Study(each.name, each.ranks, costs.get(each.name, ""), each.specialty)
        if each.skill in edited
        else Study(each.skill, each.ranks, "", each.specialty)
        for each in begun.course.subjects
    )
