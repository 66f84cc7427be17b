"""Beside a tale: who has attempts left, who is in Trouble, and the teller's share."""

from msgspec import structs

from xptui.common.text import count
from xptui.core.state import State
from xptui.core.views import look
from xptui.core.views.lists import Column, Row
from xptui.core.views.styled import Styled
from xptui.systems.orkfudge.state import OrkFudge
from xptui.systems.orkfudge.state.tale import Tale
from xptui.systems.orkfudge.state.tellers import Teller
from xptui.systems.orkfudge.views.standing import pips, share_line
from xptui.ui.drawing import content
from xptui.ui.widgets.rows import Rows

_COLUMNS = (
    Column("", 8, grow=1),
    Column("Attempts", 10),
    Column("EP", 3, right=True),
    Column("Trouble", 7, right=True),
)


class PartyPanel(Rows[str], can_focus=False):
    def __init__(self) -> None:
        super().__init__(*_COLUMNS, id="party", classes="panel", title="The party")

    def follow(self, state: State, tale: Tale, by: Teller | None) -> None:
        told = structs.replace(tale, teller=by.id) if by else tale
        everyone = dict.fromkeys((*told.others, *(tale.played or ()), *(each.id for each in state.party)))
        name, attempts, *rest = _COLUMNS
        columns = (name, attempts._replace(title="Jotted") if tale.played is None else attempts, *rest)
        self.show({id: _row(state, told, id, by.zhoosha if by else 0) for id in everyone}, columns)
        self.border_subtitle = content(share_line(state, told) if by and tale.played is not None else Styled())


def _row(state: State, tale: Tale, id: str, zhoosha: int) -> Row:
    name, tally, trouble = state.name_of(id), tale.tally(id), OrkFudge.of(state).sheet(id).trouble
    troubled = look.bad(str(trouble)) if trouble else look.NIL
    if tale.played is None:
        deeds = sum(deed.character == id and not deed.item for deed in tale.deeds.values())
        return [name, look.muted(count(deeds, "deed")), "", troubled]
    if id == tale.teller:
        share = "" if state.characters[id].npc else look.accent(f"+{tale.share}")
        return [name, look.accent("the teller"), share, troubled]
    if not tale.was_played(id):
        return [look.muted(name), look.muted("not played"), "", troubled]
    attempts = look.bad("locked out") if tally.locked_out else pips(tally, zhoosha)
    return [name, attempts, look.good(f"+{tally.gain}") if tally.gain else look.NIL, troubled]
