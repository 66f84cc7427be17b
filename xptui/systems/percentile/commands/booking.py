"""From a lesson as it is asked for to one that the week can hold."""

from typing import Self

from msgspec import Struct

from xptui.common import text
from xptui.common.numbers import within
from xptui.common.refusal import Refused, require
from xptui.core.command import Decision
from xptui.core.sheet_form import Cell, split_brackets
from xptui.core.state import State
from xptui.systems.percentile.events.rolls import SkillBegun
from xptui.systems.percentile.rules import hours
from xptui.systems.percentile.rules.lesson import LEAST_DANGER, MAX_CLASS, MAX_DANGER, Partner, too_weak
from xptui.systems.percentile.rules.skills import DEFAULT_SHARE, read_kind
from xptui.systems.percentile.sheet_form import FORM
from xptui.systems.percentile.state import Percentile, Skill
from xptui.systems.percentile.state.days import pace_of
from xptui.systems.percentile.state.lessons import Lesson, Student, Teacher


class Booking(Struct, frozen=True):
    """A lesson as it is asked for."""

    skill: str
    """By name, since each sheet has its own. One that nobody has needs its kind: `Chess (mental)`."""
    students: tuple[str, ...]
    days: tuple[int, ...]
    minutes: int
    teacher: str | None = None
    start: int | None = None
    """None for the first time at which all are free."""
    pupils: int = 0
    danger: int = 0
    partner: Partner = ""
    any_kind: bool = False

    @classmethod
    def like(cls, lesson: Lesson, state: State) -> Self:
        return cls(
            Percentile.of(state).subject(lesson),
            tuple(each.character for each in lesson.students),
            lesson.days,
            lesson.minutes,
            lesson.teacher.character if lesson.teacher else None,
            lesson.start,
            lesson.pupils,
            lesson.danger,
            lesson.partner,
            lesson.any_kind,
        )


def busy(state: State, people: tuple[str, ...], days: tuple[int, ...]) -> list[hours.Span]:
    return [
        (each.start, each.end)
        for each in Percentile.of(state).lessons
        if set(each.days) & set(days) and set(each.people) & set(people)
    ]


def lesson_for(decision: Decision, booking: Booking) -> Lesson:
    """Check a booking. A student who lacks the skill takes it up at 0.0."""
    _check(decision.state, booking)
    game = Percentile.of(decision.state)
    teacher = _teacher(decision, booking)
    lesson = Lesson(
        tuple(sorted(set(booking.days))),
        _start(decision.state, booking),
        booking.minutes,
        tuple(
            Student(id, _skill(decision, id, booking).id) for id in decision.state.characters if id in booking.students
        ),
        teacher,
        booking.pupils if teacher else 0,
        booking.danger,
        booking.partner,
        booking.any_kind,
        # A player's preview must not show a teacher's ranks before the GM has agreed to the lesson.
        veiled=bool(teacher) and decision.previewing and not decision.actor.is_gm,
    )
    for student in lesson.students if teacher and not lesson.veiled else ():
        sheet = game.sheet(student.character)
        pace = pace_of(game, lesson, sheet, sheet.skill(student.skill))
        if not pace.can_be_taught:
            name = decision.state.name_of
            who = f"{name(booking.teacher or '')} cannot teach {name(student.character)}."
            why = too_weak(pace.teacher or 0, pace.student) if decision.actor.is_gm else "That takes half their rank."
            raise Refused(f"{who} {why}", "teacher")
    if booking.any_kind:
        decision.object("Teaching and Learning of another kind than the skill's count as 0.")
    return lesson


def _check(state: State, booking: Booking) -> None:
    text.name(split_brackets(booking.skill)[0], "skill's name", "skill")
    hours.check_length(booking.minutes)
    require(booking.days and set(booking.days) <= set(range(7)), "Choose days of the week.", "days")
    require(booking.students, "Choose at least one student.", "students")
    for id in booking.students:
        student = state.active(id)
        require(not student.npc, f"{student.name} is an NPC. Count them among the NPC pupils.", "students")
    require(booking.teacher not in booking.students, "The teacher cannot be one of the students.", "teacher")
    within(booking.pupils, "The number of NPC pupils", 0, MAX_CLASS, "pupils")
    require(0 <= booking.danger <= MAX_DANGER, f"A danger type is from 1 to {MAX_DANGER}, or blank.", "danger")
    require(booking.partner in LEAST_DANGER, "A partner is for sparring, or real weapons.", "partner")


def _teacher(decision: Decision, booking: Booking) -> Teacher | None:
    if booking.teacher is None:
        return None
    teacher = decision.state.active(booking.teacher)
    skill = _on_sheet(decision.state, teacher.id, booking.skill)
    if skill is None:
        raise Refused(f"{teacher.name} has no rank in {text.quoted(booking.skill)}, so cannot teach it.", "teacher")
    if not decision.actor.is_gm:
        decision.needs_approval(f"It takes {hours.show_hours(booking.minutes)} a day of {teacher.name}'s time.")
    return Teacher(teacher.id, skill.id)


def _start(state: State, booking: Booking) -> int:
    length, start = hours.show_hours(booking.minutes), booking.start
    if start is None:
        people = (*booking.students, *filter(None, [booking.teacher]))
        start = hours.first_free(busy(state, people, booking.days), booking.minutes)
        if start is None:
            names = text.listed(map(state.name_of, people))
            raise Refused(
                f"A day has 24 hours, and the other lessons of {names} leave no {length} in one stretch.", "hours"
            )
    late = f"{length} from {hours.show_time(start)} runs past midnight. Start earlier."
    require(0 <= start <= hours.DAY - booking.minutes, late, "start")
    return start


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
    return Skill("", bare, read_kind(kind, "skill"), DEFAULT_SHARE[read_kind(kind)])


def _skill(decision: Decision, character: str, booking: Booking) -> Skill:
    if known := _on_sheet(decision.state, character, booking.skill):
        return known
    new, id = skill_like(decision.state.seen_by(decision.actor), booking.skill, (booking.teacher,)), decision.new_id()
    if not decision.actor.is_gm:
        decision.needs_approval(f"{new.name} is a new skill.")
    decision.emit(SkillBegun(character, id, new.name, new.kind, new.share))
    return Percentile.of(decision.state).sheet(character).skill(id)
