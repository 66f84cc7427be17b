"""A lesson's form, with what it would do to each student shown as it is typed."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from xptui.common import text
from xptui.common.numbers import show, show_tenths, whole
from xptui.common.refusal import require
from xptui.core.seat import Preview, Seat
from xptui.core.spans import NEVER, Span
from xptui.core.state import State
from xptui.core.typed_dates import typed_day
from xptui.core.views import look
from xptui.core.views.day_field import DayField
from xptui.core.views.fields import YES_NO, Field, Values, ticked, ticked_first
from xptui.core.views.ledger_lines import notes
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.schedule import Leaving, PlanWeek
from xptui.systems.percentile.rules import exhaustion, hours
from xptui.systems.percentile.rules.lesson import LEAST_DANGER, MAX_CLASS, MAX_DANGER, OPPONENTS
from xptui.systems.percentile.rules.skills import read_rank
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.days import Visit
from xptui.systems.percentile.state.lessons import Lesson, read_days, show_days
from xptui.systems.percentile.state.projection import Day, trial
from xptui.systems.percentile.views.training_day import brief, cut_short, limit_of, meter, outlook

THEN = "then"
"""In place of a first day: once the student's other lessons have reached their rank."""

WEEKLY = "skill hours teacher days students pupils danger partner start any_kind against from until rank displaces"
DATED = "skill teacher from until students rank partner against hours days pupils danger start displaces any_kind"
"""Two orders of the fields."""

_GAUGES = ("PEX", "MEX", "Meta")
_SKILL_HINT = "Part of its name. A new one: Chess (mental)."
_ANY_KIND_HINT = "Count Teaching and Learning of other kinds: an override."
_TEACHER_HINT = "Arrows, or a few letters. After a teacher come the classes that they give."
_AGAINST_HINT = "On a day when no such partner is there and fit, it is an ordinary lesson."
_GIVING_WAY = {"": "stay", "yes": "give way"}


def skill_names(state: State, first: str) -> list[str]:
    """Every skill in the campaign, with one character's own first."""
    game = Percentile.of(state)
    sheets = (game.sheet(first), *game.sheets.values())
    return list(dict.fromkeys(skill.name for sheet in sheets for skill in sheet.skills.values()))


def skill_meant(typed: str, names: list[str]) -> str:
    """Part of a name will do."""
    return next(iter(text.search(typed, names)), typed) if typed else typed


class LessonView:
    """The fields, the command that their values make, and what that would do. `old` is the lesson being changed."""

    def __init__(self, seat: Seat, booking: Booking, old: Lesson | None = None, order: str = WEEKLY) -> None:
        state, actor = seat.state, seat.actor
        self._seat, self._actor, self._old, self._first = seat, actor, old, booking.students[0]
        self.title = "Lesson" if old else "New lesson"
        self.first_field = "skill" if not old else "hours" if order == WEEKLY else "until"
        self._skills = skill_names(state, self._first)
        self._from = DayField(lambda: seat.state, "from", "From")
        self._until = DayField(lambda: seat.state, "until", "Until", after=self._from)
        fields = {each.key: each for each in (*self._terms(booking), *self._dates(booking))}
        self.fields = [fields[key] for key in order.split() if actor.is_gm or key not in ("students", "any_kind")]

    def _terms(self, booking: Booking) -> list[Field]:
        state = self._seat.state
        party = ticked_first({each.id: each.name for each in state.party}, booking.students)
        length = hours.show_hours(booking.minutes) if booking.minutes else ""
        start = "" if booking.start is None else hours.show_time(booking.start)
        pupils, danger = str(booking.pupils or ""), str(booking.danger or "")
        partners: dict[str, str] = {each: each or "none" for each in LEAST_DANGER}
        days, six, three = (show_days(each, state.calendar) for each in (booking.days, range(6), (0, 2, 4)))
        return [
            Field("skill", "Skill", booking.skill, _SKILL_HINT, needed=True, suggest=self._skills),
            Field("hours", "Hours", length, "3.5, or 3:30.", placeholder="as the limits allow"),
            Field("teacher", "Teacher", booking.teacher or "", _TEACHER_HINT, self.teachers(booking.skill)),
            Field("days", "Days", days, f"{six}, or {three}. The week repeats.", needed=True),
            Field("students", "Students", ",".join(booking.students), "Space ticks one.", party, many=True),
            Field("pupils", "NPC pupils", pupils, "They count toward the class size.", placeholder="none"),
            Field("danger", "Danger", danger, "Type 1 to 10: 6% a type for a mishap.", placeholder="none"),
            Field("partner", "Partner", booking.partner, "Sparring is at least type 4, real weapons 6.", partners),
            Field("against", "Spars with", booking.against, _AGAINST_HINT, {each: each for each in OPPONENTS}),
            Field("start", "Starts at", start, "9, or 14:30.", placeholder="when all are free"),
            Field("any_kind", "Any kind", "yes" if booking.any_kind else "", _ANY_KIND_HINT, YES_NO),
        ]

    def _dates(self, booking: Booking) -> list[Field]:
        state, span = self._seat.state, booking.span
        waits = booking.turn and self._goals(booking.students)
        first = self._from.field(THEN if waits else typed_day(state, span.first * (span.first > state.day)), "today")
        rank = "" if booking.until is None else show_tenths(booking.until)
        return [
            first._replace(hint=f"{first.hint} Or “{THEN}”: once a rank is reached."),
            self._until.field(typed_day(state, span.end), "it repeats"),
            Field("rank", "Until rank", rank, "It ends for each student at this rank.", placeholder="none"),
            Field("displaces", "Other lessons", "", "What the students' others do on these dates.", _GIVING_WAY),
        ]

    def _goals(self, students: Sequence[str]) -> list[Lesson]:
        """The lessons that this one can wait for."""
        old = self._old
        return [
            each
            for each in Percentile.of(self._seat.state).lessons
            if each.until is not None and any(map(each.student, students))
            if not old or (each != old and not each.waits_for(old))
        ]

    def teachers(self, typed: str) -> dict[str, str]:
        """The best come first, each with their rank if that is known and then their classes, and the student last."""
        state, skill = self._seat.state, skill_meant(typed, self._skills)
        game, options, ranks = Percentile.of(state), {"": "none"}, {}
        for each in state.characters.values():
            if each.id in game.sheets and not each.retired and (self._actor.is_gm or each.id != self._first):
                known = game.sheet(each.id).skill_named(skill)
                ranks[each.id] = -2 if each.id == self._first else known.rank if known else -1
        for id in sorted(ranks, key=lambda id: -ranks[id]):
            name = state.name_of(id)
            options[id] = f"{name} {show_tenths(ranks[id])}" if ranks[id] > 0 else name
            for lesson in game.lessons_of(id):
                theirs = not lesson.student(id) and text.fold(game.subject(lesson)) == text.fold(skill)
                if theirs and not lesson.student(self._first):
                    whose = state.name_of(lesson.students[0].character)
                    options.setdefault(f"{id} {lesson.start}", f"{options[id]}, in {whose}'s class")
        return options

    def command(self, values: Values) -> PlanWeek:
        (teacher, _, class_start), old = values["teacher"].partition(" "), self._old
        alone = ticked(values.get("students", "")) == (teacher,)
        require(not alone, "The teacher is the only student. Choose another teacher, or tick a student.", "teacher")
        students = tuple(id for id in ticked(values.get("students", self._first)) if id != teacher)
        span, turn = self._when(values, students)
        booking = Booking(
            skill_meant(values["skill"], self._skills),
            students,
            read_days(values["days"], self._seat.state.calendar),
            hours.read_hours(values["hours"]) if values["hours"] else None,
            teacher or None,
            int(class_start) if class_start else hours.read_time(values["start"]) if values["start"] else None,
            whole(values["pupils"] or "0", "The number of NPC pupils", 0, MAX_CLASS, "pupils"),
            whole(values["danger"] or "0", "A danger type", 0, MAX_DANGER, "danger"),
            next(each for each in LEAST_DANGER if each == values["partner"]),
            bool(values.get("any_kind")),
            span,
            read_rank(values["rank"], field="rank") if values["rank"] else None,
            turn,
            next(each for each in OPPONENTS if each == values["against"]),
            bool(values["displaces"]),
        )
        if old and not self._actor.is_gm:
            return PlanWeek((booking,), leave=(Leaving.of(self._first, old),), push=None)
        return PlanWeek((booking,), (old,) if old else (), push=None)

    def _when(self, values: Values, students: Sequence[str]) -> tuple[Span, int]:
        state, turn = self._seat.state, 0
        if text.fold(values["from"]) == THEN:
            goals = self._goals(students)
            require(goals, f"“{THEN}” follows a lesson that ends at a rank, and there is none. Type a day.", "from")
            first = max(state.day, self._old.first if self._old and self._old.turn else min(x.first for x in goals))
            values, turn = {**values, "from": typed_day(state, first)}, max(each.turn for each in goals) + 1
        last = self._until.read_if_given(values)
        return Span(self._from.read_if_given(values) or (state.day if last else 0), last or NEVER), turn

    def explain(self, preview: Preview) -> Iterator[look.Text]:
        before = {each.on((day,)) for each in Percentile.of(self._seat.state).lessons for day in each.days}
        before -= {self._old.on((day,)) for day in self._old.days} if self._old else set()
        new = [
            each.on(days)
            for each in Percentile.of(preview.state).lessons
            if (days := [day for day in each.days if each.on((day,)) not in before])
        ]
        # A limit that is met has its words below.
        said = (each for each in preview.remarks if "limit leaves" not in each and "needs a day off" not in each)
        yield from notes(structs.replace(preview, remarks=tuple(said)))
        for weeks, visits in trial(preview.state, new, 28):
            yield from _student(preview.state, weeks, visits)


def _student(state: State, days: list[Day], visits: list[Visit]) -> Iterator[look.Text]:
    game, visit = Percentile.of(state), visits[0]
    id, place, day = visit.place.trainee.id, visit.place, days[visit.day - days[0].day]
    sheet, (limit, left, _) = game.sheet(id), limit_of(game, id, day)
    terms = [f"{place.skill.name} {show_tenths(place.skill.rank)}"]
    terms += [hours.show_hours(visit.minutes)] if place.lesson.fill else []
    if not place.lesson.veiled:
        rolls = text.count(sum(each.rolls for each in visits if each.day < days[0].day + 7), "roll")
        about = "≈" if place.teacher and game.rules.training_rolls == "as earned" else ""
        bonus = place.bonus(visit.class_size).value
        terms += [f"{show(visit.terms.a_roll)} min/roll", f"bonus {show(bonus)}", f"{about}{rolls}/week"]
    terms += [f"mishap {visit.terms.chance}%"] if visit.terms.chance else []
    yield look.join(look.strong(state.name_of(id)), " ", look.info(", ".join(terms)))
    room = look.join(f"{hours.show_hours(left)} left: " if left else "Ends at: ", look.accent(limit)) if limit else ""
    yield look.join("  ", look.join(cut_short(visit) or room, outlook(sheet, days, state.calendar), gap=". "))
    gauges = [
        look.join(look.muted(f"  {label} "), meter(used, most, 7, name == visit.limit), f" {brief(used)}/{brief(most)}")
        for label, (name, used, most) in zip(_GAUGES, exhaustion.gauges(day.strain, sheet.limits), strict=True)
        if most is not None
    ]
    if gauges:
        yield look.join(*gauges)
