"""Fields whose value is chosen, not typed. Like a typed field, each has a `value` that is text."""

from collections.abc import Mapping

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from xptui.common.text import quoted, search
from xptui.core.views import look
from xptui.core.views.lists import Column
from xptui.core.views.styled import Styled
from xptui.ui.bindings import keys
from xptui.ui.drawing import content
from xptui.ui.widgets.panel import Panel
from xptui.ui.widgets.rows import Rows

_GAP = "  "
_PAUSE_SECONDS = 1
"""After so long, a letter that does not go on from the last starts a new search."""


class Chosen(Message):
    """The user changed a chooser's value."""


class Chooser(Panel, can_focus=True, inherit_bindings=False):
    """One of a few options. The arrows and Space step through them, and typing finds one."""

    BINDINGS = keys(
        "choice",
        ("right,space", "step(1)", "change", "Take the next option"),
        ("left", "step(-1)", "", "Take the option before"),
    )

    def __init__(self, options: Mapping[str, str], value: str = "") -> None:
        super().__init__()
        self.options = options
        self.value = value if value in options else next(iter(options), "")
        self.touched = False
        self._typed, self._typed_at = "", 0.0

    @property
    def unmatched(self) -> bool:
        """Whether what is typed names none of the options."""
        return bool(self._typed) and not search(self._typed, self.options.values())

    def offer(self, options: Mapping[str, str], value: str | None = None) -> None:
        self.options = options
        value = self.value if value is None else value
        self.value = value if value in options else next(iter(options), "")
        self.refresh()

    def action_step(self, by: int) -> None:
        if values := list(self.options):
            self._typed = ""
            self._choose(values[(values.index(self.value) + by) % len(values)])

    def on_click(self, event: events.Click) -> None:
        """On the option itself where all are in view, and else on either side of the one that is."""
        x = event.screen_x - self.content_region.x
        if self.unmatched or self._all_options().cell_length > self.size.width:
            self.action_step(-1 if x < len("‹ ") else 1)
            return
        for value, label in self.options.items():
            if (x := x - cell_len(f"● {label}{_GAP}")) < 0:
                self._typed = ""
                self._choose(value)
                return

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return bool(character and (character.isalnum() or (self._typed and character in "'’-.")))

    def on_key(self, event: events.Key) -> None:
        paused = event.time - self._typed_at > _PAUSE_SECONDS
        between_words = event.key == "space" and self._typed and not paused
        if event.character and (between_words or self.check_consume_key(event.key, event.character)):
            event.stop()
            typed, self._typed_at = self._typed + event.character, event.time
            self._find(event.character if paused and not search(typed, self.options.values()) else typed)
        elif event.key == "backspace" and self._typed:
            event.stop()
            self._find(self._typed[:-1])

    def _find(self, typed: str) -> None:
        self._typed = typed
        found = search(typed, self.options, self.options.__getitem__) if typed else []
        self._choose(found[0] if found else self.value)

    def on_blur(self) -> None:
        """A search that found nothing stays in view, and keeps the form from being confirmed."""
        self._typed_at, self.touched = 0.0, False
        if not self.unmatched:
            self._typed = ""

    def _all_options(self) -> Styled:
        return Styled(_GAP).join(
            look.accent(f"● {label}") if value == self.value else look.muted(f"○ {label}")
            for value, label in self.options.items()
        )

    def _choose(self, value: str) -> None:
        self.value, self.touched = value, True
        self.refresh()
        self.post_message(Chosen())

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """A grid asks this, at the width of the first column that the chooser spans."""
        return 1

    def render(self) -> Content:
        if self.unmatched:
            return content(look.error(f"Nothing matches {quoted(self._typed)}"))
        line = self._all_options()
        if line.cell_length <= self.size.width:
            return content(line)
        label = Styled(self.options.get(self.value, "")).truncate(max(1, self.size.width - 4), ellipsis=True)
        return content(look.join(look.muted("‹ "), look.strong(label), look.muted(" ›")))


class Checklist(Rows[str]):
    """Any of some options. Its value is theirs, joined by commas."""

    BINDINGS = keys(
        "checklist",
        ("space", "tick", "tick", "Tick or clear this one"),
        ("asterisk", "tick_all", "all", "Tick all, or clear all"),
    )

    def __init__(self, options: Mapping[str, str], value: str = "") -> None:
        super().__init__(Column(width=3), Column(grow=1))
        self.options = options
        self.ticked = set(value.split(","))
        self.touched = False
        self.show_lazily(list(options), self._option)

    @property
    def value(self) -> str:
        return ",".join(each for each in self.options if each in self.ticked)

    def _option(self, value: str) -> list[look.Text]:
        label = self.options[value]
        return [look.good("[✓]"), label] if value in self.ticked else [look.muted("[ ]"), look.muted(label)]

    def action_tick(self) -> None:
        self._set(self.ticked ^ {self.key or ""})

    def action_tick_all(self) -> None:
        self._set(set() if self.ticked >= self.options.keys() else set(self.options))

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        super().on_click(event)
        if self.row_under(event) is not None:
            self.action_tick()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        # At either end, the arrow goes on to the next field.
        if action == "step":
            return self.index != (0 if parameters[0] == -1 else len(self.keys) - 1)
        return super().check_action(action, parameters)

    def on_blur(self) -> None:
        self.touched = False

    def _set(self, ticked: set[str]) -> None:
        self.ticked, self.touched = ticked, True
        self.show_lazily(self.keys, self._option)
        self.post_message(Chosen())
