"""One page of the award wizard."""

from collections.abc import Sequence

from xptui.core.command import Command
from xptui.core.state import Character, State
from xptui.core.views.fields import Field, Values
from xptui.core.views.help import Rules
from xptui.core.views.look import Text


class Step:
    """The values of all steps share one dict, which is the draft, so a field's key must be unique among them.

    A field with a note, whose key ends in `.` and a character's id, has that character's recent awards beside it.
    """

    title: str
    """A word or two for the list of steps."""
    rules: Rules = ()
    award = ""
    """The kind of award that its fields give, if the system has several."""
    with_departed = False
    """Whether `present` includes those who died or left in the run."""

    def intro(self, state: State, present: Sequence[Character]) -> Sequence[Text]:
        return ()

    def fields(self, state: State, present: Sequence[Character]) -> Sequence[Field]:
        raise NotImplementedError

    def awards(self, values: Values, state: State, present: Sequence[Character]) -> Sequence[Command]:
        """Its part of `EndRun`, from the values of this step and those before it. It may raise `Refused`."""
        raise NotImplementedError

    def next_tab(self, state: State) -> str | None:
        """Where to go once the awards are made, if it has something waiting."""
        return None
