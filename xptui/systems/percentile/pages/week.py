"""A player's training week, and what would be worth training."""

from collections.abc import Iterator

from xptui.common.refusal import Refused, require
from xptui.core.views import look
from xptui.core.views.dialogs import FormView
from xptui.core.views.fields import Field
from xptui.core.views.lists import Row
from xptui.serve.web.page import GONE, Form, Page, choosing, digest
from xptui.systems.percentile.commands.booking import Booking
from xptui.systems.percentile.commands.condition import ChoosePassive
from xptui.systems.percentile.state.lessons import Lesson
from xptui.systems.percentile.views import training_day, week, week_edits
from xptui.systems.percentile.views.lesson_form import LessonView
from xptui.systems.percentile.views.plan import AllOptions, Options, SkillOptions, Table

_FIRST_FIELDS = ("skill", "hours", "teacher", "days")
_BAR, _WIDTH = 10, 80
_OPTIONS = 40


class WeekPage(Page):
    name, title, template = "week", "Week", "percentile/week.html"
    keeps = ("day",)

    def open(self) -> None:
        self.ahead = week.days_ahead(self.state, self.seat.actor).get(self.character, ())
        self.step = next((at for at, each in enumerate(self.ahead[:7]) if str(each.day) == self.query.get("day")), 0)
        self.day = self.state.day + self.step
        self.lessons = {digest(each): each for each in training_day.booked(self.state, self.character, self.day)}

    def days(self) -> Iterator[tuple[int, look.Text]]:
        return ((each.day, week.day_cell(self.state, self.character, each, _WIDTH)) for each in self.ahead[:7])

    def working(self, lesson: Lesson) -> list[look.Text]:
        return list(training_day.lesson_lines(self.state, self.character, self.ahead[self.step], lesson))

    def condition(self) -> training_day.Condition:
        return training_day.condition_on(self.state, self.character, self.ahead, self.step, _BAR, _WIDTH)

    def form(self, name: str, key: str) -> Form:
        seat, id = self.seat, self.character
        if name == "new":
            return self._lesson(week_edits.new_booking(self.state, id, self.state.calendar.weekday(self.day)))
        if name == "change" and key in self.lessons:
            return self._lesson(week_edits.booking_to_change(seat, id, self.lessons[key]), self.lessons[key])
        if name == "passive":
            skills = week_edits.passive_skills(self.state, id)
            return Form(choosing(skills, "Skill", lambda skill: ChoosePassive(id, skill or None, skills.at)))
        require(self.lessons, GONE)
        if name == "repeat":
            return Form(FormView("Repeat this day", (), lambda _: week_edits.repeated(seat, id, self.day)))
        return Form(choosing(week_edits.removals(seat, id, self.day), "Lesson", lambda order: order), "Remove")

    def _lesson(self, booking: Booking, old: Lesson | None = None) -> Form:
        view, names = LessonView(self.seat, booking, old), self.state.calendar.week

        def for_a_thumb(field: Field) -> Field:
            if field.key == "teacher":
                return field._replace(hint="", options=view.teachers(self.posted.get("f-skill", booking.skill)))
            if field.key == "days":
                ticked = ",".join(names[day] for day in booking.days)
                return Field("days", field.label, ticked, options={each: each for each in names}, many=True)
            return field

        more = tuple(each.key for each in view.fields if each.key not in _FIRST_FIELDS)
        return Form(
            FormView(view.title, list(map(for_a_thumb, view.fields)), view.command), explain=view.explain, more=more
        )


class AdvicePage(Page):
    name, title, template = "advice", "What to train", "percentile/options.html"
    keeps = ("days", "from", "danger", "skill", "rank")
    view_type: type[Options] = AllOptions

    def open(self) -> None:
        view = self.view_type(lambda: self.state, self.character)
        self.heading, self.fields = view.title, view.fields
        self.values = {each.key: self.query.get(each.key, each.value).strip() for each in view.fields}
        self.table: Table | None = None
        try:
            self.table = view.table(self.values)
        except Refused as refusal:
            self.problem = str(refusal)

    def rows(self, table: Table) -> dict[str, Row]:
        return {key: table.row(key) for key in table.keys[:_OPTIONS]}

    def form(self, name: str, key: str) -> Form:
        if not ((table := self.table) and key in table.keys):
            raise Refused(GONE)
        require(table.command(key).add, "There is no free hour in which to train.")
        self.next = self.link(WeekPage.name)
        return Form(FormView(self.heading, (), lambda _: table.command(key), list(table.notes(key))), "Enrol")


class PlanPage(AdvicePage):
    name, title = "plan", "Plan a skill"
    view_type = SkillOptions
