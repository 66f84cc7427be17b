"""Choosing a skill course, with its quote worked out as the ranks are typed."""

from collections.abc import Iterator

from msgspec import structs
from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common import text
from xptui.common.numbers import whole
from xptui.common.refusal import Refused, require
from xptui.core.seat import Outcome, Preview, Seat
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.systems.spacemaster.commands.courses import Study, TrainSkills
from xptui.systems.spacemaster.rules.costs import MAX_RANKS, read_cost
from xptui.systems.spacemaster.screens.ranks import RanksGrid
from xptui.systems.spacemaster.sheet_form import read_specialty
from xptui.systems.spacemaster.state import SpaceMaster
from xptui.systems.spacemaster.state.quotes import pace_of, study_days_in
from xptui.systems.spacemaster.views import help
from xptui.systems.spacemaster.views.quote import quote_lines, read_free
from xptui.ui.bindings import keys
from xptui.ui.flow import flow
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm, Form
from xptui.ui.widgets.pick import Pick

_UNNAMED = "to be named"
"""Stands in for a specialty in the quote, which does not depend on it. Enter asks for the real one."""


class SkillCourse(CommandForm):
    DEFAULT_CSS = stylesheet("skill_course")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]
    BINDINGS = keys(
        "skill_course",
        ("enter", "confirm", "enrol", "Enrol, or go from the days free to the skills"),
        ("w", "free", "days free", "Work backwards from the days that are free"),
        ("n", "new", "new", "Add a skill that is not on the sheet"),
        ("e", "edit", "cost", "Give this skill its cost, or a specialty"),
        ("slash", "find", "find", "Find a skill by part of its name"),
    )
    RULES = help.SKILLS

    def __init__(self, seat: Seat, character: str, backwards: bool = False) -> None:
        self.seat, self.character, self.backwards = seat, character, backwards
        free = Field("free", "Days free", placeholder="any", note=self._holding)
        super().__init__(f"Skill course for {seat.state.name_of(character)}", [free], self._command, (), self._explain)
        self.add_class("-large")
        self.grid = RanksGrid(seat, character)

    def body(self) -> ComposeResult:
        yield self.fields
        yield Widget(self.grid, self.preview, id="choice")

    def focus_first(self) -> None:
        self.set_focus(self.fields.inputs["free"] if self.backwards else self.grid)

    def follow(self) -> None:
        self._fit()
        super().follow()

    def on_fields_edited(self) -> None:
        self._fit()

    def on_ranks_grid_edited(self) -> None:
        self.complain(None)
        self.requote()

    def _fit(self) -> None:
        try:
            self.grid.study_days = study_days_in(self.seat.state, read_free(self.fields.values["free"]))
        except Refused:
            self.grid.study_days = None
        self.grid.redraw()

    def _holding(self, free: str) -> str:
        if not free:
            return "Give them to see how many ranks fit"
        days = study_days_in(self.seat.state, read_free(free))
        xp = pace_of(self.seat.state, self.character).xp_in(days)
        return f"{text.count(days, 'study day')}: the ranks below, or {xp:,} XP"

    @property
    def _needs_specialty(self) -> bool:
        return SpaceMaster.of(self.seat.state).rules.specialty == "required"

    def _command(self, values: Values) -> TrainSkills:
        if values["free"]:
            read_free(values["free"])
        chosen = [each for each in self.grid.studies.values() if each.ranks]
        require(chosen, "Move to a skill and type the ranks to gain. A course may hold several skills.")
        if self._needs_specialty:
            chosen = [structs.replace(each, specialty=each.specialty or _UNNAMED) for each in chosen]
        return TrainSkills(self.character, tuple(chosen))

    def _explain(self, preview: Preview) -> Iterator[look.Text]:
        return quote_lines(preview, self.character, self.fields.values["free"])

    async def finish(self) -> Outcome | None:
        if self.focused is not self.grid:
            if free := self.fields.values["free"]:
                read_free(free)
            self.set_focus(self.grid)
            return None
        for key, study in self.grid.studies.items():
            if study.ranks and (not self.grid.skill(key).cost or (self._needs_specialty and not study.specialty)):
                await self._detail(key)
                return None
        return await super().finish()

    async def _detail(self, key: str | None) -> None:
        """Ask for all that a row needs, or for a new row."""
        skill, study = (self.grid.skill(key), self.grid.study(key)) if key else (None, Study("", 0))
        fields = [] if skill else [Field("skill", "Skill", needed=True)]
        cost = str(skill.cost or "") if skill else ""
        fields += [
            Field("cost", "Cost", cost, needed=True, note=lambda _: "such as 5, 1/2, 1/2/2 or 2/*"),
            Field("ranks", "Ranks to gain", str(study.ranks or ""), needed=True),
            Field(
                "specialty",
                "Specialty",
                study.specialty,
                needed=self._needs_specialty,
                placeholder="one ship or one weapon" + ("" if self._needs_specialty else ", if the ranks are for that"),
                suggest=list(skill.specialties) if skill else (),
            ),
        ]
        form = Form(skill.name if skill else "New skill", fields, lambda values: self._read(key, values))
        if changed := await self.app.ask(form):
            self.grid.put(changed)

    def _read(self, key: str | None, values: Values) -> Study:
        if key is None:
            name = text.name(values["skill"], "skill's name", "skill")
            same = (each for each in self.grid.keys if text.fold(self.grid.skill(each).name) == text.fold(name))
            key = next(same, name)
        cost, ranks = read_cost(values["cost"]), whole(values["ranks"], "The number of ranks", 0, MAX_RANKS, "ranks")
        specialty = read_specialty(values["specialty"]) if values["specialty"] or self._needs_specialty else ""
        return Study(key, ranks, str(cost), specialty)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return bool(self.grid.keys) if action in ("edit", "find") else True

    def action_free(self) -> None:
        self.set_focus(self.fields.inputs["free"])

    @flow
    async def action_new(self) -> None:
        await self._detail(None)

    @flow
    async def action_edit(self) -> None:
        await self._detail(self.grid.key)

    @flow
    async def action_find(self) -> None:
        names = {key: [self.grid.skill(key).name] for key in self.grid.keys}
        if key := await self.app.ask(Pick("Find a skill", names)):
            self.grid.redraw(key)
