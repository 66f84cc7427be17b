"""A form's fields. Every value is text, so a form's draft is just a dict."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from xptui.common.signed import Change, as_typed, changed_by
from xptui.core.views import look

Values = Mapping[str, str]

YES_NO = {"": "no", "yes": "yes"}
"""Options for a field whose value is true or false."""


class Field(NamedTuple):
    """Typed; or, given `options` by value, chosen; or with `many`, ticked."""

    key: str
    """A `Refused` with this as its field is shown here."""
    label: str
    value: str = ""
    hint: str = ""
    """Shown while the field has the focus."""
    options: Mapping[str, str] | None = None
    many: bool = False
    needed: bool = False
    """While it is blank, Enter comes here and does not confirm."""
    confirms: bool = False
    """Enter confirms from here even after typing, since the fields below are seldom wanted."""
    placeholder: str = ""
    total: Callable[[Values], look.Text] | None = None
    """In place of a `note` that needs the other fields' values too."""
    suggest: Sequence[str] = ()
    """Completions, taken with the right arrow."""
    note: Callable[[str], look.Text] | None = None
    """Says beside the field what its value means. It may raise `Refused`."""
    width: int = 14
    """Of a typed field with a note beside it."""
    change: Change | None = changed_by
    """What a signed number does to the value. None leaves it as typed, for a field that reads signs itself."""

    def to_type(self, value: str) -> str:
        """The text that gives a value."""
        return as_typed(value) if self.change and self.options is None else value

    def read(self, typed: str, before: str | None = None) -> str:
        """The value that a text gives. `before` is what a signed number changes, if no longer the first value."""
        typed = typed.strip()
        if not self.change or self.options is not None:
            return typed
        return self.change(self.value if before is None else before, typed)


def ticked(value: str) -> tuple[str, ...]:
    return tuple(filter(None, value.split(",")))


def ticked_first(options: Mapping[str, str], chosen: Sequence[str]) -> dict[str, str]:
    """So that those which are ticked are in view."""
    return dict(sorted(options.items(), key=lambda each: each[0] not in chosen))


def changed(fields: Sequence[Field], values: Values) -> dict[str, str]:
    """The values that differ from those that the fields began with."""
    return {each.key: values[each.key] for each in fields if values[each.key] != each.value}


def before_and_after(label: str, before: str, after: str) -> look.Text:
    return look.join(look.muted(label), look.info(look.glued(f"{before} → {after}")), gap=look.GLUE)
