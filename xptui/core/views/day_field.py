"""A field in which a day or a span is typed."""

from collections.abc import Callable
from typing import NamedTuple

from xptui.common.text import count
from xptui.core.state import State
from xptui.core.typed_dates import examples, read_day
from xptui.core.views.fields import Field, Values


class DayField(NamedTuple):
    """`field` goes in a form and says beside it which day is meant. `read` gives that day, or refuses at the field."""

    state: Callable[[], State]
    """Asked each time, since days may pass while the form is open."""
    key: str
    label: str
    after: "DayField | None" = None
    """The field in which a span starts, if this one is its last day."""
    counting: bool = False
    """A bare number is so many days."""

    def field(self, value: str = "", placeholder: str = "", needed: bool = False) -> Field:
        hint = f"Such as {examples(self.state(), self.counting)}."
        return Field(
            self.key,
            self.label,
            value,
            hint,
            needed=needed,
            placeholder=placeholder,
            total=self._note,
            width=20,
            change=None,
        )

    def read(self, values: Values) -> int:
        last = self.after is not None
        return read_day(values[self.key], self.state(), self.key, self._since(values), last, self.counting)

    def read_if_given(self, values: Values) -> int | None:
        return self.read(values) if values[self.key] else None

    def _since(self, values: Values) -> int:
        return (self.after and self.after.read_if_given(values)) or self.state().day

    def _note(self, values: Values) -> str:
        day = self.read(values)
        days, shown = day - self._since(values), self.state().calendar.show(day)
        if self.after:
            return f"{shown}: {count(days + 1, 'day')}"
        return f"{shown}, in {count(days, 'day')}" if days else f"{shown}, today"
