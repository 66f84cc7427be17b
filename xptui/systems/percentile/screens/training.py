"""Who trains what this week, what limits them, and what it earns."""

from textual.app import ComposeResult

from xptui.common.key_names import key_for
from xptui.common.text import listed
from xptui.core.calendar import AdvanceDays
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.bars import Spot
from xptui.core.views.lists import NO_PARTY
from xptui.core.views.report import report, report_title
from xptui.systems.percentile.commands.condition import ChoosePassive, ResumeTraining
from xptui.systems.percentile.commands.schedule import PlanWeek
from xptui.systems.percentile.screens.lesson import LessonForm
from xptui.systems.percentile.screens.plan import compare
from xptui.systems.percentile.state import Percentile
from xptui.systems.percentile.state.lessons import Lesson
from xptui.systems.percentile.views import help, training_day, week, week_edits
from xptui.systems.percentile.views.lesson_form import LessonView
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.screens import calendar
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_TALL = 44
_AROUND_THE_GRID = 20
"""The lines that the rest of the screen needs, before a character gets more than one."""
_LEAST_BELOW = 13


class Training(Page):
    DEFAULT_CSS = stylesheet("training")
    BINDINGS = keys(
        "training",
        ("m", "resume", "resume", "Let this character train again after a mishap"),
        ("n", "new", "new", "Add a lesson"),
        ("e,enter", "edit", "edit", "Change this lesson, on all of its days"),
        ("p", "plan", "plan", "Compare teachers and dangers for a skill, and add the fullest week"),
        ("g", "plan('all')", "suggest", "What should this character train?"),
        ("P", "plan('party')", "", "What should the whole party train?"),
        ("full_stop", "advance(1)", "day", "Advance a day"),
        ("w", "advance(7)", "week", "Advance a week"),
        ("greater_than_sign", "advance_by", "days", "Advance any number of days"),
        ("r", "roll", "roll", "Roll this character's training rolls"),
        ("v", "paste", "paste", "Put what was copied on this day, or join its class"),
        ("y", "copy", "copy", "Copy this day, or one of its lessons"),
        ("equals_sign", "repeat", "repeat", "Repeat this day on the empty days, keeping one day off"),
        ("delete,backspace", "remove", "remove", "Take a lesson out of the week"),
        ("z", "passive", "passive", "Choose the passive skill"),
        ("plus", "exhaust", "exhaustion", "Log exhaustion from play"),
    )
    RULES = help.TRAINING

    def __init__(self) -> None:
        super().__init__()
        self.grid: Rows[str] = Rows(
            id="week", classes="panel", title="Week", empty=NO_PARTY, across=range(1, 8), click_enters=True
        )
        self.condition = Prose(id="condition", classes="panel", focusable=True)
        self.lessons = Prose(id="lessons", classes="panel", title="Lessons", focusable=True)
        self._ahead: week.Ahead = {}
        self._copied: tuple[Lesson, ...] = ()
        self._report: tuple[State, str, list[look.Text]] | None = None

    def body(self) -> ComposeResult:
        yield self.grid
        yield Panel(self.condition, self.lessons, id="day")

    @property
    def character(self) -> str:
        return self.grid.key or ""

    @property
    def step(self) -> int:
        """Days from today to the cursor."""
        return (self.grid.column or 1) - 1

    @property
    def day(self) -> int:
        return self.state.day + self.step

    @property
    def weekday(self) -> int:
        return self.state.calendar.weekday(self.day)

    @property
    def booked(self) -> list[Lesson]:
        return training_day.booked(self.state, self.character, self.day)

    def show(self, state: State) -> None:
        self._ahead = week.days_ahead(state, self.seat.actor)
        self.on_resize()

    def on_screen_resume(self) -> None:
        self.on_resize()

    def on_resize(self) -> None:
        width, height = self.app.size
        lines = max(1, min(4, (height - _AROUND_THE_GRID) // max(1, len(self._ahead))))
        self.grid.styles.max_height = max(5, height - _LEAST_BELOW)
        self.grid.border_subtitle = content("bars: physical, mental, Meta" if self._ahead and lines > 1 else "")
        rows, columns = week.grid(self._shown or self.state, self._ahead, width - 2, lines)
        self.grid.show(rows, columns, self.app.chosen)
        self._show_day()

    def on_rows_moved(self) -> None:
        self._report = None
        self._show_day()

    def _show_day(self) -> None:
        id, state = self.character, self._shown
        self.refresh_bindings()
        self.condition.display = self.lessons.display = bool(id)
        if not (id and state):
            return
        self.app.chosen, days = id, self._ahead[id]
        self.condition.border_title = content(f"{state.name_of(id)}, {state.calendar.show(days[self.step].day)}")
        width, height = self.app.size
        self.condition.show(training_day.condition(state, id, days, self.step, width * 2 // 5 - 2, height >= _TALL))
        title, lines = "Lessons", list(training_day.lessons(state, id, days[self.step]))
        if self._report and self._report[0] is state:
            _, title, lines = self._report
        self.lessons.border_title = content(title)
        self.lessons.show(
            lines
            or [
                look.muted(
                    f"None. Press {key_for('training.new', 'n')} to add a lesson, "
                    f"or {key_for('training.plan', 'g', 'all')} to see what is worth training."
                )
            ]
        )

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        sheet, gm = Percentile.of(self.state).sheet(self.character), self.seat.actor.is_gm
        yield "resume advance advance_by exhaust", gm, GM_ONLY
        yield "plan", gm or parameters != ("party",), GM_ONLY
        yield "exhaust paste new edit plan passive", self.character, NO_PARTY
        yield "resume", sheet.injury(self.state.day), "No mishap is keeping them from training."
        yield "roll", any(skill.earned for skill in sheet.skills.values()), "They have no training rolls waiting."
        yield "paste", self._copied, f"Nothing is copied. {key_for('training.copy', 'y')} copies a day."
        yield (
            "copy repeat remove",
            self.booked,
            f"There is no lesson on this day. {key_for('training.new', 'n')} adds one.",
        )

    async def action_new(self) -> None:
        booking = week_edits.new_booking(self.state, self.character, self.weekday)
        await self.app.ask(LessonForm(LessonView(self.seat, booking)))

    async def _choose(self, title: str, all: str = "") -> tuple[Lesson, ...]:
        """One of the day's lessons, or with `all`, the whole day."""
        lessons = tuple(self.booked)
        options: dict[tuple[Lesson, ...], list[look.Text]] = {lessons: [all]} if all else {}
        options |= {(each,): [training_day.heading(self.state, each, self.character)] for each in lessons}
        return lessons if len(lessons) == 1 else await self.app.ask(Pick(title, options)) or ()

    async def action_edit(self) -> None:
        if not self.booked:
            await self.action_new()
            return
        for lesson in await self._choose("Change which lesson?"):
            booking = week_edits.booking_to_change(self.seat, self.character, lesson)
            await self.app.ask(LessonForm(LessonView(self.seat, booking, lesson)))

    async def action_plan(self, what: str = "skill") -> None:
        await compare(self.app, Spot(self.character, self.state.day), what)

    async def action_copy(self) -> None:
        if lessons := await self._choose("Copy", "The whole day"):
            self._copied = lessons
            names = listed(map(Percentile.of(self.state).subject, lessons))
            self.app.say(
                f"Copied {names}. Move to another day or character, and press {key_for('training.paste', 'v')}."
            )
            self.refresh_bindings()

    async def action_paste(self) -> None:
        days, gm = (self.weekday,), self.seat.actor.is_gm
        await self.app.perform(week_edits.copied(self.state, self._copied, self.character, days, gm))

    async def action_repeat(self) -> None:
        await self.app.perform(week_edits.repeated(self.seat, self.character, self.day))

    async def action_remove(self) -> None:
        view = week_edits.removals(self.seat, self.character, self.day)
        only = next(iter(view.options), None)
        if order := await self.app.ask(Pick[PlanWeek](*view)) if len(view.options) > 1 else only:
            await self.app.perform(order)

    async def action_passive(self) -> None:
        id, view = self.character, week_edits.passive_skills(self.state, self.character)
        if (skill := await self.app.ask(Pick(*view))) is not None:
            await self.app.perform(ChoosePassive(id, skill or None, view.at))

    async def action_exhaust(self) -> None:
        await self.app.ask(CommandForm(*week_edits.exhaustion_form(self.state, self.character)))

    def action_resume(self) -> None:
        self.app.do(ResumeTraining(self.character))

    async def action_advance(self, days: int) -> None:
        """The report stands in place of the lessons until the cursor moves."""
        outcome = await self.app.perform(AdvanceDays(days))
        if outcome and (lines := report(self.seat, outcome.events, self.lessons.size.width - 1)):
            self._report = self.state, report_title(self.seat, outcome.events), lines
            self._show_day()

    async def action_advance_by(self) -> None:
        await calendar.advance(self.app)

    def action_roll(self) -> None:
        self.app.action_go("dice")
