"""What a system puts on the timeline."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from xptui.core.command import Command
from xptui.core.spans import Span
from xptui.core.views.styled import Text

Mark = Literal["off", "teaching", "missed", "lesson", "course", "danger", "resting", "away", "hurt", "limit", "goal"]
"""What one day of a bar is. Where several fall in one cell, the last of these shows."""


class Bar(NamedTuple):
    """Something that takes up one character's days."""

    character: str
    span: Span
    """As it is planned."""
    label: str
    marks: Mapping[int, Mark]
    """By day, for the days on which it is expected to run."""
    details: Sequence[Text]
    """The first line names it among the character's others."""
    item: object = None
    """What it stands for, to its system."""
    moved: Callable[[Span], Command] | None = None
    """The command that gives it other days."""
    removal: Command | None = None
    system: str | None = None
    """The timeline fills this in."""


class Spot(NamedTuple):
    """Where the timeline's cursor is."""

    character: str
    day: int
