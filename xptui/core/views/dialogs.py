"""What a dialog asks for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from xptui.core.views.fields import Field, Values
from xptui.core.views.lists import Column
from xptui.core.views.styled import Text

T = TypeVar("T")


class FormView(NamedTuple, Generic[T]):
    title: str
    fields: Sequence[Field]
    read: Callable[[Values], T]
    """Makes the values into a command or the like. It may raise `Refused`."""
    intro: Sequence[Text] = ()


class PickView(NamedTuple, Generic[T]):
    """One of many is to be chosen."""

    title: str
    options: Mapping[T, Sequence[Text]]
    columns: Sequence[Column] = ()
    at: T | None = None
    """The one that is proposed."""
