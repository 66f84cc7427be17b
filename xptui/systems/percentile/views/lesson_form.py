"""A lesson's form, with what it would do to each student shown as it is typed."""

from collections.abc import Iterator

from xptui.common import text
from xptui.common.numbers import show, show_tenths, whole
from xptui.common.refusal import require
from xptui.core.seat import Preview, Seat
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.fields import YES_NO, Field, Values, ticked
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.schedule import Leaving, PlanWeek
from xptui.systems.percentile.rules import exhaustion, hours
from xptui.systems.percentile.rules.lesson import LEAST_DANGER, MAX_CLASS, MAX_DANGER
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.days import project
from xptui.systems.percentile.state.lessons import Lesson, read_days, show_days
from xptui.systems.percentile.views.training_day import brief, cut_short, limit_of, meter, outlook

_GAUGES = ("PEX", "MEX", "Meta")
_SKILL_HINT = "Part of its name. A new one: Chess (mental)."
_ANY_KIND_HINT = "Count Teaching and Learning of other kinds: an override."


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

    def __init__(self, seat: Seat, booking: Booking, old: Lesson | None = None) -> None:
        state, actor = seat.state, seat.actor
        self._seat, self._actor, self._old, self._first = seat, actor, old, booking.students[0]
        self.title, self.first_field = ("Lesson", "hours") if old else ("New lesson", "skill")
        self._skills = skill_names(state, self._first)
        party = {each.id: each.name for each in state.party}
        length = hours.show_hours(booking.minutes) if old else ""
        start = "" if booking.start is None else hours.show_time(booking.start)
        pupils, danger = str(booking.pupils or ""), str(booking.danger or "")
        partners: dict[str, str] = {each: each or "none" for each in LEAST_DANGER}
        days, six, three = (show_days(each, state.calendar) for each in (booking.days, range(6), (0, 2, 4)))
        fields = [
            Field("skill", "Skill", booking.skill, _SKILL_HINT, needed=True, suggest=self._skills),
            Field("hours", "Hours", length, "3.5, or 3:30.", needed=True),
            Field(
                "teacher", "Teacher", booking.teacher or "", "Arrows, or a few letters.", self.teachers(booking.skill)
            ),
            Field("days", "Days", days, f"{six}, or {three}. The week repeats.", needed=True),
            Field("students", "Students", ",".join(booking.students), "Space ticks one.", party, many=True),
            Field("pupils", "NPC pupils", pupils, "They count toward the class size.", placeholder="none"),
            Field("danger", "Danger", danger, "Type 1 to 10: quicker, but 6% a type for a mishap.", placeholder="none"),
            Field("partner", "Partner", booking.partner, "Sparring is at least type 4, real weapons 6.", partners),
            Field("start", "Starts at", start, "9, or 14:30.", placeholder="when all are free"),
            Field("any_kind", "Any kind", "yes" if booking.any_kind else "", _ANY_KIND_HINT, YES_NO),
        ]
        self.fields = [each for each in fields if actor.is_gm or each.key not in ("students", "any_kind")]

    def teachers(self, typed: str) -> dict[str, str]:
        """The GM sees each one's rank in the skill. The best come first, and the student last."""
        state, skill = self._seat.state, skill_meant(typed, self._skills)
        game, options, ranks = Percentile.of(state), {}, {}
        for each in state.characters.values():
            if each.id in game.sheets and not each.retired and (self._actor.is_gm or each.id != self._first):
                known = game.sheet(each.id).skill_named(skill) if self._actor.is_gm else None
                options[each.id] = f"{each.name} {show_tenths(known.rank)}" if known else each.name
                ranks[each.id] = -1 if each.id == self._first else known.rank if known else 0
        return {"": "none"} | {id: options[id] for id in sorted(options, key=lambda id: -ranks[id])}

    def command(self, values: Values) -> PlanWeek:
        teacher, old = values["teacher"] or None, self._old
        alone = ticked(values.get("students", "")) == (teacher,)
        require(not alone, "The teacher is the only student. Choose another teacher, or tick a student.", "teacher")
        booking = Booking(
            skill_meant(values["skill"], self._skills),
            tuple(id for id in ticked(values.get("students", self._first)) if id != teacher),
            read_days(values["days"], self._seat.state.calendar),
            hours.read_hours(values["hours"]),
            teacher,
            hours.read_time(values["start"]) if values["start"] else None,
            whole(values["pupils"] or "0", "The number of NPC pupils", 0, MAX_CLASS, "pupils"),
            whole(values["danger"] or "0", "A danger type", 0, MAX_DANGER, "danger"),
            next(each for each in LEAST_DANGER if each == values["partner"]),
            bool(values.get("any_kind")),
        )
        if old and not self._actor.is_gm:
            return PlanWeek((booking,), leave=(Leaving(self._first, old.start, old.days),), push=None)
        return PlanWeek((booking,), (old,) if old else (), push=None)

    def explain(self, preview: Preview) -> Iterator[look.Text]:
        state, game = preview.state, Percentile.of(preview.state)
        before = {each.on((day,)) for each in Percentile.of(self._seat.state).lessons for day in each.days}
        before -= {self._old.on((day,)) for day in self._old.days} if self._old else set()
        for id, days in project(state, 28, halts=False).items():
            new = [
                (day, each)
                for day in days[:7]
                for each in day.visits
                if each.place.lesson.on((state.calendar.weekday(day.day),)) not in before
            ]
            if not new:
                continue
            (day, visit), sheet = new[0], game.sheet(id)
            place, (limit, left, _) = visit.place, limit_of(game, id, day)
            terms = [f"{place.skill.name} {show_tenths(place.skill.rank)}"]
            if not place.lesson.veiled:
                bonus, rolls = place.pace.bonus(visit.class_size, game.rules), sum(each.rolls for _, each in new)
                terms += [f"{show(place.a_roll)} min/roll", f"bonus {show(bonus)}", f"{text.count(rolls, 'roll')}/week"]
            terms += [f"mishap {place.chance}%"] if place.chance else []
            yield look.join(look.strong(state.name_of(id)), " ", look.info(", ".join(terms)))
            room = look.join(f"{hours.show_hours(left)} left: ", look.accent(limit)) if limit else ""
            yield look.join("  ", look.join(cut_short(visit) or room, outlook(sheet, days, state.calendar), gap=". "))
            gauges = [
                look.join(
                    look.muted(f"  {label} "),
                    meter(used, most, 7, name == visit.limit),
                    f" {brief(used)}/{brief(most)}",
                )
                for label, (name, used, most) in zip(_GAUGES, exhaustion.gauges(day.strain, sheet.limits), strict=True)
                if most is not None
            ]
            if gauges:
                yield look.join(*gauges)
        yield from (look.warn(f"! {rule} The GM will be asked.") for rule in preview.held)
