"""The GM's choice between a save and another copy that holds entries which it lacks."""

from functools import partial

from textual.app import ComposeResult

from xptui.common.key_names import key_for
from xptui.core.copies import Keep, OtherCopy
from xptui.core.views import copies, look
from xptui.core.views.lists import Column
from xptui.ui.app import Xptui
from xptui.ui.bindings import keys
from xptui.ui.theme import stylesheet
from xptui.ui.widgets.dialog import Dialog
from xptui.ui.widgets.prose import Prose
from xptui.ui.widgets.rows import Rows

_NAMED = 200


async def choose(app: Xptui) -> None:
    campaign = app.seat.campaign
    while campaign.other_copies:
        shown = campaign.other_copies[0]
        keep = await app.ask(Copies(campaign.name, shown, await app.patiently(partial(_lines, shown))))
        if keep is None:
            app.say("")
            return
        settled = await app.patiently(partial(campaign.settle, shown, keep), campaign.worker)
        app.say(look.done(copies.outcome(settled, keep)))


def _lines(copy: OtherCopy) -> list[look.Text]:
    here, there = copies.sides(copy, _NAMED)
    lines: list[look.Text] = []
    if refused := copies.no_longer_holding(copy, _NAMED):
        lines += [look.warn(look.strong("Cannot be played on top")), *refused]
    for side in (there, here):
        lines += [look.accent(side.title), *side.lines]
    return lines


class Copies(Dialog[Keep]):
    DEFAULT_CSS = stylesheet("copies")
    BINDINGS = keys(
        "copies",
        ("enter", "choose", "choose", "Go ahead with this choice"),
        ("tab", "app.focus_next", "entries", "Turn to the entries to scroll them, or back to the choices"),
        ("escape", "cancel", "later", "Go on with this save, and choose later with V"),
    )
    RULES = (
        ("Why two", "A sync tool or an older copy has replaced the save, or two computers have both changed it."),
        (
            "Keeping both",
            "The missing entries are played on top, with the same dice and prices, where they still hold.",
        ),
        (
            "Nothing is destroyed",
            f"What you leave out is kept among the backups: press {key_for('app.campaigns', 'C')}, then r.",
        ),
    )

    def __init__(self, name: str, copy: OtherCopy, lines: list[look.Text]) -> None:
        super().__init__("Two copies", classes="-warning")
        self._headline, self._lines = copies.headline(name, copy), lines
        self.choices: Rows[Keep] = Rows(Column("", 20), Column("", grow=1), classes="options", click_enters=True)
        self.choices.show({keep: [what, look.muted(does)] for keep, (what, does) in copies.choices(copy).items()})

    def body(self) -> ComposeResult:
        yield Prose(look.strong(self._headline), classes="intro")
        yield Prose(*self._lines, id="entries", focusable=True)
        yield self.choices

    def on_mount(self) -> None:
        self.choices.focus()
        self.message_line.show([look.muted(copies.KEPT)])

    def action_choose(self) -> None:
        self.close(self.choices.key)
