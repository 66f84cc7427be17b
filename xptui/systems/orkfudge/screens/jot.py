"""Jotting a deed down, from any screen."""

from collections.abc import Callable

from xptui.common.refusal import require
from xptui.core.command import Command
from xptui.core.seat import Outcome
from xptui.core.state import State
from xptui.core.views.fields import Field, Values
from xptui.systems.orkfudge.commands.deeds import AmendDeed, JotDeed
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.state.tale import Deed
from xptui.systems.orkfudge.views.help import DEEDS
from xptui.ui.app import Xptui
from xptui.ui.widgets.choosers import Chooser
from xptui.ui.widgets.form import CommandForm
from xptui.ui.widgets.page import NO_PARTY


async def jot(app: Xptui, run: int | None = None) -> Outcome | None:
    state = app.seat.state
    require(state.party, NO_PARTY)

    def build(values: Values) -> Command:
        return JotDeed(*_read(values), run or state.run)

    return await app.ask(DeedForm(f"A deed of run {run or state.run}", state, Deed("", app.chosen or "", ""), build))


async def amend(app: Xptui, run: int, deed: Deed) -> None:
    await app.ask(DeedForm("Amend the deed", app.seat.state, deed, lambda v: AmendDeed(run, deed.id, *_read(v))))


def _read(values: Values) -> tuple[str, str, bool, str | None]:
    return values["character"], values["what"], bool(values["witnessed"]), values.get("item") or None


class DeedForm(CommandForm):
    RULES = DEEDS

    def __init__(self, title: str, state: State, deed: Deed, build: Callable[[Values], Command]) -> None:
        self._items = list(OrkFudge.of(state).items.values())
        orks = {each.id: each.name for each in state.party}
        if deed.id:
            orks.setdefault(deed.character, state.name_of(deed.character))
        fields = [
            Field("character", "Who", deed.character, "Type the start of a name, then Enter.", orks),
            Field("what", "Did what", deed.what, "Enter jots it down.", needed=True, placeholder="held the ford"),
            Field(
                "witnessed",
                "Witnessed",
                "yes" if deed.witnessed else "",
                "A deed that the Tala did not see is one level harder to tell.",
                {"yes": "yes", "": "no"},
            ),
        ]
        if self._items:
            hint = "An item that mattered gets a roll of its own."
            fields.append(Field("item", "With an item", deed.item or "", hint, self._offered(deed.character)))
        super().__init__(title, fields, build, explain=None)
        self._new = not deed.id

    def _offered(self, ork: str) -> dict[str, str]:
        """The ork's own items come first, though a deed may be done with anyone's."""
        return {"": "none"} | {each.id: each.name for each in sorted(self._items, key=lambda i: i.holder != ork)}

    def on_mount(self) -> None:
        self.call_next(self.set_focus, self.fields.inputs["character" if self._new else "what"])

    def on_fields_edited(self) -> None:
        if isinstance(items := self.fields.inputs.get("item"), Chooser):
            items.offer(self._offered(self.fields.values["character"]))
