"""End a run: who was there, each system's awards, a review, and one entry."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from textual.app import ComposeResult
from textual.widget import Widget

from xptui.common.numbers import exact
from xptui.common.refusal import Refused, require
from xptui.core.calendar import EndRun
from xptui.core.command import Command
from xptui.core.question import Changed
from xptui.core.seat import Preview
from xptui.core.sharing.live_turn import Turn
from xptui.core.state import Character, State
from xptui.core.views import look
from xptui.core.views.fields import Field, Values, ticked
from xptui.core.views.ledger_lines import preview_lines
from xptui.core.views.registry import SYSTEM_VIEWS
from xptui.core.views.styled import Styled
from xptui.core.views.wizard_step import Step
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.flow import flow
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.page import NO_PARTY, Page
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.question import confirmed

_RUNS_KEPT = 8
"""The drafts of so many runs are kept, so that undoing one's awards brings back what was entered."""


class Draft(Struct):
    run: int
    step: int = 0
    values: dict[str, str] = {}


class Attendance(Step):
    title = "Run"
    rules = (
        ("Attendance", "Only those who were there get the run's awards."),
        ("One entry", "Nothing is written until the review is confirmed. One undo takes all the awards back."),
        ("Drafts", "What you enter is kept if you go back, leave the screen or quit."),
    )

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[look.Text]:
        return [f"Who was at run {state.run}?"]

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        party = {each.id: f"{each.name} ({each.player})" if each.player else each.name for each in state.party}
        return [
            Field("present", "Present", ",".join(each.id for each in state.present), options=party, many=True),
            Field("hours", "Hours played", "5"),
        ]

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        return ()


class Wizard(Page):
    DEFAULT_CSS = stylesheet("awards")
    AUTO_FOCUS = ""
    BINDINGS = keys(
        "awards",
        ("enter", "next", "next", "Go on to the next step, or confirm the review"),
        ("escape", "back", "back", "Go back a step. What was entered is kept"),
        ("ctrl+r", "discard", "start again", "Throw the draft away"),
    )

    def __init__(self) -> None:
        super().__init__()
        self.trail = Prose(id="trail")
        self.intro = Prose(id="intro")
        self.review = Prose(id="review")
        self.review.can_focus = True
        self.panel = Widget(self.intro, self.review, id="step", classes="panel")
        self.aside = Prose(id="aside", classes="panel", title="Rules")
        self.fields: Fields | None = None
        self.draft = Draft(0)
        self._agreed: Preview | None = None

    def body(self) -> ComposeResult:
        yield self.trail
        yield Widget(self.panel, self.aside, id="body")

    @property
    def steps(self) -> list[Step]:
        state = self.state
        return [
            Attendance(),
            *(s for key in state.systems if state.in_play(key) for s in SYSTEM_VIEWS(key).award_steps()),
        ]

    @property
    def RULES(self) -> tuple[tuple[str, str], ...]:  # type: ignore[override]
        return tuple(rule for step in self.steps for rule in step.rules)

    def show(self, state: State) -> None:
        if self.draft.run != state.run:
            kept = self.seat.draft(_note(state.run), Draft)
            self.draft = kept if kept and kept.run == state.run else Draft(state.run)
            self._open_step()
        elif self.draft.step >= len(self.steps):
            self._show_review()
        elif not self.fields or list(self.fields.fields.values()) != self._fields_if_changed():
            self._open_step()

    def on_screen_resume(self) -> None:
        self.seat.show_turn(Turn(f"The GM is making the awards for run {self.state.run}"))

    def _fields_if_changed(self) -> list[Field]:
        """The step's fields as they would be made now. A `note` is a new function each time, and does not count."""
        assert self.fields is not None
        old = self.fields.fields
        fields = self.steps[self.draft.step].fields(self.state, self._present(self._values()))
        return [f._replace(note=old[f.key].note, total=old[f.key].total) if f.key in old else f for f in fields]

    def _values(self) -> dict[str, str]:
        """What was entered, over each field's default."""
        state, entered = self.state, self.draft.values
        values: dict[str, str] = {}
        for step in self.steps:
            values |= {f.key: entered.get(f.key, f.value) for f in step.fields(state, self._present(values))}
        return values

    def _present(self, values: Values) -> list[Character]:
        return [each for each in self.state.party if each.id in ticked(values.get("present", ""))]

    def _command(self, steps: Sequence[Step]) -> EndRun:
        values, state = self._values(), self.state
        require(state.party, NO_PARTY)
        present = self._present(values)
        hours = exact(values["hours"], "The length of a run, in hours,", Fraction(1, 4), 24, "hours")
        awards = tuple(award for step in steps for award in step.awards(values, state, present))
        return EndRun(self.draft.run, tuple(each.id for each in present), hours, awards)

    @flow
    async def _open_step(self) -> None:
        steps, state = self.steps, self.state
        place = self.draft.step = min(self.draft.step, len(steps))
        titles = [*(step.title for step in steps), "Review"]
        self.trail.show(
            [look.join(*(_crumb(title, at - place) for at, title in enumerate(titles)), gap=look.muted(" › "))]
        )
        self.panel.border_title = content(f"End of run {state.run}: {titles[place]}")
        rules = (steps[place] if place < len(steps) else steps[0]).rules
        self.aside.show(line for heading, text in rules for line in (look.strong(heading), look.muted(text), ""))
        present = self._present(self._values())
        fields = steps[place].fields(state, present) if place < len(steps) and state.party else ()
        old, self.fields = self.fields, Fields(fields, self.draft.values) if fields else None
        with self.app.batch_update():
            self.review.display = self.fields is None
            self.set_focus(None if self.fields else self.review)
            if old:
                await old.remove()
            if self.fields:
                await self.panel.mount(self.fields)
                self.fields.focus_first()
            if place == len(steps):
                self.intro.show(["Nothing is written until you press Enter."])
                self._agreed = self._show_review()
            else:
                self.review.show([])
                empty = [look.muted(NO_PARTY)]
                self.intro.show(steps[place].intro(state, present) if state.party else empty)

    def _show_review(self) -> Preview | None:
        try:
            preview = self.seat.preview(self._command(self.steps))
        except Refused as refusal:
            self.review.show([look.bad(f"✗ {refusal}")])
            return None
        self.review.show(preview_lines(preview), keep_place=True)
        return preview

    def on_fields_edited(self, message: Fields.Edited) -> None:
        fields = message.fields
        for key, value in fields.values.items():
            if value != fields.fields[key].value or key in self.draft.values:
                self.draft.values[key] = value
        self.seat.keep_draft(_note(self.draft.run), self.draft)

    def complain(self, refusal: Refused) -> None:
        if not (self.fields and self.fields.complain(refusal)):
            super().complain(refusal)

    def _turn_to(self, step: int) -> None:
        self.draft.step = step
        self.seat.keep_draft(_note(self.draft.run), self.draft)
        self.app.say("")
        self._open_step()

    @flow
    async def action_next(self) -> None:
        steps, place = self.steps, self.draft.step
        if place >= len(steps):
            await self._confirm(steps)
        elif not (self.fields and self.fields.go_on()):
            self.seat.preview(self._command(steps[: place + 1]))
            self._turn_to(place + 1)

    async def _confirm(self, steps: Sequence[Step]) -> None:
        try:
            outcome = await self.app.perform(self._command(steps), self._agreed)
        except Changed:
            self._agreed = self._show_review()
            raise
        if outcome:
            # The draft is left in place, at its review: undoing the awards brings back what was entered.
            self.app.chosen = None
            self.app.go(next(filter(None, (step.next_tab(outcome.after) for step in steps)), "roster"))

    def action_back(self) -> None:
        if self.draft.step:
            self._turn_to(self.draft.step - 1)
        else:
            super().action_back()

    @flow
    async def action_discard(self) -> None:
        if await confirmed(self.app, "Throw away all that was entered for this run?", "Yes, start again"):
            self.draft = Draft(self.state.run)
            self._turn_to(0)


def _note(run: int) -> str:
    return f"awards-{run % _RUNS_KEPT}"


def _crumb(title: str, ahead: int) -> Styled:
    title = look.glued(title)
    if ahead < 0:
        return look.good(look.glued(f"✓ {title}"))
    return look.muted(title) if ahead else look.accent(look.glued(f"● {title}"))
