"""From a lesson as it is asked for to one that the schedule can hold."""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct, structs

from xptui.common import text
from xptui.common.numbers import Tenths, show_tenths, within
from xptui.common.refusal import Refused, require
from xptui.core.command import Decision
from xptui.core.sheet_form import Cell, split_brackets
from xptui.core.spans import ALWAYS, Span
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import SkillBegun
from xptui.systems.percentile.rules import exhaustion, hours
from xptui.systems.percentile.rules.lesson import (
    LEAST_DANGER,
    MAX_CLASS,
    MAX_DANGER,
    OPPONENTS,
    Opponent,
    Partner,
    saves_no_time,
    too_weak,
)
from xptui.systems.percentile.rules.skills import MAX_RANK, read_kind, usual_share
from xptui.systems.percentile.sheet_form import FORM
from xptui.systems.percentile.state import Percentile, Skill
from xptui.systems.percentile.state.lessons import Lesson, Student, Teacher
from xptui.systems.percentile.state.trainees import pace_of


class Booking(Struct, frozen=True):
    """A lesson as it is asked for."""

    skill: str
    """By name, since each sheet has its own. One that nobody has needs its kind: `Chess (mental)`."""
    students: tuple[str, ...]
    days: tuple[int, ...]
    minutes: int | None
    """None for as long as the limits allow."""
    teacher: str | None = None
    start: int | None = None
    """None for the first time at which all are free."""
    pupils: int = 0
    danger: int = 0
    partner: Partner = ""
    any_kind: bool = False
    span: Span = ALWAYS
    until: Tenths | None = None
    turn: int = 0
    against: Opponent = "classmates"
    displaces: bool = False
    """The students' other lessons give way to it."""

    @classmethod
    def like(cls, lesson: Lesson, state: State) -> Self:
        return cls(
            Percentile.of(state).subject(lesson),
            tuple(each.character for each in lesson.students),
            lesson.days,
            None if lesson.fill else lesson.minutes,
            lesson.teacher.character if lesson.teacher else None,
            lesson.start,
            lesson.pupils,
            lesson.danger,
            lesson.partner,
            lesson.any_kind,
            lesson.span,
            lesson.until,
            lesson.turn,
            lesson.spars_with if lesson.partner else "classmates",
        )


def busy(lessons: Iterable[Lesson], lesson: Lesson) -> list[hours.Span]:
    """The hours at which others need someone whom a lesson needs."""
    return [(each.start, each.end) for each in lessons if each.in_both(lesson)]


def lesson_for(decision: Decision, booking: Booking) -> Lesson:
    """Check a booking. A student who lacks the skill takes it up at 0.0."""
    state, game = decision.state, Percentile.of(decision.state)
    _check(state, booking)
    teacher = _teacher(decision, booking)
    lesson = Lesson(
        tuple(sorted(set(booking.days))),
        0,
        0,
        tuple(Student(id, _skill(decision, id, booking).id) for id in state.characters if id in booking.students),
        teacher,
        booking.pupils if teacher else 0,
        booking.danger,
        booking.partner,
        booking.any_kind,
        # A player's preview must not show a teacher's ranks before the GM has agreed to a lesson of theirs.
        veiled=bool(teacher and decision.previewing and not _is_known(decision, teacher)),
        until=booking.until,
        turn=booking.turn,
        against=booking.against if booking.partner else None,
        fill=booking.minutes is None,
    ).during(booking.span)
    lesson = _timed(state, lesson, booking)
    for student in lesson.students:
        _check_student(decision, lesson, student)
    if booking.any_kind:
        decision.object("Teaching and Learning of another kind than the skill's count as 0.")
    classmates = [each for each in game.lessons if game.class_of(each) == game.class_of(lesson) and each.partner]
    if lesson.against == "classmates" and not (len(lesson.students) > 1 or lesson.pupils or classmates):
        decision.remark("With no classmate to spar with, it is an ordinary lesson.")
    else:
        decision.remark(saves_no_time(lesson.type, game.rules))
    if lesson.until is not None and game.rules.training_rolls == "kept":
        decision.remark("Training rolls are kept for the table, so the rank is reached only once they are rolled.")
    return lesson


def _is_known(decision: Decision, teacher: Teacher) -> bool:
    seen = Percentile.of(decision.state.seen_by(decision.actor))
    return decision.actor.is_gm or bool(seen.sheet(teacher.character).skill(teacher.skill).rank)


def _check_student(decision: Decision, lesson: Lesson, student: Student) -> None:
    game, name = Percentile.of(decision.state), decision.state.name_of
    sheet = game.sheet(student.character)
    pace = pace_of(game, lesson, sheet, sheet.skill(student.skill))
    if lesson.teacher and not (lesson.veiled or pace.can_be_taught):
        who = f"{name(lesson.teacher.character)} cannot teach {name(student.character)}."
        why = too_weak(pace.teacher or 0, pace.student) if decision.actor.is_gm else "That takes half their rank."
        raise Refused(f"{who} {why}", "teacher")
    if lesson.until is not None and not pace.student < lesson.until <= MAX_RANK * 10:
        raise Refused(f"{name(student.character)} is at {show_tenths(pace.student)}. Aim higher than that.", "rank")


def _check(state: State, booking: Booking) -> None:
    text.name(split_brackets(booking.skill)[0], "skill's name", "skill")
    if booking.minutes is not None:
        hours.check_length(booking.minutes)
    over = booking.span.within(Span(state.day)).empty
    require(not over, f"It would end before it starts, or before {state.calendar.plain(state.day)}.", "until")
    require(booking.days and set(booking.days) <= set(range(7)), "Choose days of the week.", "days")
    require(booking.students, "Choose at least one student.", "students")
    for id in booking.students:
        student = state.active(id)
        require(not student.npc, f"{student.name} is an NPC. Count them among the NPC pupils.", "students")
    require(booking.teacher not in booking.students, "The teacher cannot be one of the students.", "teacher")
    within(booking.pupils, "The number of NPC pupils", 0, MAX_CLASS, "pupils")
    require(0 <= booking.danger <= MAX_DANGER, f"A danger type is from 1 to {MAX_DANGER}, or blank.", "danger")
    require(booking.partner in LEAST_DANGER, "A partner is for sparring, or real weapons.", "partner")
    require(booking.against in OPPONENTS, f"The partner is {text.listed(OPPONENTS, 'or')}.", "against")
    lacking = booking.partner and booking.against == "the teacher" and not booking.teacher
    require(not lacking, "There is no teacher to spar with. Choose one, or another partner.", "against")


def _teacher(decision: Decision, booking: Booking) -> Teacher | None:
    if booking.teacher is None:
        return None
    teacher = decision.state.active(booking.teacher)
    skill = _on_sheet(decision.state, teacher.id, booking.skill)
    if skill is None:
        raise Refused(f"{teacher.name} has no rank in {text.quoted(booking.skill)}, so cannot teach it.", "teacher")
    if not decision.actor.is_gm:
        time = hours.show_hours(booking.minutes) if booking.minutes else "a full lesson"
        decision.needs_approval(f"It takes {time} a day of {teacher.name}'s time.")
    return Teacher(teacher.id, skill.id)


def _timed(state: State, lesson: Lesson, booking: Booking) -> Lesson:
    """With its start and its length."""
    game, start, minutes = Percentile.of(state), booking.start, booking.minutes
    taken = busy(game.lessons, lesson)
    if minutes is None:
        sheets = ((game.sheet(each.character), each.skill) for each in lesson.students)
        minutes = max(exhaustion.full_day(sheet.limits, sheet.skill(skill).share) for sheet, skill in sheets)
        free = max((end - begin for begin, end in hours.gaps(taken)), default=0) if start is None else hours.DAY - start
        minutes = max(1, min(minutes, free))
    length = hours.show_hours(minutes)
    if start is None and (start := hours.first_free(taken, minutes)) is None:
        names = text.listed(map(state.name_of, lesson.people))
        raise Refused(
            f"A day has 24 hours, and the other lessons of {names} leave no {length} in one stretch.", "hours"
        )
    late = f"{length} from {hours.show_time(start)} runs past midnight. Start earlier."
    require(0 <= start <= hours.DAY - minutes, late, "start")
    return structs.replace(lesson, start=start, minutes=minutes)


def _on_sheet(state: State, character: str, name: str) -> Skill | None:
    sheet = Percentile.of(state).sheet(character)
    return sheet.skill_named(name) or sheet.skill_named(split_brackets(name)[0])


def skill_like(state: State, name: str, first: tuple[str | None, ...] = ()) -> Skill:
    """A skill at 0.0, of the kind that it is on another sheet, or as its brackets say."""
    for id in filter(None, (*first, *state.characters)):
        if known := _on_sheet(state, id, name):
            return Skill("", known.name, known.kind, known.share)
    bare, kind = split_brackets(name)
    require(kind, f"Nobody has {text.quoted(name)}. For a new skill, add its kind: {bare} (mental).", "skill")
    require(not FORM.stat_for(Cell(bare, "", kind)), f"{name} is a stat, not a skill.", "skill")
    require(not FORM.stat_for(Cell(bare)), f"{bare} is a stat, not a skill.", "skill")
    return Skill("", bare, read_kind(kind, "skill"), usual_share(read_kind(kind), Percentile.of(state).rules))


def _skill(decision: Decision, character: str, booking: Booking) -> Skill:
    if known := _on_sheet(decision.state, character, booking.skill):
        return known
    new, id = skill_like(decision.state.seen_by(decision.actor), booking.skill, (booking.teacher,)), decision.new_id()
    if not decision.actor.is_gm:
        decision.needs_approval(f"{new.name} is a new skill.")
    decision.emit(SkillBegun(character, id, new.name, new.kind, new.share))
    return Percentile.of(decision.state).sheet(character).skill(id)
