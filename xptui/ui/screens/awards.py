"""The wizard that ends a run."""

from copy import deepcopy

from textual.app import ComposeResult

from xptui.common.refusal import Refused
from xptui.core.question import Changed
from xptui.core.seat import Preview
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.awards import Draft, RunAwards
from xptui.core.views.fields import Field
from xptui.core.views.ledger_lines import preview_lines
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow, in_background
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.page import Page
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed


class Wizard(Page):
    DEFAULT_CSS = stylesheet("awards")
    AUTO_FOCUS = ""
    BINDINGS = keys(
        "awards",
        ("enter", "next", "next", "Go on to the next field or step, or confirm the review"),
        ("ctrl+s", "save", "", "Confirm this step, from any field"),
        ("escape", "back", "back", "Go back a step. What was entered is kept"),
        ("ctrl+r", "discard", "start again", "Throw the draft away"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.breadcrumbs = Prose(id="trail")
        self.intro = Prose(id="intro")
        self.review = Prose(id="review", focusable=True)
        self.panel = Panel(self.intro, self.review, id="step", classes="panel")
        self.aside = Prose(id="aside", classes="panel", title="Rules")
        self.fields: Fields | None = None
        self.draft = Draft(0)
        self._agreed: Preview | None = None

    def body(self) -> ComposeResult:
        yield self.breadcrumbs
        yield Panel(self.panel, self.aside, id="body")

    @property
    def awards(self) -> RunAwards:
        return RunAwards(self.state, self.draft)

    @property
    def RULES(self) -> tuple[tuple[str, str], ...]:  # type: ignore[override]
        return tuple(rule for step in self.awards.steps for rule in step.rules)

    def show(self, state: State) -> None:
        if self.draft.run != state.run:
            self.draft = Draft.kept(self.seat)
            self._open_step()
        elif self.awards.step is None:
            self._show_review()
        elif not self.fields or list(self.fields.fields.values()) != self._fields_if_changed():
            self._open_step()

    def on_screen_resume(self) -> None:
        self.seat.show_turn(Turn(f"The GM is making the awards for run {self.state.run}"))

    def _fields_if_changed(self) -> list[Field]:
        """The step's fields as they would be made now. A `note` is a new function each time, and does not count."""
        assert self.fields is not None
        old, fields = self.fields.fields, self.awards.fields()
        return [f._replace(note=old[f.key].note, total=old[f.key].total) if f.key in old else f for f in fields]

    @flow
    async def _open_step(self) -> None:
        awards, state = self.awards, self.state
        steps = awards.steps
        place = self.draft.step = min(self.draft.step, len(steps))
        self.breadcrumbs.show([awards.breadcrumbs()])
        self.panel.border_title = content(f"End of run {state.run}: {awards.titles[place]}")
        rules = (steps[place] if place < len(steps) else steps[0]).rules
        self.aside.show(line for heading, text in rules for line in (look.strong(heading), look.muted(text), ""))
        fields = awards.fields()
        old, self.fields = self.fields, Fields(fields, self.draft.values) if fields else None
        with self.app.batch_update():
            self.review.display = self.fields is None
            self.set_focus(None if self.fields else self.review)
            if old:
                await old.remove()
            if self.fields:
                await self.panel.mount(self.fields)
                self.fields.focus_first()
                self._show_lately(self.fields)
            self.intro.show(awards.intro())
            if place == len(steps):
                self._agreed = self._show_review()
            else:
                self.review.show([])

    def _show_lately(self, fields: Fields) -> None:
        awards, seat = RunAwards(self.state, deepcopy(self.draft)), self.seat

        def show(found: dict[str, look.Text] | Refused) -> None:
            if not isinstance(found, Refused):
                fields.put_beside(found)

        in_background(self, lambda: awards.lately(seat), show)

    def _show_review(self) -> Preview | None:
        try:
            preview = self.seat.preview(self.awards.command())
        except Refused as refusal:
            self.review.show([look.error(refusal)])
            return None
        self.review.show(preview_lines(preview), keep_place=True)
        return preview

    def on_fields_edited(self, message: Fields.Edited) -> None:
        fields = message.fields
        for key, value in fields.values.items():
            if value != fields.fields[key].value or key in self.draft.values:
                self.draft.values[key] = value
        self.draft.keep(self.seat)

    def show_refusal(self, refusal: Refused) -> None:
        if not (self.fields and self.fields.show_refusal(refusal)):
            super().show_refusal(refusal)

    def _turn_to(self, step: int) -> None:
        self.draft.step = step
        self.draft.keep(self.seat)
        self.app.say("")
        self._open_step()

    async def action_next(self) -> None:
        if not (self.fields and self.fields.go_on()):
            await self.action_save()

    async def action_save(self) -> None:
        if self.awards.step is None:
            await self._confirm(self.awards)
        elif not (self.fields and self.fields.go_to_blank()):
            self.seat.preview(self.awards.command())
            self._turn_to(self.draft.step + 1)

    async def _confirm(self, awards: RunAwards) -> None:
        try:
            outcome = await self.app.perform(awards.command(), self._agreed)
        except Changed:
            self._agreed = self._show_review()
            raise
        if outcome:
            # The draft is left in place, at its review: undoing the awards brings back what was entered.
            self.app.chosen = None
            self.app.go(next(filter(None, (step.next_tab(outcome.after) for step in awards.steps)), "roster"))

    def action_back(self) -> None:
        if self.draft.step:
            self._turn_to(self.draft.step - 1)
        else:
            super().action_back()

    async def action_discard(self) -> None:
        if await confirmed(self.app, "Throw away all that was entered for this run?", "Yes, start again"):
            self.draft = Draft(self.state.run)
            self._turn_to(0)
