"""Labelled fields to type in, choose and tick."""

from collections.abc import Mapping, Sequence
from functools import partial

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from xptui.common.refusal import Refused, require
from xptui.common.signed import is_signed
from xptui.core.views import look
from xptui.core.views.fields import Field, Values, before_and_after
from xptui.core.views.lists import PHONE
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.choosers import Checklist, Chooser, Chosen
from xptui.ui.widgets.entry import TextEntry
from xptui.ui.widgets.prose import Prose


class _Message(Prose):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """A grid measures a row by one column, and this spans them all."""
        return super().get_content_height(container, viewport, max(width, container.width - 2))


class Fields(Widget, inherit_bindings=False):
    DEFAULT_CSS = stylesheet("fields")
    BINDINGS = [Binding("up", "app.focus_previous", show=False), Binding("down", "app.focus_next", show=False)]

    class Edited(Message):
        def __init__(self, fields: "Fields") -> None:
            super().__init__()
            self.fields = fields

    def __init__(self, fields: Sequence[Field], values: Values | None = None, across: int = 1) -> None:
        super().__init__()
        self.fields = {field.key: field for field in fields}
        self.inputs = {field.key: _input(field, (values or {}).get(field.key, field.value)) for field in fields}
        self._labels = {field.key: Prose(field.label, classes="label") for field in fields}
        self._phone = self.app.size.width < PHONE
        """Then each field has a row to itself, and its note is below it."""
        note = partial(_Message, classes="message") if self._phone else partial(Prose, classes="note")
        self._notes = {f.key: note() for f in fields if (f.note or f.total) and across == 1}
        self._message = _Message(classes="message")
        self._refused: str | None = None
        self._beside: Mapping[str, look.Text] = {}
        self._across = across = 1 if self._phone else across
        self._before = {field.key: field.value for field in fields}
        self._last = self.values
        lists = (at for at in range(0, len(fields) - 1, 2) if fields[at].many and across == 2)
        self._list_at = next(lists, None)
        """In two columns, all that follows a list on the left stands beside it."""
        end = len(fields) if self._list_at is None else self._list_at + 1
        stacks = [[*fields[at:end:across], *(fields[end:] if at else ())] for at in range(across)]
        widths = [min(28, max(len(f.label) for f in stack or fields) + 3) for stack in stacks]
        typed = max(field.width for field in fields)
        columns = f"{widths[0]} {typed} 1fr" if across == 1 else " ".join(f"{width} 1fr" for width in widths)
        self.styles.grid_columns = f"{min(widths[0], self.app.size.width // 2)} 1fr" if self._phone else columns
        span = 3 if across == 1 and not self._phone else 2 * across
        self.styles.grid_size_columns = self._message.styles.column_span = span

    def compose(self) -> ComposeResult:
        for key, widget in self.inputs.items():
            yield self._labels[key]
            yield widget
            if key in self._notes:
                self._notes[key].styles.column_span = 2 if self._phone else 1
                yield self._notes[key]
            elif self._across == 1 and not self._phone:
                widget.styles.column_span = 2
        if not self._flow_beside_a_list() and (left := -len(self.inputs) % self._across):
            filler = Prose()
            filler.styles.column_span = 2 * left
            yield filler
        yield self._message
        self._annotate()

    def _flow_beside_a_list(self) -> bool:
        if self._list_at is not None:
            key, rows = list(self.fields)[self._list_at], len(self.fields) - self._list_at - 1
            self._labels[key].styles.row_span = self.inputs[key].styles.row_span = rows
            self.inputs[key].styles.height = "100%"
        return self._list_at is not None

    @property
    def values(self) -> dict[str, str]:
        return {key: self.fields[key].read(widget.value, self._before[key]) for key, widget in self.inputs.items()}

    @property
    def edited(self) -> dict[str, str]:
        """The values of the fields whose text is not what they began with."""
        began = {key: field.to_type(field.value) for key, field in self.fields.items()}
        return {key: value for key, value in self.values.items() if self.inputs[key].value.strip() != began[key]}

    def count_from(self, values: Values) -> None:
        """Someone else has changed what the fields stand for, so a signed number now changes these."""
        self._before |= values
        self._label()

    def check_choices(self) -> None:
        for key, widget in self.inputs.items():
            unmatched = isinstance(widget, Chooser) and widget.unmatched
            require(not unmatched, "Type the start of one of the choices, or step through them with ← and →.", key)

    @property
    def focused_key(self) -> str | None:
        return next((key for key, widget in self.inputs.items() if widget is self.screen.focused), None)

    def focus_first(self) -> None:
        """The first field that must be filled in, or else the very first."""
        self.screen.set_focus(self.inputs[self._first_blank() or next(iter(self.inputs))])

    def go_on(self) -> bool:
        """What Enter does: go from a field that was just typed in to the next. False if it is time to confirm."""
        here, keys = self.focused_key, list(self.inputs)
        if here and here != keys[-1] and self.inputs[here].touched and not self.fields[here].confirms:
            self.check_choices()
            self.screen.set_focus(self.inputs[keys[keys.index(here) + 1]])
            return True
        return self.go_to_blank()

    def go_to_blank(self) -> bool:
        """Go to a needed field that is still blank. False if there is no other."""
        self.check_choices()
        to = self._first_blank()
        if to is None or to == self.focused_key:
            return False
        self.screen.set_focus(self.inputs[to])
        return True

    def show_refusal(self, refusal: Refused) -> bool:
        """Show a refusal at its field. False if it is not about one of these."""
        if refusal.field not in self.inputs:
            return False
        self._refused, self._last = refusal.field, self.values
        self.screen.set_focus(self.inputs[refusal.field])
        if self._across == 1:
            self.move_child(self._message, after=self._notes.get(refusal.field, self.inputs[refusal.field]))
        self._message.show([look.error(refusal)])
        if (note := self._notes.get(refusal.field)) and str(self._note(refusal.field)) == str(refusal):
            note.show([])
        self._label()
        return True

    @on(Input.Changed)
    @on(Chosen)
    def _edited(self, message: Message) -> None:
        message.stop()
        differs = self.values != self._last
        if self._refused and (differs or isinstance(message, Chosen)):
            self._refused = None
            self.move_child(self._message, after=self.children[-1])
        self._label()
        if differs:
            self._last = self.values
            self._annotate()
            self.post_message(self.Edited(self))

    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _label(self) -> None:
        focused = self.focused_key
        for key, label in self._labels.items():
            text = self.fields[key].label
            mark, style = ("✗", look.bad) if key == self._refused else ("›", look.accent)
            shown = style(f"{mark} {text}") if key in (focused, self._refused) else look.muted(f"  {text}")
            if label.text != (shown,):
                label.show([shown.truncate(27, ellipsis=True)])
        if not self._refused:
            hints = any(field.hint for field in self.fields.values())
            meant = self._note(focused) if focused and self._across > 1 else ""
            line = self._changes() or meant or look.muted(self.fields[focused].hint if focused else "")
            if self._message.text != (lines := (line,) if hints or line else ()):
                self._message.show(lines)

    def _changes(self) -> look.Text:
        """What each signed number comes to."""
        signed = {key for key, widget in self.inputs.items() if self._before[key] and is_signed(widget.value)}
        changes = (
            before_and_after(self.fields[key].label, self._before[key], value)
            for key, value in (self.edited if signed else {}).items()
            if key in signed and self.fields[key].change
        )
        return look.join(*changes, gap="  ")

    def on_click(self, event: events.Click) -> None:
        for key, widget in self.inputs.items():
            if event.widget in (self._labels[key], self._notes.get(key)):
                self.screen.set_focus(widget)

    def on_mount(self) -> None:
        self._label()

    def put_beside(self, texts: Mapping[str, look.Text]) -> None:
        """By the field's key, ahead of its note."""
        self._beside = texts
        self._annotate()

    def _annotate(self) -> None:
        for key, widget in self._notes.items():
            note = look.join(self._beside.get(key, ""), self._note(key), gap=" ")
            widget.show([note] if note else [])

    def _note(self, key: str) -> look.Text:
        note, total, values = self.fields[key].note, self.fields[key].total, self.values
        try:
            return look.info(note(values[key]) if note else total(values) if total else "")
        except Refused:
            return ""

    def _first_blank(self) -> str | None:
        return next((key for key, value in self.values.items() if self.fields[key].needed and not value), None)


def _input(field: Field, value: str) -> TextEntry | Chooser | Checklist:
    if field.options is None:
        return TextEntry(field.to_type(value), field.placeholder, suggest=field.suggest)
    return (Checklist if field.many else Chooser)(field.options, value)
