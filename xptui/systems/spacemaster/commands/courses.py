"""Enrolling on a course, and changing or leaving it."""

from msgspec import Struct

from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.core.availability import engage
from xptui.core.command import Command, Decision
from xptui.core.state import State
from xptui.systems.spacemaster.commands import endings
from xptui.systems.spacemaster.commands.skills import costed_skill
from xptui.systems.spacemaster.events.courses import CourseAdjusted, CourseBegun
from xptui.systems.spacemaster.rules import courses
from xptui.systems.spacemaster.rules.costs import MAX_RANKS
from xptui.systems.spacemaster.rules.levels import MAX_LEVEL, MAX_XP, level_of, xp_to_reach
from xptui.systems.spacemaster.sheet_form import read_specialty
from xptui.systems.spacemaster.state import Course, Skill, SpaceMaster, Subject
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of

MAX_ADJUSTMENT = 36_500


class TrainGenerally(Command, frozen=True):
    """Study up to a level, or for an amount of XP."""

    title = "General training"
    kind = "course"
    character: str
    level: int | None = None
    xp: int | None = None

    def decide(self, decision: Decision) -> None:
        require((self.level is None) != (self.xp is None), "Give either a level to reach or the XP to gain.", "level")
        pace = pace_of(decision.state, decision.state.active(self.character).id)
        if not _free_to_enrol(decision, self.character):
            return
        had = SpaceMaster.of(decision.state).sheet(self.character).xp
        quote = courses.general((self.xp or 0) if self.level is None else xp_to_reach(self.level, had), pace)
        require(had + quote.points <= MAX_XP, f"That goes past level {MAX_LEVEL:,}, the highest.", "xp")
        course = _from_today(decision, quote, xp=quote.points)
        decision.emit(CourseBegun(self.character, course, level_of(had)))


class Study(Struct, frozen=True):
    """Ranks wanted in one skill."""

    skill: str
    """Its id, or the name of one that is not yet on the sheet."""
    ranks: int
    cost: str = ""
    """To be written on the sheet, for a skill that is new or has none."""
    specialty: str = ""


class TrainSkills(Command, frozen=True):
    title = "Skill course"
    kind = "course"
    character: str
    studies: tuple[Study, ...]

    def decide(self, decision: Decision) -> None:
        state, character = decision.state, decision.state.active(self.character).id
        pace, dp = pace_of(state, character), dp_of(state, character)
        if not _free_to_enrol(decision, character):
            return
        sheet, ranks, subjects, again = SpaceMaster.of(state).sheet(character), [], [], []
        for study in self.studies:
            skill, cost = costed_skill(decision, character, study.skill, study.cost)
            specialty = _specialty(state, skill, study)
            held = skill.specialties.get(specialty, 0) if specialty else skill.ranks
            require(held + study.ranks <= MAX_RANKS, f"A skill has at most {MAX_RANKS} ranks.", "ranks")
            if sheet.trained(skill):
                decision.object(f"{skill.name} was trained at level {skill.trained_at}, and has one course a level.")
                again.append(skill.id)
            ranks.append(courses.Ranks(skill.name, cost, study.ranks))
            subjects.append(Subject(skill.id, skill.name, study.ranks, specialty))
        require(len({each.skill for each in subjects}) == len(subjects), "A skill is in the course twice.", "skill")
        quote = courses.in_skills(ranks, dp, pace)
        course = _from_today(decision, quote, tuple(subjects))
        decision.emit(CourseBegun(character, course, sheet.level, tuple(again)))


class AdjustCourse(Command, frozen=True):
    """Add study days for a poor library, or remove them for a gifted teacher."""

    title = "Course adjusted"
    kind = "course"
    character: str
    days: int
    note: str

    def decide(self, decision: Decision) -> None:
        course = course_of(decision.state, self.character)
        studied = course.studied(decision.state.day)
        within(self.days, "The change in study days", max(studied, 1) - course.days, MAX_ADJUSTMENT, "days")
        require(self.days, "Type the study days to add, such as 10, or to remove, such as -10.", "days")
        require(self.note, "Type a note; the ledger keeps it.", "note")
        decision.emit(CourseAdjusted(self.character, course.id, course.days, course.days + self.days, self.note))
        if course.days + self.days == studied:
            endings.finish(decision, self.character, course_of(decision.state, self.character))


class SendOnMission(Command, frozen=True):
    """Call a student away between runs."""

    title = "Mission"
    kind = "course"
    character: str

    def decide(self, decision: Decision) -> None:
        endings.call_away(decision, self.character, course_of(decision.state, self.character), "a mission")


class LeaveCourse(Command, frozen=True):
    title = "Course left"
    kind = "course"
    character: str

    def decide(self, decision: Decision) -> None:
        course = course_of(decision.state, self.character)
        (endings.finish if course.last_day < decision.state.day else endings.leave)(decision, self.character, course)


def course_of(state: State, character: str) -> Course:
    name = state.character(character).name
    course = SpaceMaster.of(state).sheet(character).course
    if not course:
        raise Refused(f"{name} is not on a course.", "character")
    return course


def _free_to_enrol(decision: Decision, character: str) -> bool:
    """No one takes two courses at once, so even general training has to give way."""
    course = SpaceMaster.of(decision.state).sheet(character).course
    if course and not endings.call_away(decision, character, course, "another course", quoting=True):
        return False
    return engage(decision, character, "a course")


def _specialty(state: State, skill: Skill, study: Study) -> str:
    if study.specialty:
        return skill.specialty(read_specialty(study.specialty))
    needed = SpaceMaster.of(state).rules.specialty == "required"
    require(not needed, f"Name a specialty for {skill.name}, such as one ship or one weapon.", "specialty")
    return ""


def _from_today(decision: Decision, quote: courses.Quote, subjects: tuple[Subject, ...] = (), xp: int = 0) -> Course:
    today, first_weekday = decision.state.day, decision.state.calendar.first_weekday
    return Course(decision.new_id("course"), today, quote.pace.week, quote.days, subjects, xp, quote, first_weekday)
