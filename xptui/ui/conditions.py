"""When a key applies, and what is said when it does not."""

from collections.abc import Iterable

Conditions = Iterable[tuple[str, object, str]]
"""Each has the names of some actions, whether what they need holds, and what to say if not.

The words are blank where another binding takes the key.
"""

GM_ONLY = "Only the GM can do that."


class Conditional:
    """For a screen or a widget, ahead of its Textual base. A key that does not apply leaves the footer."""

    def conditions(self, parameters: tuple[object, ...]) -> Conditions:
        return ()

    def why_not(self, action: str, parameters: tuple[object, ...] = ()) -> str | None:
        unmet = (why for actions, holds, why in self.conditions(parameters) if not holds and action in actions.split())
        return next(unmet, None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.why_not(action, parameters) is None
