"""The forms for general training and for a skill course, each with its quote worked out as it is typed."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs
from textual import events
from textual.app import ComposeResult

from xptui.core.seat import Outcome, Preview, Seat
from xptui.core.views import look
from xptui.systems.spacemaster.commands.courses import Study
from xptui.systems.spacemaster.rules.costs import MAX_RANKS
from xptui.systems.spacemaster.views import help
from xptui.systems.spacemaster.views.forms import GeneralTraining
from xptui.systems.spacemaster.views.quote import quote_lines, read_free
from xptui.systems.spacemaster.views.skill_course import COLUMNS, SkillChoice
from xptui.ui.bindings import keys
from xptui.ui.conditions import Conditional, Conditions
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.form import CommandForm, Form
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.pick import Pick
from xptui.ui.widgets.rows import Rows


def _explain(form: CommandForm, character: str, preview: Preview) -> Iterator[look.Text]:
    return quote_lines(preview, character, form.fields.values["free"])


class GeneralForm(CommandForm):
    RULES = help.GENERAL

    def __init__(self, seat: Seat, character: str, level: int | None) -> None:
        super().__init__(*GeneralTraining(seat, character, level).form, partial(_explain, self, character))


class RanksGrid(Conditional, Rows[str]):
    """Digits type the ranks of the skill under the cursor."""

    BINDINGS = keys(
        "ranks",
        ("right,plus", "more(1)", "", "One rank more. Digits type the number"),
        ("left,minus", "more(-1)", "", "One rank fewer"),
        ("backspace", "delete_digit", "", "Delete the last digit"),
        ("delete", "clear", "", "Take this skill out of the course"),
        ("asterisk", "fill", "most", "As many ranks as fit in the days that are free"),
    )

    def __init__(self, choice: SkillChoice) -> None:
        super().__init__(*COLUMNS, empty="No skills yet. Press n to add one.", across=(2,), id="ranks")
        self.choice = choice
        self._typing_in: str | None = None
        self.redraw()

    def put(self, study: Study) -> None:
        self.choice.put(study)
        self._typing_in = None
        self.redraw(study.skill)
        self.post_message(self.Edited())

    def redraw(self, at: str | None = None) -> None:
        self.show_lazily(self.choice.keys, self.choice.row, at=at)

    @property
    def _ranks(self) -> int:
        return self.choice.study(self.key or "").ranks

    def _set(self, ranks: int) -> None:
        if self.key:
            self.put(structs.replace(self.choice.study(self.key), ranks=max(0, min(ranks, MAX_RANKS))))

    def on_key(self, event: events.Key) -> None:
        if event.character and event.character in "0123456789":
            event.stop()
            typed = self._ranks * 10 + int(event.character)
            self._set(typed if self._typing_in == self.key and typed <= MAX_RANKS else int(event.character))
            self._typing_in = self.key

    def on_rows_moved(self) -> None:
        self._typing_in = None

    def on_rows_clicked(self) -> None:
        self.action_more(1)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "side", self.across, ""
        yield "fill", self.choice.study_days is not None, "Type the days that are free first: press w."

    def action_more(self, ranks: int) -> None:
        self._set(self._ranks + ranks)

    def action_delete_digit(self) -> None:
        self._set(self._ranks // 10)
        self._typing_in = self.key

    def action_clear(self) -> None:
        self._set(0)

    def action_fill(self) -> None:
        self._set(self.choice.most(self.key or "") or 0)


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
        self.choice, self.backwards = SkillChoice(seat, character), backwards
        title = f"Skill course for {seat.state.name_of(character)}"
        super().__init__(title, [self.choice.free], self.choice.command, (), partial(_explain, self, character))
        self.add_class("-large")
        self.grid = RanksGrid(self.choice)

    def body(self) -> ComposeResult:
        yield self.fields
        yield Panel(self.grid, self.preview, id="choice")

    def focus_first(self) -> None:
        self.set_focus(self.fields.inputs["free"] if self.backwards else self.grid)

    def follow(self) -> None:
        self._fit()
        super().follow()

    def on_fields_edited(self) -> None:
        self._fit()

    def on_rows_edited(self) -> None:
        self.show_refusal(None)
        self.update_preview()

    def _fit(self) -> None:
        self.choice.set_free(self.fields.values["free"])
        self.grid.redraw()

    async def finish(self) -> Outcome | None:
        if self.focused is not self.grid:
            if free := self.fields.values["free"]:
                read_free(free, self.app.seat.state)
            self.set_focus(self.grid)
            return None
        if key := self.choice.incomplete():
            await self._detail(key)
            return None
        return await super().finish()

    async def _detail(self, key: str | None) -> None:
        if changed := await self.app.ask(Form(*self.choice.details(key))):
            self.grid.put(changed)

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        yield "edit find", self.grid.keys, "The sheet has no skills. n adds one."

    def action_free(self) -> None:
        self.set_focus(self.fields.inputs["free"])

    async def action_new(self) -> None:
        await self._detail(None)

    async def action_edit(self) -> None:
        await self._detail(self.grid.key)

    async def action_find(self) -> None:
        names = {key: [self.choice.skill(key).name] for key in self.grid.keys}
        if key := await self.app.ask(Pick("Find a skill", names)):
            self.grid.redraw(key)
