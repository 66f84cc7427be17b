"""Dialogs of fields."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult
from textual.timer import Timer

from xptui.common.refusal import Refused
from xptui.core.command import Command
from xptui.core.question import Changed
from xptui.core.seat import Outcome, Preview
from xptui.core.views import look
from xptui.core.views.fields import Field, Values
from xptui.core.views.ledger_lines import preview_lines
from xptui.ui.bindings import keys
from xptui.ui.flow import in_background
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.fields import Fields
from xptui.ui.widgets.prose import Prose

T = TypeVar("T")

_SLOW_SECONDS = 0.25


class Form(Dialog[T]):
    """Closes with what `read` makes of the values. If that raises `Refused`, all that was typed stays."""

    BINDINGS = keys(
        "form",
        ("enter", "confirm", "go on", "Go from a field that was just typed in to the next, or else confirm"),
        ("ctrl+s", "save", "confirm", "Confirm, from any field"),
    )
    AUTO_FOCUS = ""

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        read: Callable[[Values], T],
        intro: Iterable[look.Text] = (),
        across: int = 1,
    ) -> None:
        super().__init__(title)
        self.fields = Fields(fields, across=across)
        self.read = read
        self.intro = tuple(intro)

    def body(self) -> ComposeResult:
        if self.intro:
            yield Prose(*self.intro, classes="intro")
        yield self.fields

    def on_mount(self) -> None:
        self.focus_first()

    def focus_first(self) -> None:
        self.fields.focus_first()

    def on_fields_edited(self) -> None:
        self.show_refusal(None)

    def show_refusal(self, refusal: Refused | None) -> None:
        super().show_refusal(None if refusal and self.fields.show_refusal(refusal) else refusal)

    async def finish(self) -> T | None:
        return self.read(self.fields.values)

    async def action_confirm(self) -> None:
        if not self.fields.go_on():
            await self.action_save()

    async def action_save(self) -> None:
        if not self.fields.go_to_blank() and (result := await self.finish()) is not None:
            self.close(result)


class SavingForm(Form[T]):
    """Its `read` writes to the disk, and so may have to wait."""

    async def finish(self) -> T | None:
        return await self.app.patiently(partial(self.read, self.fields.values))


class CommandForm(Form[Outcome]):
    """Builds a command from the values, previews it as they are typed, and closes once it is saved.

    `explain` words the preview. Pass None for a command that rolls dice, whose preview would not be what happens.
    """

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        build: Callable[[Values], Command],
        intro: Iterable[look.Text] = (),
        explain: Callable[[Preview], Iterable[look.Text]] | None = preview_lines,
        across: int = 1,
    ) -> None:
        super().__init__(title, fields, build, intro, across)  # type: ignore[arg-type]
        self.build = build
        self.explain = explain
        self.preview = Prose(classes="preview")
        self._slow: Timer | None = None
        self._shown: tuple[Command, Preview] | None = None
        self._refused = self._previews_refusal = False
        """Whether a refusal is shown as an error, and whether the preview has one. It is said only once."""

    def body(self) -> ComposeResult:
        yield from super().body()
        if self.explain:
            yield self.preview

    def on_mount(self) -> None:
        self.update_preview()

    def on_fields_edited(self) -> None:
        self.update_preview()

    def show_refusal(self, refusal: Refused | None) -> None:
        super().show_refusal(refusal)
        self._refused = refusal is not None
        if refusal and self._previews_refusal:
            self.preview.show([])

    def follow(self) -> None:
        """The figures follow the campaign, but figures that changed unasked must be confirmed twice."""
        self.update_preview(agreed=False)

    def update_preview(self, agreed: bool = True) -> None:
        """Preview the command again. A subclass calls it when something beside the fields has changed."""
        if not (explain := self.explain):
            return
        values, seat = self.fields.values, self.app.seat
        if self._slow:
            self._slow.stop()
        slow = self._slow = self.set_timer(_SLOW_SECONDS, lambda: self.preview.show([look.info("Working…")]))

        def work() -> tuple[Command, Preview]:
            return (command := self.build(values)), seat.preview(command)

        def show(result: tuple[Command, Preview] | Refused) -> None:
            slow.stop()
            self._previews_refusal = isinstance(result, Refused)
            if isinstance(result, Refused):
                blank = result.field in values and not values[result.field]
                self.preview.show([] if blank or self._refused else [look.muted(str(result))])
            else:
                self.preview.show(explain(result[1]))
                self._shown = result if agreed else self._shown

        in_background(self, work, show)

    async def finish(self) -> Outcome | None:
        command = self.build(self.fields.values)
        shown = self._shown[1] if self._shown and self._shown[0] == command else None
        try:
            return await self.app.perform(command, shown)
        except Changed:
            self.update_preview()
            raise
