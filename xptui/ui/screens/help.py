"""`?`: the rules of the current screen, and its keys as they are bound."""

from collections.abc import Iterator

from textual.app import ComposeResult

from xptui.core.views import look
from xptui.ui.app import Xptui
from xptui.ui.bindings import actions, keys, show_key
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.prose import Prose


class Reading(Dialog[None]):
    """Text to read and scroll."""

    DEFAULT_CSS = "Reading #text { height: 1fr; }"
    BINDINGS = keys(
        "reading",
        ("space", "more", "more", "Read on, or start again after the end. The arrows scroll too"),
        ("escape,question_mark,enter,q,f1", "cancel", "close", "Close this"),
    )

    def __init__(self, title: str, *text: look.Text) -> None:
        super().__init__(title, "-large")
        self.text = Prose(*text, id="text", focusable=True)

    def body(self) -> ComposeResult:
        yield self.text

    def action_more(self) -> None:
        text = self.text
        text.action_turn(1 if text.top + text.room < text.extent else -text.extent)


async def show_help(app: Xptui) -> None:
    await app.ask(Reading("Help", *_help(app)))


def _help(app: Xptui) -> Iterator[look.Text]:
    offered = list(actions(app.screen, app.keymap))
    here = [each for each in offered if each.node is not app]
    rules = app.top.RULES or (app.page.RULES if app.page else ())
    for title, group in (("Keys here", here), ("Rules", None), ("Keys everywhere", offered[len(here) :])):
        if group or (group is None and rules):
            yield look.accent(title)
            if group is None:
                yield from (look.join(look.strong(f"{heading}. "), text) for heading, text in rules)
            for each in group or ():
                yield look.join(look.info(f"{show_key(each.key):>7}  "), each.binding.tooltip)
            yield ""
