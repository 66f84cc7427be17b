"""The ways in which a course ends, and life on hold while it lasts."""

from xptui.common.text import count
from xptui.core.command import Decision
from xptui.core.question import Question
from xptui.core.state import State
from xptui.systems.spacemaster.events.courses import CourseFinished, CourseLeft, XpEarned
from xptui.systems.spacemaster.state import Course, SpaceMaster

SKIP = "Skip this character"
FORFEIT = "Forfeit the course"
BREAK_OFF = "Break off the training"


def earn(decision: Decision, character: str, xp: int, reason: str = "") -> None:
    if xp:
        had = SpaceMaster.of(decision.state).sheet(character).xp
        brings_dp = all(each.brings_dp for each in decision.as_played(XpEarned))
        decision.emit(earned := XpEarned(character, xp, had, reason, brings_dp))
        if earned.new_level:
            decision.remark(f"▲ {decision.state.name_of(character)} reaches level {earned.new_level}.")


def ranks_held(state: State, character: str, course: Course) -> tuple[int, ...]:
    sheet = SpaceMaster.of(state).sheet(character)
    return tuple(sheet.skill(each.skill).ranks_in(each.specialty) for each in course.subjects)


def finish(decision: Decision, character: str, course: Course) -> None:
    sheet = SpaceMaster.of(decision.state).sheet(character)
    had = ranks_held(decision.state, character, course)
    decision.emit(CourseFinished(character, course.id, course.days, course.last_day, sheet.level, course.subjects, had))
    earn(decision, character, course.xp, "training")


def leave(decision: Decision, character: str, course: Course, activity: str = "") -> None:
    day = decision.state.day
    decision.emit(CourseLeft(character, course.id, day, course.studied(day), course.days, course.subjects, activity))
    earn(decision, character, course.xp_so_far(day), "training")


def at_stake(state: State, character: str, course: Course) -> tuple[str, str]:
    """What a character is studying, and what leaving it today would come to."""
    name, aim = state.name_of(character), SpaceMaster.of(state).sheet(character).aim(course)
    spent = f"{course.studied(state.day):,} of {count(course.days, 'day')}"
    if course.holds_life:
        return f"{name} is on a course in {aim}.", f"Forfeiting it means {spent} lost, and no ranks."
    kept = f"{course.xp_so_far(state.day):,} XP"
    return f"{name} is in general training for {aim}.", f"Breaking it off after {spent} keeps {kept}."


def question_key(course: Course) -> str:
    """It names only the course, so one answer serves for all that a command asks of the character."""
    return f"course {course.id}"


def leaving(course: Course) -> str:
    return FORFEIT if course.holds_life else BREAK_OFF


def call_away(decision: Decision, character: str, course: Course, activity: str, quoting: bool = False) -> bool:
    """Ask the GM whether a course gives way to an activity. False means that the character is skipped.

    A preview shows them skipped, as Enter would have it, unless it is `quoting` their next course.
    """
    if course.last_day < decision.state.day:
        # Its days passed while it was undone, or while the system was turned off.
        finish(decision, character, course)
        return True
    name, go = decision.state.name_of(character), leaving(course)
    question = Question(
        question_key(course),
        f"Take {name} off the course for {activity}?",
        at_stake(decision.state, character, course),
        (SKIP, go),
    )
    if decision.ask(question, str, go if quoting else SKIP) == SKIP:
        foreseen = f"{name} is on a course, and is skipped unless you choose to end it. You will be asked."
        decision.remark(foreseen if decision.previewing else f"{name} was skipped, and stays on the course.")
        return False
    if decision.previewing:
        decision.remark(f"This would end {name}'s course. You will be asked first.")
    leave(decision, character, course, activity)
    return True
