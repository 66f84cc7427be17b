"""Enrolling on a course, and changing or leaving it."""

from msgspec import Struct

from xptui.campaign.act import Act, Command
from xptui.campaign.party import EditCharacter
from xptui.campaign.sheet_form import Cell
from xptui.campaign.spacemaster import endings
from xptui.campaign.spacemaster.book import Course, Sheet, Skill, SpaceMaster, Subject
from xptui.campaign.spacemaster.events import CourseAdjusted, CourseBegun
from xptui.campaign.spacemaster.form import read_specialty
from xptui.campaign.spacemaster.quoting import dp_of, pace_of
from xptui.campaign.state import State
from xptui.rules import text
from xptui.rules.numbers import within
from xptui.rules.refusal import Refused, require
from xptui.rules.spacemaster import courses
from xptui.rules.spacemaster.costs import MAX_RANKS, read_cost
from xptui.rules.spacemaster.levels import MAX_LEVEL, MAX_XP, xp_to_reach

MAX_ADJUSTMENT = 36_500


class TrainGenerally(Command, frozen=True):
    """Study up to a level, or for an amount of XP."""

    title = "General training"
    kind = "course"
    character: str
    level: int | None = None
    xp: int | None = None

    def decide(self, act: Act) -> None:
        require((self.level is None) != (self.xp is None), "Give either a level to reach or the XP to gain.", "level")
        pace = pace_of(act.state, act.state.active(self.character).id)
        if not _free_to_enrol(act, self.character):
            return
        had = SpaceMaster.of(act.state).sheet(self.character).xp
        quote = courses.general((self.xp or 0) if self.level is None else xp_to_reach(self.level, had), pace)
        require(had + quote.points <= MAX_XP, f"That goes past level {MAX_LEVEL:,}, the highest.", "xp")
        course = Course(act.new_id(), act.state.day, pace.week, quote.days, (), quote.points, quote)
        act.emit(CourseBegun(self.character, course))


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

    def decide(self, act: Act) -> None:
        state, character = act.state, act.state.active(self.character).id
        pace, dp = pace_of(state, character), dp_of(state, character)
        if not _free_to_enrol(act, character):
            return
        sheet, ranks, subjects, again = SpaceMaster.of(state).sheet(character), [], [], []
        for study in self.studies:
            skill = self._skill(act, study)
            if not skill.cost:
                raise Refused(f"{skill.name} has no cost. Give it one, such as 5, 1/2, 1/2/2 or 2/*.", "cost")
            specialty = _specialty(state, skill, study)
            held = skill.specialties.get(specialty, 0) if specialty else skill.ranks
            require(held + study.ranks <= MAX_RANKS, f"A skill has at most {MAX_RANKS} ranks.", "ranks")
            if sheet.trained(skill):
                act.object(f"{skill.name} was trained at level {skill.trained_at}, and has one course a level.")
                again.append(skill.id)
            ranks.append(courses.Ranks(skill.name, skill.cost, study.ranks))
            subjects.append(Subject(skill.id, skill.name, study.ranks, specialty))
        require(len({each.skill for each in subjects}) == len(subjects), "A skill is in the course twice.", "skill")
        quote = courses.in_skills(ranks, dp, pace)
        course = Course(act.new_id(), state.day, pace.week, quote.days, tuple(subjects), 0, quote)
        act.emit(CourseBegun(character, course, tuple(again)))

    def _skill(self, act: Act, study: Study) -> Skill:
        """The skill on the sheet. If a cost is given, that is first written there."""
        sheet = SpaceMaster.open(act.state, self.character)
        known = _find(sheet, study.skill)
        if study.cost:
            cost = str(read_cost(study.cost))
            name, ranks = (known.name, known.ranks) if known else (study.skill, 0)
            cell = Cell(text.name(name, "skill's name", "skill"), str(ranks), cost)
            EditCharacter(self.character, sheets={SpaceMaster.key: (cell,)}).decide(act)
            known = _find(sheet, name)
        if not known:
            raise Refused(f"{text.quoted(study.skill)} is not on the sheet. Give its cost to add it.", "cost")
        return known


class AdjustCourse(Command, frozen=True):
    """Add study days for a poor library, or remove them for a gifted teacher."""

    title = "Course adjusted"
    kind = "course"
    character: str
    days: int
    note: str

    def decide(self, act: Act) -> None:
        course = course_of(act.state, self.character)
        studied = course.studied(act.state.day)
        within(self.days, "The change in study days", max(studied, 1) - course.days, MAX_ADJUSTMENT, "days")
        require(self.days, "Type the study days to add, such as 10, or to remove, such as -10.", "days")
        require(self.note, "Type a note; the ledger keeps it.", "note")
        act.emit(CourseAdjusted(self.character, course.id, course.days, course.days + self.days, self.note))
        if course.days + self.days == studied:
            endings.finish(act, self.character, course_of(act.state, self.character))


class SendOnMission(Command, frozen=True):
    """Call a student away between runs."""

    title = "Mission"
    kind = "course"
    character: str

    def decide(self, act: Act) -> None:
        endings.call_away(act, self.character, course_of(act.state, self.character), "a mission")


class LeaveCourse(Command, frozen=True):
    title = "Course left"
    kind = "course"
    character: str

    def decide(self, act: Act) -> None:
        course = course_of(act.state, self.character)
        (endings.finish if course.last_day < act.state.day else endings.leave)(act, self.character, course)


def course_of(state: State, character: str) -> Course:
    name = state.character(character).name
    course = SpaceMaster.of(state).sheet(character).course
    if not course:
        raise Refused(f"{name} is not on a course.", "character")
    return course


def _free_to_enrol(act: Act, character: str) -> bool:
    """No one takes two courses at once, so even general training has to give way."""
    course = SpaceMaster.of(act.state).sheet(character).course
    if course and not endings.call_away(act, character, course, "another course", quoting=True):
        return False
    return act.engage(character, "a course")


def _find(sheet: Sheet, skill: str) -> Skill | None:
    named = (each for each in sheet.skills.values() if text.fold(each.name) == text.fold(skill))
    return sheet.skills.get(skill) or next(named, None)


def _specialty(state: State, skill: Skill, study: Study) -> str:
    if study.specialty:
        return skill.specialty(read_specialty(study.specialty))
    needed = SpaceMaster.of(state).rules.specialty == "required"
    require(not needed, f"Name a specialty for {skill.name}, such as one ship or one weapon.", "specialty")
    return ""
