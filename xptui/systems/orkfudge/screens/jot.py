"""Jotting a deed down, from any screen."""

from xptui.common.refusal import require
from xptui.core.seat import Outcome
from xptui.core.state import State
from xptui.core.views.lists import NO_PARTY
from xptui.systems.orkfudge.state.tale import Deed
from xptui.systems.orkfudge.views.help import DEEDS
from xptui.systems.orkfudge.views.tale_forms import deed_form, item_options
from xptui.ui.app import Xptui
from xptui.ui.widgets.choosers import Chooser
from xptui.ui.widgets.form import CommandForm


async def jot(app: Xptui, run: int | None = None) -> Outcome | None:
    state = app.seat.state
    require(state.party, NO_PARTY)
    return await app.ask(DeedForm(state, run or state.run, Deed("", app.chosen or "", "")))


class DeedForm(CommandForm):
    RULES = DEEDS

    def __init__(self, state: State, run: int, deed: Deed) -> None:
        super().__init__(*deed_form(state, run, deed), explain=None)
        self._state, self._first = state, "what" if deed.id else "character"

    def on_mount(self) -> None:
        self.call_next(self.set_focus, self.fields.inputs[self._first])

    def on_fields_edited(self) -> None:
        if isinstance(items := self.fields.inputs.get("item"), Chooser):
            items.offer(item_options(self._state, self.fields.values["character"]))
