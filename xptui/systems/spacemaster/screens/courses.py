"""The Courses screen: who is studying what, how far they have come, and what a level would take."""

from textual.app import ComposeResult

from xptui.common.key_names import key_for
from xptui.common.refusal import Refused
from xptui.common.text import count
from xptui.core.calendar import MAX_DAYS, AdvanceDays
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import NO_PARTY
from xptui.systems.spacemaster.commands.courses import LeaveCourse, SendOnMission, course_of
from xptui.systems.spacemaster.commands.development import next_level
from xptui.systems.spacemaster.commands.endings import BREAK_OFF, FORFEIT, at_stake
from xptui.systems.spacemaster.screens.course_forms import GeneralForm, SkillCourse
from xptui.systems.spacemaster.screens.development import Development
from xptui.systems.spacemaster.state import Sheet, SpaceMaster
from xptui.systems.spacemaster.state.quotes import dp_of, pace_of
from xptui.systems.spacemaster.views import courses, help, years
from xptui.systems.spacemaster.views.forms import adjustment
from xptui.ui.bindings import keys
from xptui.ui.conditions import GM_ONLY, Conditions
from xptui.ui.drawing import content
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed
from xptui.ui.widgets.rows import Rows


class YearsTable(Rows[tuple[int, int]]):
    def __init__(self) -> None:
        super().__init__(*years.COLUMNS, id="years", classes="panel", click_enters=True)
        self._view: years.Years | None = None

    def show_for(self, view: years.Years) -> None:
        if view != self._view:
            self._view = view
            self.border_title = content(view.title)
            self.border_subtitle = content(f"campaign level {view.pace.campaign_level}")
            self.show_lazily(view.steps, view.row, at=(view.level, view.level + 1))
            self._look_ahead()

    def on_resize(self) -> None:
        self._look_ahead()

    def _look_ahead(self) -> None:
        """The levels to come matter more than those behind."""
        self.move_view(self.index - 1)


class CoursesPage(Page):
    DEFAULT_CSS = stylesheet("courses")
    BINDINGS = keys(
        "courses",
        ("v", "develop", "develop", "Spend the DP that this character's levels have brought"),
        ("n", "skills(False)", "skills", "Quote a skill course, and enrol this character"),
        ("g", "general", "general", "Quote general training, to a level or for some XP"),
        ("greater_than_sign", "app.anywhere('advance')", "advance", "Advance the calendar by some days"),
        ("z", "finish", "to its end", "Advance the calendar until this course is done"),
        ("m", "mission", "mission", "Send this student on a mission. It asks first"),
        ("e", "adjust", "±days", "Add study days to this course, or remove some"),
        ("w", "skills(True)", "what fits", "Work backwards: the ranks or the XP that fit in the days free"),
        ("delete", "leave", "leave", "Leave this course"),
        ("enter", "enter", "", "Quote a skill course; in the table of years, training to that level"),
    )
    RULES = help.ALL

    def __init__(self) -> None:
        super().__init__()
        self.party: Rows[str] = Rows(
            id="party", classes="panel", title="Courses", empty=NO_PARTY, on_move=self._show_chosen, click_enters=True
        )
        self.detail = Prose(id="detail", classes="panel", focusable=True)
        self.years = YearsTable()

    def body(self) -> ComposeResult:
        yield self.party
        yield Panel(self.detail, self.years, id="below")

    @property
    def character(self) -> str:
        return self.party.key or ""

    @property
    def sheet(self) -> Sheet:
        return SpaceMaster.of(self.state).sheet(self.character)

    def on_resize(self) -> None:
        self.call_after_refresh(self.show, self.state)

    def show(self, state: State) -> None:
        bar = max(10, self.app.size.width // 3 - 14)
        ids, columns = courses.party(state, bar)
        at = self.app.chosen or self.seat.actor.first
        self.party.show_lazily(ids, lambda id: courses.row(state, id, bar), columns, at)
        self._show_chosen()

    def _show_chosen(self) -> None:
        state = self.state
        self.app.chosen = self.character or None
        self.years.show_for(years.Years.of(self.sheet, SpaceMaster.of(state).rules))
        self.detail.border_title = content(state.name_of(self.character) if self.character else "")
        if not self.character:
            self.detail.show([look.muted("A course needs a character's DP, and five training stats or a factor.")])
        else:
            self.detail.show(courses.detail(state, self.seat.actor, self.character, *self.detail.size))
        self.refresh_bindings()

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        actor, of_a_student = self.seat.actor, "mission adjust leave finish"
        yield f"skills general enter {of_a_student}", actor.is_gm, GM_ONLY
        yield f"skills general enter develop {of_a_student}", self.character, NO_PARTY
        yield (
            of_a_student,
            self.sheet.course,
            (
                f"They are on no course. {key_for('courses.skills(False)', 'n')} or {key_for('courses.general', 'g')} "
                "starts one."
            ),
        )
        yield "develop", actor.runs(self.character), "Only their player and the GM develop a character."
        yield "develop", self.sheet.to_develop, "They have no DP to spend. The next level brings some."

    async def action_enter(self) -> None:
        if self.focused is self.years and self.years.key:
            await self.action_general(self.years.key[1])
        else:
            await self.action_skills(False)

    async def action_develop(self) -> None:
        next_level(self.state, self.character)
        await self.app.ask(Development(self.seat, self.character))

    async def action_skills(self, backwards: bool) -> None:
        pace_of(self.state, self.character), dp_of(self.state, self.character)
        await self.app.ask(SkillCourse(self.seat, self.character, backwards))

    async def action_general(self, level: int | None = None) -> None:
        pace_of(self.state, self.character)
        await self.app.ask(GeneralForm(self.seat, self.character, level))

    async def action_adjust(self) -> None:
        await self.app.ask(CommandForm(*adjustment(self.seat, self.character), None))

    def action_mission(self) -> None:
        self.app.do(SendOnMission(self.character))

    async def action_leave(self) -> None:
        command, course = LeaveCourse(self.character), course_of(self.state, self.character)
        shown, stakes = self.seat.preview(command), at_stake(self.state, self.character, course)
        if await confirmed(self.app, "Leave it today?", FORFEIT if course.holds_life else BREAK_OFF, *stakes):
            await self.app.perform(command, shown)

    async def action_finish(self) -> None:
        today = self.state.day
        days = min(MAX_DAYS, courses.days_left(course_of(self.state, self.character), today))
        text = f"Advance {count(days, 'day')}, to {self.state.calendar.show(today + days)}?"
        if await confirmed(self.app, text, "Advance", "The days pass for the whole campaign."):
            if self.state.day != today:
                raise Refused("The calendar moved while this was open. Press the key again.")
            await self.app.perform(AdvanceDays(days))
