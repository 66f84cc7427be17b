"""What happens to XP and to courses."""

from msgspec import structs

from xptui.common.refusal import Refused, require
from xptui.common.text import count, listed
from xptui.core.calendar import check_today
from xptui.core.event import CharacterEvent, Line
from xptui.core.state import State
from xptui.systems.spacemaster.rules.costs import MAX_RANKS
from xptui.systems.spacemaster.rules.levels import MAX_XP, level_of
from xptui.systems.spacemaster.state import Course, Sheet, SpaceMaster, Subject


class XpEarned(CharacterEvent, tag="spacemaster.XpEarned", frozen=True):
    public = True
    xp: int
    had: int
    """For the telling alone: the event holds whatever the total has become."""
    reason: str = ""
    brings_dp: bool = False
    """Whether the levels that it gains are to be developed. Those gained in xptui 0.1.0 are not."""

    @property
    def new_level(self) -> int | None:
        level = level_of(self.had + self.xp)
        return level if level > level_of(self.had) else None

    def apply(self, state: State) -> None:
        sheet = SpaceMaster.open(state, self.character)
        level, sheet.xp = sheet.level, min(MAX_XP, sheet.xp + self.xp)
        if sheet.level > level:
            SpaceMaster.of(state).risen[self.character] = (sheet.level, state.run)
            if self.brings_dp:
                sheet.gained = tuple(sorted({*sheet.gained, *range(level + 1, sheet.level + 1)}))

    def describe(self, state: State) -> Line:
        reason = f" ({self.reason})" if self.reason else ""
        reached = f" and reached level {self.new_level}" if self.new_level else ""
        working = f"{self.had:,} + {self.xp:,} = {self.had + self.xp:,} XP"
        return Line(f"earned {self.xp:,} XP{reason}{reached}", (working,), self.character)


class CourseBegun(CharacterEvent, tag="spacemaster.CourseBegun@2", frozen=True):
    public = True
    course: Course
    level: int | None
    """The student's, if it is known."""
    again: tuple[str, ...] = ()
    """The skills that the GM let have a second course at one level."""

    def new_ids(self) -> dict[str, str]:
        return {"course": self.course.id}

    def apply(self, state: State) -> None:
        sheet = SpaceMaster.open(state, self.character)
        check_today(state, self.course.start)
        require(not sheet.course, f"{state.name_of(self.character)} is already on a course.")
        if self.course.subjects:
            _at_level(state, sheet, self.level)
        for subject in self.course.subjects:
            skill = sheet.skill(subject.skill)
            if sheet.trained(skill) and skill.id not in self.again:
                state.falls_short(f"{skill.name} has already been trained at level {skill.trained_at}.")
        sheet.course = self.course

    def describe(self, state: State) -> Line:
        from xptui.systems.spacemaster.state.quotes import working

        course = self.course
        what = "a course in" if course.holds_life else "general training for"
        aim = SpaceMaster.of(state).sheet(self.character).aim(course)
        text = f"began {what} {aim}: {count(course.days, 'study day')}, to {state.calendar.show(course.last_day)}"
        return Line(text, tuple(map(str, working(course, state.calendar))), self.character)


class CourseAdjusted(CharacterEvent, tag="spacemaster.CourseAdjusted", frozen=True):
    """The note is the GM's own, so the event is not public. The course's new length is."""

    course: str
    before: int
    after: int
    note: str

    def apply(self, state: State) -> None:
        sheet, course = _under_way(state, self.character, self.course, self.before)
        sheet.course = structs.replace(course, days=max(1, course.days + self.after - self.before))

    def describe(self, state: State) -> Line:
        days = count(abs(self.after - self.before), "study day")
        change = f"{days} added to" if self.after > self.before else f"{days} taken off"
        working = f"{self.before:,} → {count(self.after, 'study day')}"
        return Line(f"had {change} the course: {self.note}", (working,), self.character)


class CourseFinished(CharacterEvent, tag="spacemaster.CourseFinished@2", frozen=True):
    """The XP of general training follows as `XpEarned`."""

    public = True
    course: str
    days: int
    last_day: int
    level: int | None
    """The student's, if it is known."""
    subjects: tuple[Subject, ...] = ()
    had: tuple[int, ...] = ()
    """The ranks in each subject until now, for the telling."""

    def apply(self, state: State) -> None:
        sheet, course = _under_way(state, self.character, self.course, self.days)
        if course.days > self.days:
            state.falls_short(f"It ends a course of {count(course.days, 'study day')} after {self.days:,}.")
        sheet.course = None
        if self.subjects:
            _at_level(state, sheet, self.level)
        for subject in self.subjects:
            skill = sheet.skill(subject.skill)
            skill.trained_at = sheet.level if self.level is None else self.level
            if name := skill.specialty(subject.specialty):
                skill.specialties[name] = min(MAX_RANKS, skill.specialties.get(name, 0) + subject.ranks)
            else:
                skill.ranks = min(MAX_RANKS, skill.ranks + subject.ranks)

    def describe(self, state: State) -> Line:
        sheet = SpaceMaster.of(state).sheet(self.character)
        gains = [
            f"{sheet.name_of(each)} {had} → {count(had + each.ranks, 'rank')}"
            for each, had in zip(self.subjects, self.had, strict=False)
        ]
        text = f"finished a course: {listed(gains)}" if gains else "finished general training"
        return Line(
            text,
            (f"{count(self.days, 'study day')}, the last on {state.calendar.show(self.last_day)}",),
            self.character,
        )


class CourseLeft(CharacterEvent, tag="spacemaster.CourseLeft", frozen=True):
    """A skill course is forfeited, or general training broken off. The XP that it keeps follows as `XpEarned`."""

    public = True
    course: str
    day: int
    studied: int
    days: int
    subjects: tuple[Subject, ...] = ()
    activity: str = ""
    """What it was left for."""

    def apply(self, state: State) -> None:
        check_today(state, self.day)
        _under_way(state, self.character, self.course, self.days)[0].course = None

    def describe(self, state: State) -> Line:
        cause = f" for {self.activity}" if self.activity else ""
        spent = f"{self.studied:,} of {count(self.days, 'day')}"
        if not self.subjects:
            return Line(f"broke off general training{cause} after {spent}", (), self.character)
        skills = listed(map(SpaceMaster.of(state).sheet(self.character).name_of, self.subjects))
        working = ("No ranks are gained, and the course may be taken again at this level.",)
        return Line(f"forfeited the course in {skills}{cause}: {spent} lost", working, self.character)


def _at_level(state: State, sheet: Sheet, level: int | None) -> None:
    if level is not None and level != sheet.level:
        mismatch = state.falls_short if sheet.level < level else state.differs
        mismatch(f"It is a course at level {level}, and the level would be {sheet.level}.")


def _under_way(state: State, character: str, id: str, days: int) -> tuple[Sheet, Course]:
    sheet = SpaceMaster.open(state, character)
    if not sheet.course or sheet.course.id != id:
        raise Refused(f"{state.name_of(character)} is not on that course.")
    if sheet.course.days != days:
        state.differs(f"It takes the course to be {count(days, 'study day')} long.")
    return sheet, sheet.course
