"""What moves XP, the level and a SpaceMaster skill, for their history."""

from collections.abc import Iterable

from xptui.common.text import count
from xptui.core.event import Event
from xptui.core.state import State
from xptui.core.tracker import AWARD, Cause, Goal, Tracker, Trait
from xptui.systems.spacemaster.events import courses, development
from xptui.systems.spacemaster.rules.levels import MAX_LEVEL, xp_for
from xptui.systems.spacemaster.state import SpaceMaster

_FIGURES = {"xp": "XP", "level": "Level", "dp_to_spend": "DP to spend"}


class SpaceMasterTracker(Tracker):
    gain_unit = "ranks"
    unspent = "XP"
    _course_ended = False

    def values(self, state: State, character: str) -> dict[str, int]:
        """A specialty has the ranks that it adds to its skill."""
        sheet = SpaceMaster.of(state).sheets[character]
        values = {"xp": sheet.xp, "level": sheet.level, "dp_to_spend": sheet.dp_to_spend}
        for id, skill in sheet.skills.items():
            values[id] = skill.ranks
            for name, ranks in skill.specialties.items():
                values[f"{id} {name}"] = ranks
        return values

    def trait(self, state: State, character: str, id: str) -> Trait:
        if id in _FIGURES:
            return Trait(_FIGURES[id], counts=False)
        skill, _, specialty = id.partition(" ")
        name = SpaceMaster.of(state).sheets[character].skills[skill].name
        return Trait(f"{name} ({specialty})" if specialty else name)

    def causes(self, event: Event, state: State, character: str) -> Iterable[Cause]:
        after_a_course = self._course_ended
        self._course_ended = isinstance(event, courses.CourseFinished | courses.CourseLeft) and not event.subjects
        match event:
            case courses.XpEarned(reason="training") if after_a_course:
                yield Cause("a course", "general training")
            case courses.XpEarned():
                yield Cause(AWARD, event.reason)
                yield Cause(AWARD, event.reason, "xp", award="XP")
            case development.LevelDeveloped():
                yield Cause("development", f"level {event.level}: {event.spent} DP spent")
                for ranks in event.bought:
                    yield Cause("development", f"{ranks.dp} DP at {ranks.cost}, for level {event.level}", ranks.skill)
            case courses.CourseFinished():
                for each in event.subjects:
                    specialty = SpaceMaster.of(state).sheets[character].skill(each.skill).specialty(each.specialty)
                    yield Cause("a course", count(event.days, "study day"), f"{each.skill} {specialty}".strip())

    def goal(self, state: State, character: str) -> Goal | None:
        sheet = SpaceMaster.of(state).sheet(character)
        level = sheet.level + 1
        return Goal(f"level {level}", xp_for(level) - sheet.xp) if level <= MAX_LEVEL else None
