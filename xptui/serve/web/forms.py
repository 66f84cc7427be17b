"""A page's form, with what has been typed in it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from xptui.common.refusal import Refused, require
from xptui.core.views import look
from xptui.core.views.fields import Field, ticked
from xptui.serve.web.page import Form, Page, digest


class Input(NamedTuple):
    field: Field
    typed: str
    chosen: tuple[str, ...]
    note: look.Text
    problem: str


class FilledForm:
    def __init__(self, page: Page, form: Form) -> None:
        self.page, self.form, self.view = page, form, form.view
        posted = page.posted
        self.typed = {
            each.key: posted.get(f"f-{each.key}", "") if posted else each.to_type(each.value)
            for each in self.view.fields
        }
        self.values = {each.key: each.read(self.typed[each.key]) for each in self.view.fields}
        self.preview: list[look.Text] = []
        self.shown = ""
        self.refusal: Refused | None = None

    def submit(self) -> None:
        result = self._read()
        if self.form.take:
            self.form.take(result)
        else:
            self.page.perform(result)

    def show(self, refusal: Refused | None) -> None:
        """Work out the preview. A refusal is shown at its field, if it names one."""
        self.refusal = refusal
        try:
            result = self._read()
            if not self.form.take:
                preview = self.page.seat.preview(result)
                self.preview, self.shown = list(self.form.explain(preview)), digest(preview.lines)
        except Refused as cause:
            unfilled = cause.field in self.values and not self.values[cause.field]
            self.preview = [] if unfilled or str(cause) == str(refusal) else [look.warn(str(cause))]

    @property
    def inputs(self) -> Iterator[Input]:
        for field in self.view.fields:
            typed, refusal = self.typed[field.key], self.refusal
            problem = str(refusal) if refusal and refusal.field == field.key else ""
            yield Input(field, typed, ticked(typed), self._note(field), problem)

    @property
    def problem(self) -> str:
        return str(self.refusal) if self.refusal and self.refusal.field not in self.values else ""

    def _read(self) -> Any:
        """A view trusts a choice to be one of its options, which a browser's need not be."""
        for field in self.view.fields:
            value = self.values[field.key]
            chosen = set(ticked(value) if field.many else [value])
            require(field.options is None or chosen <= field.options.keys(), "Choose one of these.", field.key)
        return self.view.read(self.values)

    def _note(self, field: Field) -> look.Text:
        try:
            return field.total(self.values) if field.total else field.note(self.values[field.key]) if field.note else ""
        except Refused:
            return ""
